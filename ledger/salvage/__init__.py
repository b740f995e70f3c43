"""Makes a sound campaign from a damaged one. `salvaging.py` has the steps in order."""
