"""What may happen in a campaign, and what did. The names exported here are the public API."""

from ledger.campaign import Campaign
from ledger.engine.entry import Entry
from ledger.model.refusals import Refused

__all__ = ["Campaign", "Entry", "Refused"]
