"""The JSON objects that scripts rely on. Their keys are the same in every language."""

from typing import TYPE_CHECKING, Any

from ledger.entries import Entry, outcome_of
from ledger.events import Event
from ledger.rules import game_named
from ledger.rules.table.spans import ROUND, order_of
from ledger.state import State, Subject
from projections.cast import awaited_in
from projections.explanation import odds_of, rules_of
from projections.pools import Movement
from projections.voice import Voice

if TYPE_CHECKING:
    from projections.debt import Debt
    from projections.hors_jeu import Spell

Object = dict[str, Any]


def entry_object(entry: Entry, voice: Voice) -> Object:
    header, margins = entry.header, voice.view.margins
    remarks = margins.on.get(entry.number, ())
    return {
        "entry": entry.number,
        "session": entry.session,
        "verb": entry.verb,
        "game": header.game,
        "at": header.at,
        "by": header.by or None,
        "why": header.why or None,
        "line": entry.command.line if entry.command else None,
        "voided": entry.number in margins.voided,
        "secret": voice.view.is_secret(entry),
        "later": [{"type": _type_of(remark), "entry": by} for by, remark in remarks],
        "text": voice.story(entry),
        "outcome": outcome_of(entry.events, voice.name),
        "events": [_event_object(event, voice) for event in entry.events],
    }


def explained_object(entry: Entry, voice: Voice) -> Object:
    odds = odds_of(entry, voice)
    chance = float(odds.chance) if odds else None
    return entry_object(entry, voice) | {"odds": chance, "rules": rules_of([entry])}


def _type_of(event: Event) -> str:
    return event.topic.rpartition(".")[0]


def _event_object(event: Event, voice: Voice) -> Object:
    fields = event.model_dump(mode="json")
    card = voice.view.cards.get(fields.get("subject", 0))
    named = {"character": card.name} if card and card.kind == "character" else {}
    return {"type": _type_of(event), **named, **fields}


def movement_object(movement: Movement, voice: Voice) -> Object:
    entry, move = movement
    return {
        "entry": entry.number,
        "session": entry.session,
        "character": voice.name(move.subject),
        "pool": move.pool,
        "change": move.change,
        "before": move.before,
        "after": move.after,
        "rule": move.rule,
        "why": entry.header.why or None,
        "voided": entry.number in voice.view.margins.voided,
    }


def spell_object(spell: "Spell", voice: Voice) -> Object:
    return {
        "character": voice.name(spell.subject),
        "session": spell.began.session,
        "entry": spell.began.number,
        "until": spell.ended.number if spell.ended else None,
        "annulled": spell.annulled,
        "by_amendment": spell.by_amendment,
    }


def debt_object(debt: "Debt", voice: Voice) -> Object:
    return {
        "character": voice.name(debt.subject),
        "owed": debt.owed,
        "since": debt.since,
        "cleared": debt.cleared,
        "movements": [movement_object(movement, voice) for movement in debt.movements],
    }


def status_object(state: State, entry: int, cast: list[Subject], voice: Voice) -> Object:
    return {
        "entry": entry,
        "session": state.session,
        "title": state.table.name,
        "round": state.table.marks.get(ROUND),
        "order": [[state.subjects[key].name for key in rank] for rank in order_of(state.table)],
        "characters": {who.name: _character_object(who, voice.view.players) for who in cast},
        "contexts": {c.name: {"score": c.number("score")} for c in state.in_play("context")},
        "waiting": awaited_in(state, voice),
    }


def _character_object(who: Subject, players: bool) -> Object:
    pools = () if players and who.card.npc else game_named(who.card.system).pools
    return {
        "system": who.card.system,
        "npc": who.card.npc,
        "pools": {pool: who.pool(pool) for pool in pools},
        "statuses": sorted(who.statuses),
        "sheet": {key.removeprefix("score:"): value for key, value in sorted(who.sheet.items())},
    }
