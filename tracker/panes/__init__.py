"""Each pane is a pure function from the state to rows of text."""
