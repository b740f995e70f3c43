"""The players' application."""
