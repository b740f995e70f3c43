"""What a projection is, the tables that it writes, and the runner that keeps it up to date."""
