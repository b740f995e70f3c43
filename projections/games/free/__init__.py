"""The messages and the odds of the free game, whose only rules are those that the GM defines."""
