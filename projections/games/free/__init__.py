"""Tells the game that has no rule but the GM's."""
