"""Works out which step of an exchange is due from a player, using only what players see."""

from cli.web.common.access import CampaignAccess
from ledger.engine.past import Scope
from projections.audience.view import View
from projections.language.teller import teller_named


def scope_for(access: CampaignAccess, view: View, character: int) -> Scope:
    """Return the state that players know, with the exchange that waits for this character, if any.

    A phone's forms are built from it. Call it with the lock held.
    """

    def make() -> Scope:
        scope = access.scope()
        state, entries = scope.state, [view.as_amended(e) or e for e in access.latest_entries()]
        for system in state.systems():
            state = teller_named(system).with_awaited(state, entries, character)
        return scope._replace(state=state)

    return access.cached(("scope", character), make)
