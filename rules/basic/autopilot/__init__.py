"""What the autopilot may do in Basic, and what it chooses."""
