"""Other tools' files as creatures. `reading` is the way in, and `formats` is the table of importers."""
