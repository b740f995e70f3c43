"""Tells a campaign as a story for its players: the recap, the shared screen and the book use this.

Every sentence comes from the record. The words come first, the numbers are kept apart, and
bookkeeping is left out. Start at `chapters.py`.
"""
