"""The boxes of the form that adds or edits a character, which follow its game's sheet."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from ledger.engine.layout import Field, Label, Layout, Listing, Parts, Section
from ledger.engine.registry import game_named, game_spelt
from ledger.engine.values import is_number
from ledger.games.common.layouts import layout_in
from ledger.games.common.sheets import COMMON_KEYS, meanings_in
from ledger.model.names import plain
from ledger.model.refusals import BadUsage, Refused
from ledger.model.state import OPENING, Score, State
from projections.assist.misplaced import place_meant
from projections.assist.sheet_pairs import sheet_after
from projections.language.boxes import FIELD, Box, Boxes, Group, ListSpec, Row, Rows, Spec, Stored
from projections.language.catalogue import Words
from projections.language.spelling import key_spelling
from projections.reports.sheet_sections import key_of, keys_listed, label_of

_NAME = "name"
_KEEP = "keep/"
"""With a name after it, the field that says that the GM does mean that name."""
_NAMED = "named/"
"""With a score's key after it, the field that keeps the name which a line gave to that score."""
_MOST_SUGGESTED = 60


class SheetBoxes(Boxes):
    """The boxes of a character's sheet. Only what differs from the stored sheet goes on the line.

    A new character that is a copy starts with its model's sheet.
    """

    fields = ("values",)

    def __init__(
        self, values: Mapping[str, Sequence[str]], state: State, words: Words, is_new: bool
    ) -> None:
        super().__init__(values, state, words)
        self._is_new, who = is_new, None
        with suppress(Refused):  # a group, or nobody yet: the line is checked later
            who = state.find(self.value("like" if is_new else "who"))
        if len(values.get("who", ())) > 1:
            who = None
        self._game = game_named(
            game_spelt(self.value("system")) or (who or state.table).card.system
        )
        self._is_npc = bool(who and who.card.npc) or (is_new and bool(self.value("npc")))
        self._stored: dict[str, Score] = dict(who.sheet) if who else {}
        if who and is_new:
            self._stored |= who.marked(OPENING) or {}
        cast = state.in_play("character")
        self._peers = [each for each in cast if each.card.system == self._game.name]
        self._layout = layout_in(self._game, state)
        if is_new and not who:
            self._layout = self._with_shared_scores(self._layout)
        if pairs := values.get("values"):
            self._fill(sheet_after(pairs, self._stored, self._layout, self._game, is_new))

    def shown_first(self) -> Sequence[str]:
        if not self._is_new:
            return ("who", FIELD)
        return ("name", "npc", *(("count",) if self._is_npc else ()), FIELD)

    def build(self) -> list[Group]:
        groups = []
        for section in self._sections():
            fields = (f for f in section.fields if self._is_new or f.kind != "pool")
            boxes, listing = list(map(self._box, fields)), section.listing
            if boxes or listing:
                rows = self._rows(listing) if listing else None
                groups.append(Group(section.label.of(self.words.lang), boxes, rows))
        kept = [name for name in self.sent if name.startswith((_KEEP, _NAMED))]
        return [groups[0]._replace(hidden=kept), *groups[1:]]

    def read(self) -> Mapping[str, Sequence[str]]:
        changes = dict(self._field_changes())
        for listing in self._layout.listings():
            changes |= self._list_changes(listing)
        if not (changes or self._is_new or self.value("npc") or self.value("pc")):
            raise self.unchanged()
        return {"values": [f"{self._spelt(key)}={text}" for key, text in changes.items()]}

    def _sections(self) -> list[Section]:
        """Return the sheet's sections. An NPC's begin with what a minor one needs."""
        sections, first = self._layout.sections, self._layout.for_npcs
        if not (self._is_npc and first):
            return list(sections)
        by_key = {field.key: field for field in self._layout.fields()}
        title = Label.same(self.words("boxes.essentials"))
        essentials = Section(title, [by_key[key] for key in first if key in by_key])
        rest = [s._replace(fields=[f for f in s.fields if f.key not in first]) for s in sections]
        rest.sort(key=lambda section: not (section.listing and section.listing.family in first))
        return [essentials, *rest]

    def _with_shared_scores(self, layout: Layout) -> Layout:
        """Return the sheet with a field for each score that all PCs have, or all NPCs for one."""
        peers = [who for who in self._peers if who.card.npc == self._is_npc]
        sections = list(layout.sections)
        for place, section in enumerate(sections):
            if (listing := section.listing) and listing.family == "score":
                keys = keys_listed(listing, layout, peers[-1].sheet) if peers else []
                keys = [key for key in keys if all(key in who.sheet for who in peers)]
                # A box that was filled stays, whatever has become of the cast meanwhile.
                filled = (k for k, text in self.sent.items() if text and k.startswith("score:"))
                keys += keys_listed(listing, layout, dict.fromkeys(filled, 0))
                names = sorted({key.removeprefix("score:") for key in keys}, key=plain)
                fields = [
                    Field(f"score:{name}", Label.same(name), listing.parts[0].kind)
                    for name in names
                    if self.sent.get(f"score:{name}")
                    or not place_meant(name, listing, layout, self._game, self._is_npc)
                ]
                sections[place] = section._replace(fields=[*section.fields, *fields])
        return layout._replace(sections=sections)

    def _spec(self, field: Field) -> Spec:
        lang, kind = self.words.lang, "number" if field.kind == "pool" else field.kind
        choices = {value: label.of(lang) for value, label in field.choices.items()}
        suggestions = self._names_in_use("score") if kind == "score" else ()
        return Spec(field.key, field.label.of(lang), kind, choices, field.is_required, suggestions)

    def _names_in_use(self, family: str) -> list[str]:
        """Return the names that the sheet and the latest characters have in a family."""
        sheets = (self._stored, *(who.sheet for who in self._peers[-_MOST_SUGGESTED:]))
        keys = [*map(self._key, self._layout.fields()), *(key for each in sheets for key in each)]
        names = (key.partition(":")[2] for key in keys if key.startswith(f"{family}:"))
        return sorted(list(dict.fromkeys(names))[:_MOST_SUGGESTED], key=plain)

    def _key(self, field: Field) -> str:
        """Return the key under which a field is or will be stored.

        A new score is named as the latest character names it, or else in the GM's language.
        """
        if field.key != f"score:{field.label.fr}":
            return key_of(field, self._stored) or field.key
        named = {name.removeprefix(_NAMED): 0 for name in self.sent if name.startswith(_NAMED)}
        sheets: list[Mapping[str, Score]] = [self._stored, named]
        sheets += (who.sheet for who in self._peers[-1:])
        keys = (key_of(field, sheet) for sheet in sheets)
        return next(filter(None, keys), f"score:{field.label.of(self.words.lang)}")

    def _box(self, field: Field) -> Box:
        key = self._key(field)
        spec = self._spec(field)._replace(label=label_of(field, key, self.words))
        return self.box(spec, str(self._stored.get(key, "")))

    def _list_spec(self, listing: Listing) -> ListSpec:
        label, inner = listing.label.of(self.words.lang), None
        boxed = {self._key(field) for field in self._layout.fields()}
        names = [n for n in self._names_in_use(listing.family) if f"score:{n}" not in boxed]
        name = Spec(_NAME, label, _NAME, is_required=True, suggestions=names)
        if repeated := list(map(self._spec, listing.repeated)):
            inner = ListSpec("each", repeated[-1].label, repeated, needs_a_row=True)
        return ListSpec(listing.family, label, [name, *map(self._spec, listing.parts)], inner)

    def _rows_of(self, listing: Listing, sheet: Mapping[str, Score]) -> dict[str, Stored]:
        rows = {}
        for key in keys_listed(listing, self._layout, sheet):
            parts = listing.split(str(sheet[key]))
            inner = {str(place): Stored(texts) for place, texts in enumerate(parts.repeats)}
            rows[key] = Stored({_NAME: key.partition(":")[2], **parts.texts}, inner)
        return rows

    def _rows(self, listing: Listing) -> Rows:
        return self.rows(self._list_spec(listing), self._rows_of(listing, self._stored))

    def _fill(self, wanted: Mapping[str, Score]) -> None:
        """Fill the boxes as if the GM had edited the stored sheet into the `wanted` one."""
        for field in self._layout.fields():
            key, was = key_of(field, wanted), key_of(field, self._stored)
            if (key and wanted[key]) != (was and self._stored[was]):
                self.sent[field.key] = str(wanted[key]) if key else ""
            if key and (key != self._key(field) or (field.choices and not was)):
                self.sent[_NAMED + key] = "on"
        for listing in self._layout.listings():
            stored, rows = self._rows_of(listing, self._stored), self._rows_of(listing, wanted)
            edited = {key: row for key, row in rows.items() if row != stored.get(key)}
            untouched = rows.keys() - edited.keys()
            stored = {key: row for key, row in stored.items() if key not in untouched}
            self.fill_rows(self._list_spec(listing), stored, edited)
            others = (key for key in edited if not key.startswith(f"{listing.family}:"))
            self.sent |= {_NAMED + key: "on" for key in others}
            # An entry that is being amended was recorded with its names, so they are not doubted.
            for name in (row.texts[_NAME] for row in edited.values() if self.value("instead")):
                if place_meant(name, listing, self._layout, self._game, self._is_npc):
                    self.sent[_KEEP + plain(name)] = "on"

    def _field_changes(self) -> Iterator[tuple[str, str]]:
        fields = [f for f in self._layout.fields() if self._is_new or f.kind != "pool"]
        boxes = {field.key: self._box(field) for field in fields}
        maximums = {field.maximum for field in fields}
        for field in (field for field in fields if field.key not in maximums):
            box, most = boxes[field.key], boxes.get(field.maximum)
            is_spelt_out = field.choices and _NAMED + field.key in self.sent  # though the default
            if not (box.is_edited or is_spelt_out or (most and most.is_edited)):
                continue
            text = self.checked(box)
            if field.kind == "text" and is_number(text):  # the line would make a score of it
                raise self.refusal("text", label=box.spec.label)
            if most and (top := self.checked(most)):
                if not text and field.key not in self._game.pools:  # it opens as it is defined to
                    yield field.maximum, top
                    continue
                text = f"{text or top}/{top}"
            yield self._key(field), text or ("0" if field.kind == "pool" else "")

    def _list_changes(self, listing: Listing) -> dict[str, str]:
        """Return the new text of each key that a list's edits touch, or `""` to remove it."""
        rows, names = self._rows(listing), dict[str, Row]()
        changes = {row.id: "" for row in rows.rows if row.id and row.is_removed}
        for row in rows.kept():
            name = " ".join(self.checked(row.boxes[0]).split())
            twin = names.setdefault(plain(name), row)
            if twin is not row and (row.boxes[0].is_edited or twin.boxes[0].is_edited):
                raise self.refusal("twice", name=name)
        for row in (row for row in rows.kept() if row.is_edited):
            key = self._key_of_row(row, listing)
            if row.id and row.id != key:
                changes.setdefault(row.id, "")
            changes[key] = self._joined(row, listing)
        return changes

    def _key_of_row(self, row: Row, listing: Listing) -> str:
        """Return the key under which a row will be stored. Refuse a new name that is doubtful."""
        name = " ".join(row.boxes[0].value.split())
        if row.id and not row.boxes[0].is_edited:
            return row.id
        if "=" in name or name[-1] in "+-−–":
            raise self.refusal("sign", name=name)
        key = f"{listing.family}:{name}"
        if f"{_NAMED}score:{name}" in self.sent:  # as Ardeur's themes may be typed
            key = f"score:{name}"
        taken = {
            plain(each): each for each in (*map(self._key, self._layout.fields()), *self._stored)
        }
        place = place_meant(name, listing, self._layout, self._game, self._is_npc)
        has_a_box = isinstance(place, Field) and plain(self._key(place)) == plain(key)
        if place and (has_a_box or _KEEP + plain(name) not in self.sent):
            case = "field" if isinstance(place, Field) else "list"
            doubt = self.refusal(case, name=name, place=place.label.of(self.words.lang))
            if not has_a_box:
                doubt.facts["keep"] = _KEEP + plain(name), name
            raise doubt
        if taken.get(plain(key), key) != key:  # the ledger keeps a key's first spelling
            raise self.refusal("respelt", name=name)
        return key

    def _joined(self, row: Row, listing: Listing) -> str:
        """Return a row's value as it is stored. Refuse one that would be read back otherwise."""
        name, inner = row.boxes[0].value, row.inner.kept() if row.inner else []
        if row.inner and not inner:
            label = self.words("boxes.part", part=row.inner.label, row=name)
            raise BadUsage("usage.missing", "field", label=label)
        texts = {key: text for key, text in self.texts(row, name).items() if key != _NAME}
        parts = Parts(texts, [self.texts(each, name) for each in inner])
        text = listing.join(parts)
        key = next(k for k in (*self._game.keys, *COMMON_KEYS) if k.name == listing.family)
        with suppress(Refused):
            if _filled(listing.split(str(key.read(text))), listing) == _filled(parts, listing):
                return text
        raise self.refusal("misread", name=name)

    def _spelt(self, key: str) -> str:
        """Return a key as the line spells it, so that no score is taken for a word of the game."""
        game, name = self._game, key.removeprefix("score:")
        if key == name:
            return key_spelling(key, game.name, self.words)
        pools = {plain(each.name) for each in self.state.defined_pools()}
        is_doubtful = (
            plain(name) in {*meanings_in(game), *pools} or _KEEP + plain(name) in self.sent
        )
        if not (is_doubtful or ":" in name):
            return name
        family = next(known for known in COMMON_KEYS if known.name == "score")
        return f"{self.words.spelling(family.name, family.french)}:{name}"


def _filled(parts: Parts, listing: Listing) -> list[tuple[str, str]]:
    """Return the kind and the text of each part that a row has, in a form that can be compared."""
    kinds = {field.key: field.kind for field in (*listing.parts, *listing.repeated)}
    return [
        (kinds[key], plain(text).removeprefix("+"))
        for texts in (parts.texts, *parts.repeats)
        for key, text in texts.items()
        if text
    ]
