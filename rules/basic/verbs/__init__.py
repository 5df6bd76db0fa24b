"""Basic's commands."""
