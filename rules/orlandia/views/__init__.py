"""What the panes show of Orlandia."""
