"""The commands, one module for each group. Each parses, calls the library and prints."""
