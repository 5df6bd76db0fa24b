"""What a save looks like, as data with no terminal in it."""
