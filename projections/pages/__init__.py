"""The reading commands' pages, as blocks that the terminal lays out."""
