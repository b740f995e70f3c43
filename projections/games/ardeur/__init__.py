"""How Ardeur is told."""
