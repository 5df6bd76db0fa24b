"""Londolon: a d20 game that follows the fifth-edition SRD where its own rules are silent."""
