"""Londolon's commands."""
