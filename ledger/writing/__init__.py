"""Appends entries to a campaign, from a typed line, a file, a chat log or another campaign."""
