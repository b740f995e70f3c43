"""The write side of Greffier: the games' rules, and the append-only log of each campaign.

The names exported here are the public API.
"""

from ledger.campaign import Campaign
from ledger.engine.entry import Entry
from ledger.model.refusals import Refused

__all__ = ["Campaign", "Entry", "Refused"]
