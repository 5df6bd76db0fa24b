"""What the panes show of Hippogryph."""
