"""One module for each question: its query, its JSON and its blocks."""
