"""The boxes of the form that defines or edits a move (a named roll)."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from ledger.engine.past import Scope
from ledger.games.common.definitions import is_nothing
from ledger.games.free.bands import Band, Natural, read_end
from ledger.games.free.consequences import Consequence, read_change
from ledger.games.free.moves import VERDICTS, Move, SetMove, labels_of
from ledger.model.names import find, plain
from ledger.model.refusals import BadUsage, Refused
from ledger.notation.forms import form_of
from projections.language.boxes import Box, Boxes, Group, ListSpec, Row, Rows, Spec, Stored
from projections.language.catalogue import Words

_WAYS = ("vs", "under")
_OPTIONAL = ("takes", "no_dice")
T = TypeVar("T")


class MoveBoxes(Boxes):
    """The boxes of a move. The row of a band or a natural holds its consequences.

    A line replaces a list whole, so one that was edited goes on the line with all its rows.
    """

    fields = ("formula", "vs", "under", "cost", "band", "then", "natural", *_OPTIONAL)

    def __init__(
        self, values: Mapping[str, Sequence[str]], scope: Scope, words: Words, is_new: bool
    ) -> None:
        super().__init__(values, scope.state, words)
        self._is_new, name = is_new, plain(self.value("name"))
        moves = (each for each in self.state.in_play("move") if plain(each.name) == name)
        self._stored = Move() if is_new else next(map(Move.of, moves), Move())
        self._pools = [pool.name for pool in self.state.defined_pools()]
        if any(values.get(field) for field in self.fields):
            self._fill(self._as_given(scope))

    def build(self) -> list[Group]:
        say, texts, stored = self._say, _texts_of(self._stored), _rows_of(self._stored)
        ways = {way: say(f"way-{way or 'none'}") for way in ("", *_WAYS)}
        specs = (
            Spec("formula", say("formula"), is_required=True),
            Spec("way", say("way"), "choice", ways),
            Spec("target", say("target")),
        )
        boxes = [self.box(spec, texts[spec.key]) for spec in specs]
        optional = [self.box(Spec(key, say(key)), texts[key]) for key in _OPTIONAL]
        return [
            Group(say("roll"), boxes, hint=say("roll-hint")),
            Group(say("asked"), optional, hint=say("asked-hint")),
            *(
                Group(say(f"{key}s"), (), self.rows(spec, stored[key]), say(f"{key}s-hint"))
                for key, spec in self._lists().items()
            ),
        ]

    def read(self) -> Mapping[str, Sequence[str]]:
        formula, way, target = self.groups[0].boxes
        none, given = self.words("boxes.none"), dict[str, Sequence[str]]()
        if formula.is_edited or self._is_new:
            given["formula"] = [self.checked(formula)]
        if way.is_edited or target.is_edited:
            if not way.value and target.is_edited and target.value:
                raise BadUsage("usage.missing", "field", label=way.spec.label)
            if way.value and not target.value:
                raise BadUsage("usage.missing", "field", label=target.spec.label)
            given[self.checked(way) or way.stored or "vs"] = [target.value if way.value else none]
        given |= {b.spec.key: [b.value or none] for b in self.groups[1].boxes if b.is_edited}
        lists = dict(zip(self._lists(), (group.rows for group in self.groups[2:]), strict=True))
        bands, naturals, verdicts, costs = (
            lists.get(key) or Rows("", (), "") for key in ("band", "natural", "verdict", "cost")
        )
        if verdicts.kept() and not way.value:
            raise self.refusal("no-target")
        if costs.is_edited:
            texts = (self.texts(row, costs.label) for row in costs.kept())
            given["cost"] = [f"{each['pool']}={each['amount']}" for each in texts] or [none]
        for key, rows, spell in (("band", bands, self._band), ("natural", naturals, self._natural)):
            if any(row.is_removed or any(box.is_edited for box in row.boxes) for row in rows.rows):
                given[key] = list(map(spell, rows.kept())) or [none]
        consequences = self._consequences([*bands.kept(), *naturals.kept()], verdicts)
        spelt = [each.spelt() for each in consequences]
        if sorted(spelt) != sorted(each.spelt() for each in self._stored.consequences):
            given["then"] = spelt or [none]
        if not given:
            raise self.unchanged()
        return given

    def _say(self, key: str) -> str:
        return self.words(f"free.boxes.{key}")

    def _lists(self) -> dict[str, ListSpec]:
        """Return the form's lists. Those that name a pool are left out until there is one."""
        say, pools = self._say, {name: name for name in self._pools}
        ends = [Spec(end, say(end), "formula") for end in ("low", "high")]
        label = Spec("label", say("band"), "name", is_required=True)
        band = ListSpec("band", say("band"), [label, *ends])
        faces = Spec("faces", say("faces"), "formula", is_required=True)
        natural = ListSpec("natural", say("natural"), [label, faces])
        if not pools:
            return {"band": band, "natural": natural}
        pool = Spec("pool", say("pool"), "choice", {"": "—", **pools}, is_required=True)
        change = Spec("change", say("change"), "formula", is_required=True)
        amount = Spec("amount", say("amount"), "number", is_required=True)
        verdicts = {verdict: self.words(f"free.verdict.{verdict}") for verdict in VERDICTS}
        verdict = Spec("label", say("verdict"), "choice", verdicts)
        then = ListSpec("then", say("then"), [pool, change])
        return {
            "band": band._replace(inner=then),
            "natural": natural._replace(inner=then),
            "verdict": ListSpec("verdict", say("then"), [verdict, pool, change]),
            "cost": ListSpec("cost", say("cost"), [pool, amount]),
        }

    def _label(self, row: Row) -> str:
        label = " ".join(self.checked(row.boxes[0]).split())
        if "=" in label:
            raise self.refusal("sign", name=label)
        return label

    def _parsed(self, box: Box, owner: str, parse: Callable[[str], T]) -> T:
        """Return what a box of the row called `owner` holds, or refuse it by its label."""
        text = self.checked(box, owner)
        try:
            return parse(text)
        except BadUsage:
            label = self.words("boxes.part", part=box.spec.label, row=owner)
            said = self.words(f"free.boxes.refused.{box.spec.key}", label=label, text=text)
            raise Refused("usage.box", said=said) from None

    def _band(self, row: Row) -> str:
        label = self._label(row)
        low, high = (self._parsed(box, label, read_end) for box in row.boxes[1:])
        if isinstance(low, int) and isinstance(high, int) and low > high:
            raise self.refusal("ends", name=label)
        return "..".join("" if end is None else str(end) for end in (low, high)) + f"={label}"

    def _natural(self, row: Row) -> str:
        label = self._label(row)
        natural = self._parsed(row.boxes[1], label, lambda text: Natural.read(f"{text}={label}"))
        return f"{natural.listed}={label}"

    def _consequences(self, results: Sequence[Row], verdicts: Rows) -> Iterator[Consequence]:
        pairs = [(row.boxes[0].value, row) for row in verdicts.kept()]
        for result in results:
            pairs += (
                (self._label(result), r) for r in (result.inner.kept() if result.inner else ())
            )
        for label, row in pairs:
            pool = self.texts(row, self._say("then"))["pool"]
            yield Consequence(
                label, pool, self._parsed(row.boxes[-1], self._say("then"), read_change)
            )

    def _as_given(self, scope: Scope) -> Move:
        """Return the move as it would be after the values that were given as on a line."""
        move, read = self._stored, {}
        for field in self.fields:
            kind = form_of(SetMove).by_field[field].kind
            if kind and (texts := self.values.get(field)):
                read[field] = [value for text in texts if (value := kind.read(text, scope))]
        pools = {name: name for name in self._pools}
        move = move._replace(formula=self.value("formula") or move.formula)
        if read.keys() & _WAYS:
            vs, under = (_unless_none(self.value(way)) for way in _WAYS)
            move = move._replace(vs=vs, under=under)
        if "cost" in read:
            costs = (each for each in read["cost"] if isinstance(each, tuple))
            move = move._replace(costs={find(name, pools, "pool"): n for name, n in costs})
        if "band" in read:
            move = move._replace(bands=tuple(b for b in read["band"] if isinstance(b, Band)))
        if "natural" in read:
            naturals = (each for each in read["natural"] if isinstance(each, Natural))
            move = move._replace(naturals=tuple(naturals))
        if "takes" in read:
            move = move._replace(takes=_unless_none(self.value("takes")))
        if "no_dice" in read:
            move = move._replace(no_dice=_unless_none(self.value("no_dice")))
        if "then" in read:
            labels = list(labels_of(move))
            consequences = (
                Consequence(find(c.label, labels, "band"), find(c.pool, pools, "pool"), c.change)
                for c in read["then"]
                if isinstance(c, Consequence)
            )
            move = move._replace(consequences=tuple(consequences))
        return move

    def _fill(self, wanted: Move) -> None:
        """Fill the boxes as if the GM had edited the stored move into the `wanted` one."""
        before = _texts_of(self._stored)
        self.sent |= {key: text for key, text in _texts_of(wanted).items() if text != before[key]}
        for key, spec in self._lists().items():
            self.fill_rows(spec, _rows_of(self._stored)[key], _rows_of(wanted)[key])


def _unless_none(text: str) -> str:
    return "" if is_nothing(text) else text


def _texts_of(move: Move) -> dict[str, str]:
    way = "vs" if move.vs else "under" if move.under else ""
    roll = {"formula": move.formula, "way": way, "target": move.vs or move.under}
    return roll | {"takes": move.takes, "no_dice": move.no_dice}


def _rows_of(move: Move) -> dict[str, dict[str, Stored]]:
    """Return a move's rows, by list. Of two bands with one name, the first has the consequences."""
    by_label: dict[str, dict[str, Stored]] = {}
    for each in move.consequences:
        change = Stored({"pool": each.pool, "change": each.signed})
        by_label.setdefault(each.label, {})[each.pool] = change
    bands = {}
    for band in move.bands:
        low, high = ("" if end is None else str(end) for end in (band.low, band.high))
        texts = {"label": band.label, "low": low, "high": high}
        bands[band.totals] = Stored(texts, by_label.pop(band.label, {}))
    naturals = {
        n.listed: Stored({"label": n.label, "faces": n.listed}, by_label.pop(n.label, {}))
        for n in move.naturals
    }
    verdicts = {
        f"{label} {pool}": Stored({"label": label, **row.texts})
        for label, rows in by_label.items()
        for pool, row in rows.items()
    }
    costs = {pool: Stored({"pool": pool, "amount": str(n)}) for pool, n in move.costs.items()}
    return {"band": bands, "natural": naturals, "verdict": verdicts, "cost": costs}
