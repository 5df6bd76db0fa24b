"""What the panes show of Basic."""
