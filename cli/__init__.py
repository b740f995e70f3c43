"""The user interfaces: the command line, the prompt and the web server."""
