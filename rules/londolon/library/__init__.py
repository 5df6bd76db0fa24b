"""The bestiary, and sheets as the library keeps them."""
