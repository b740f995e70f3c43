"""`serve`: the GM's screen and the players' phones. Its routes are internal."""
