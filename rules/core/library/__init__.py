"""Creatures that are kept between fights."""
