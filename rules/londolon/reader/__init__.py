"""The one stat-block reader. It works from prose, never guesses a number, and leaves the rest as text."""
