"""Reads the chat logs of virtual tabletops, and imports their rolls."""
