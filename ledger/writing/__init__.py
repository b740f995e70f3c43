"""Appends entries: one batch at a time, from a line, a file, a chat log or another campaign."""
