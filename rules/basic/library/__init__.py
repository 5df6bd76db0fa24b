"""The sample foes, and sheets as the library keeps them."""
