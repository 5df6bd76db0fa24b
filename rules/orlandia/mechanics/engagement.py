"""Engagement, which the core keeps."""

from rules.core.engagement import foes_in_melee

__all__ = ["foes_in_melee"]
