"""The recap of a save, and the formats that it is written in."""
