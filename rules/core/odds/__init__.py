"""Exact odds and previews, worked out by deciding a command with set dice."""
