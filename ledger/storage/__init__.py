"""Stores a campaign's records in SQLite or PostgreSQL. The only package that
imports eventsourcing.
"""
