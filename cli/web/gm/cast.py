"""The Cast page: sheets, the GM's own pools and moves, and the house rules."""

from collections.abc import Iterator

from starlette.responses import Response

from cli.web.common.cards import card_of
from cli.web.gm.context import CampaignContext
from ledger.engine.registry import commands_of
from ledger.model.names import plain
from ledger.model.state import State, Subject
from projections.assist.actions import Values, label_of, start
from projections.games.common.definitions import KINDS, definition_clauses
from projections.language.narrator import Narrator
from projections.language.spelling import house_rule_meaning, house_rule_spelling
from projections.reports.cast import cast_of
from projections.reports.sheet_sections import sheet_sections

_MOST_FOUND = 60


def page(context: CampaignContext) -> Response:
    """Render the Cast page, for the active characters or for those that match a search."""
    access, words = context.served.gm, context.words
    with access.querying(words) as ask:
        on_stage, hues = access.active_cast(), access.hues(ask.narrator)
    with access.querying_unlocked(words) as ask:
        state, narrator = ask.narrator.view.state(), ask.narrator
        everyone, query = cast_of(state), context.request.value("q").strip()
        fitting = [who for who in everyone if any(plain(query) in plain(n) for n in who.names())]
        shown = fitting[-_MOST_FOUND:] if query else on_stage
        others = len(everyone) - len(shown)
        sheets = [
            (card_of(who, state, narrator, hues), sheet_sections(who, state, words, "balances"))
            for who in shown
        ]
        rules = [
            (key, *house_rule_spelling(key, setting.value, words), house_rule_meaning(key, words))
            for key, setting in ask.rules().settings.items()
        ]
        own = (c for rules in ("table", state.table.card.system) for c in commands_of(rules))
        verbs = [f"{kind} add" for kind in KINDS]
        adding = [(label_of(c, words), start(c)) for c in own if c.verb in verbs]
        definitions = list(_definitions(state, narrator))
    own_rules = {"rules": rules, "definitions": definitions, "adding": adding}
    return context.page("cast", sheets=sheets, query=query, others=others, **own_rules)


def _definitions(state: State, narrator: Narrator) -> Iterator[tuple[Subject, str, Values]]:
    for kind in KINDS:
        for each in state.in_play(kind):
            command = f"{each.card.system}.move set" if kind == "move" else "table.pool set"
            clauses = definition_clauses(each.card, each.sheet, narrator)
            if kind == "table-pool":
                parts = narrator.words("word.for-the-table"), clauses
                clauses = narrator.words("word.semicolon").join(filter(None, parts))
            yield each, clauses, start(command, name=each.name)
