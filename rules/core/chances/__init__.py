"""What a command would do, and how likely that is."""
