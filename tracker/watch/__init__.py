"""The players' view, for a second window."""
