"""Read-only folds over a campaign's events. `projections.api` is the public part."""
