"""The wording of the game Ardeur."""
