"""The games' rules: a package for each game, and `common` for the commands that all games share."""
