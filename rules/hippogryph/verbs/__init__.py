"""Hippogryph's commands."""
