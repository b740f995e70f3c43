"""How the events of any table are told."""
