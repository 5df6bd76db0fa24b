"""Reading and completing commands."""
