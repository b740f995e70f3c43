"""The GM's application, which listens on loopback only."""
