"""The bestiary, and sheets as the library and published modules give them."""
