"""Everything that touches files: saves, the library, importers and settings."""
