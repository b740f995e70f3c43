"""The rules: a folder for each game, and `common` for those of any table."""
