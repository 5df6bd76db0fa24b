"""The ready-made opponents, and sheets as the library keeps them."""
