"""The code that describes to users the events that all games share, such as a spend or a scene."""
