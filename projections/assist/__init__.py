"""Usage and completion, for any front end in which a line is typed."""
