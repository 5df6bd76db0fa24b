"""What the autopilot may do in Londolon, and what it chooses."""
