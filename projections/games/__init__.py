"""The display text of each game: a folder for each, with its message files and its `Teller`.

A `Teller` is the class that turns one game's events into sentences and explanations.
"""
