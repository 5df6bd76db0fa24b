"""Orlandia's commands."""
