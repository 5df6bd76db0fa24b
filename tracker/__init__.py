"""The terminal: the command-line program and the full-screen app."""
