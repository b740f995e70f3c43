"""The wording of the events that all games share."""
