"""Produces all text shown to users: translated messages, sentence builders and layout blocks."""
