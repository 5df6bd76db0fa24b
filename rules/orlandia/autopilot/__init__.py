"""What the autopilot may do in Orlandia, and what it chooses."""
