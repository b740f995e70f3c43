"""Reads a campaign's stored entries, replays their commands, and checks their integrity."""
