"""Reads a LevelDB folder, with no lock and no write: the program that owns it may be running."""
