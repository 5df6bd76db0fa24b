"""The first release's name for `rules.core.autopilot`, kept for the systems that import it."""
