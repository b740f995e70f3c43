"""The wording and the odds of the game Orpheus."""
