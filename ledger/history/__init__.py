"""Reads a campaign's stored entries, reruns their commands, and checks their integrity."""
