"""Orlandia: house rules for Castles & Crusades, with four types of action and a new d10 every round."""
