"""What may happen in a campaign, and what did. The names exported here are the public API."""

from ledger.campaign import Campaign
from ledger.entries import Entry
from ledger.refusals import Refused

__all__ = ["Campaign", "Entry", "Refused"]
