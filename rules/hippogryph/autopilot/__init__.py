"""What the autopilot may do in Hippogryph, and what it chooses."""
