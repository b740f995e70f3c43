"""One notation for the shell, the prompt and session files: from text to commands."""
