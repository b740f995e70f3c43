"""Stored read models: a cache, outside the campaign, that keeps a long one's answers quick.

Stale, damaged or absent, the answer is the same. A search returns only candidates, which then pass
the reader's filter like any entry.
"""

from typing import TYPE_CHECKING

from ledger.campaign import Campaign
from ledger.history.reader import Watch, unwatched
from projections.language.narrator import Narrator

if TYPE_CHECKING:
    from projections.index.search import Search
    from projections.index.shelf import Index

SHORTEST = 2000
"""In entries. A shorter campaign is quick as it is, and leaves nothing in the cache."""


def consult(campaign: Campaign, watch: Watch | None = None) -> None:
    """Hands the campaign its read models. Only with a `watch` is a long wait worth making them."""
    history = campaign.history()
    if history.last >= SHORTEST:
        from projections.index.follower import catch_up  # most campaigns are short

        history.memory.shelf = history.memory.shelf or _index_of(campaign).opened(history)
        catch_up(history, watch)


def rebuild(campaign: Campaign, watch: Watch = unwatched) -> None:
    _index_of(campaign).discard()
    campaign.history().memory.shelf = None
    consult(campaign, watch)


def search_for(narrator: Narrator) -> "Search | None":
    if not (history := narrator.view.shelved_history()):
        return None
    from projections.index.search import Search

    return Search(history, narrator.view, narrator.words.lang)


def _index_of(campaign: Campaign) -> "Index":
    from projections.index.shelf import Index

    return Index.of(campaign.store)
