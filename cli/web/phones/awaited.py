"""Finds what play awaits from a seat's character, from the players' access alone."""

from cli.web.common.access import CampaignAccess
from ledger.engine.past import Scope
from projections.audience.view import View
from projections.games.ardeur.known_exchange import with_known_exchange


def scope_for(access: CampaignAccess, view: View, character: int) -> Scope:
    """Return what this character's forms may know. Call it with the lock held."""

    def make() -> Scope:
        scope = access.scope()
        if "ardeur" not in scope.state.systems():
            return scope
        entries = [view.as_amended(entry) or entry for entry in access.latest_entries()]
        return scope._replace(state=with_known_exchange(scope.state, entries, character))

    return access.cached(("scope", character), make)
