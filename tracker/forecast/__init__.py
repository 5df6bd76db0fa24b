"""The forecast panel, and the processes that simulate for it."""
