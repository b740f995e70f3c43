"""The prompt of `play`: its loop, its line editor and its toolbar."""
