"""Looking back over a save: replay, the log browser and amending from it."""
