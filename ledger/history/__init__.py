"""Reads the entries back: in order, decided again, or checked."""
