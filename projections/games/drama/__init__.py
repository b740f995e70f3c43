"""The wording of the game Drama."""
