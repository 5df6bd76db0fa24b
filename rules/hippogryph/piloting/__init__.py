"""What the autopilot chooses in Hippogryph."""
