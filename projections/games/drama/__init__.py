"""The messages and the code that describe the events of the game Drama to users."""
