"""Recovers a damaged campaign into a new, valid one. `salvaging.py` has the steps in order."""
