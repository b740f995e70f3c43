"""Decides which campaigns get an on-disk cache of their read models, and connects it to them."""

from ledger.campaign import Campaign
from ledger.model.state import State
from projections.runtime.cache import Cache, Progress, no_progress
from projections.runtime.runner import Feed, Runner
from projections.runtime.tables import CAN_SAVE

SHORTEST = 2000
"""A campaign with fewer entries is quick as it is, and leaves nothing in the cache."""


def use_cache(campaign: Campaign, progress: Progress = no_progress) -> Cache | None:
    """Return a long campaign's on-disk cache, or `None` for a short one.

    It also makes the campaign use that cache to load its game state faster.
    """
    if campaign.history().last < SHORTEST or not CAN_SAVE:
        return None
    cache = Cache.of(campaign.store, progress)

    def shortcut(state: State, after: int, last: int) -> int:
        from projections.models.changes import Changes

        if not cache.is_writable():  # building it each time would cost more than it saves
            return after
        history = campaign.history()
        runner = Runner(Feed("record", history.excerpts), cache)
        changes = runner.get(Changes, history)
        reached = max(after, min(last, runner.checked_until(Changes)))
        changes.apply(state, after, reached)
        return reached

    campaign.checkpoints.shortcut = shortcut
    return cache


def clear_cache(campaign: Campaign) -> None:
    """Delete a campaign's cached projections. Each is built again when it is next needed."""
    Cache.of(campaign.store).clear()
