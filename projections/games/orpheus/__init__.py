"""How Orpheus is told."""
