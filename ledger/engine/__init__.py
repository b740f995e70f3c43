"""The rules engine: how a command is declared, turned into events, and who may see each event."""
