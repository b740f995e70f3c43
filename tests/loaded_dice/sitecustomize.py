"""Loads the dice of any Python process that has this folder on its PYTHONPATH.

It is done from outside, so that the product has no setting with which to choose its dice.
"""

import os
import random
import secrets


def loaded(setting):
    """`lowest`, `highest`, or any other text as a seed."""
    extremes = {"lowest": lambda sides: 0, "highest": lambda sides: sides - 1}
    return extremes.get(setting) or random.Random(setting).randrange


if "TEST_DICE" in os.environ:
    secrets.randbelow = loaded(os.environ["TEST_DICE"])
