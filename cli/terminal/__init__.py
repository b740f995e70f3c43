"""What every command needs of a terminal: options, a screen, help, errors and files."""
