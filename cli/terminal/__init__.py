"""What the commands share: options, output, help, errors and saving files."""
