"""The user's own creatures, parties and encounters: one library for each system, in the data folder."""
