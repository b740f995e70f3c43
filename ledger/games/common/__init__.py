"""The rules of any table, whatever the game: characters, pools, the clock, corrections."""
