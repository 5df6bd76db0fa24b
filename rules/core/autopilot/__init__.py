"""The autopilot: its verb, its loop, and the tactics that a system gives it."""
