"""What the panes show of Londolon."""
