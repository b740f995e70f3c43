"""Help with entering a command, for any front end: completion, forms and previews."""
