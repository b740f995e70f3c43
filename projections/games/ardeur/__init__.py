"""The messages and the code that describe the events of the game Ardeur to users."""
