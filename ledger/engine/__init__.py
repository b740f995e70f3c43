"""How a command is decided: its fields, the draft of its entry, and who may see each row."""
