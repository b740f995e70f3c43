"""Reads the dice rolls in the chat logs of virtual tabletops. It writes nothing."""
