"""Where a campaign's rows are kept. The only package that imports eventsourcing."""
