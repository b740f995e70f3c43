"""The commands that all games share: characters, resource pools, sessions and
scenes, corrections.
"""
