"""Taking back and amending what was done."""
