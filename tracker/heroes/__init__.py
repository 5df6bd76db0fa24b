"""Heroes on screen: building one, and the party at a glance."""
