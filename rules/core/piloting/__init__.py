"""The autopilot, in any system."""
