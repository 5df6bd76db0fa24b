"""Basic's rules and events, which its verbs are built from."""
