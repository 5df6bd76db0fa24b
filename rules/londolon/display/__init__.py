"""What the panes and the `state` query show."""
