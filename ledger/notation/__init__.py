"""The parser of typed commands, shared by the shell, the interactive prompt and session files."""
