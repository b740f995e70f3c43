"""The messages and the code that describe the events of the game Orpheus, and give their odds."""
