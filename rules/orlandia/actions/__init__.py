"""The entries of the action list."""
