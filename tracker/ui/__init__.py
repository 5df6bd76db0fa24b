"""The screen stack, drawing and input: nothing here knows of a fight."""
