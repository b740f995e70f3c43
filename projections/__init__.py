"""The read side: read models, reports and exports that are built from a campaign's events.

`projections.api` is the public part.
"""
