"""The web server of `serve`: the GM's screen and the players' phones. Its routes are internal."""
