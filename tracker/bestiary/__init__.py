"""The library on screen: browsing, importing and editing. None of it is loaded until it is opened."""
