"""How Drama is told."""
