"""The boxes of the form that defines or edits one of the GM's own pools."""

from collections.abc import Mapping, Sequence

from ledger.engine.values import read_choice
from ledger.games.common.definitions import is_nothing
from ledger.games.common.own_pools import RESETS, SETTINGS
from ledger.model.names import plain
from ledger.model.own_pools import MAX, POOL_KINDS
from ledger.model.state import State
from projections.language.boxes import Boxes, Group, Spec
from projections.language.catalogue import Words

_OPENS = "opens"
"""The box that says whether the pool starts full, or at the number in `start`."""


class PoolBoxes(Boxes):
    """The boxes of a pool's settings. Only those that were edited go on the line."""

    fields = (*SETTINGS, "table")

    def __init__(
        self, values: Mapping[str, Sequence[str]], state: State, words: Words, is_new: bool
    ) -> None:
        super().__init__(values, state, words)
        self._is_new, name = is_new, plain(self.value("name"))
        defined = (pool for kind in POOL_KINDS for pool in state.in_play(kind))
        pools = [pool for pool in defined if plain(pool.name) == name and not is_new]
        self._stored = _as_texts({k: str(v) for pool in pools for k, v in pool.sheet.items()})
        self.sent |= _as_texts({key: self.value(key) for key in self.fields if self.value(key)})

    def build(self) -> list[Group]:
        words = self.words
        cast = (who for who in self.state.in_play("character") if not who.card.npc)
        scores = sorted({name for who in cast for name in who.named("score")}, key=plain)
        opens = {"": words("boxes.pool.opens-at"), MAX: words("boxes.pool.opens-full")}
        resets = {span: words(f"boxes.pool.reset-{span or 'never'}") for span in ("", *RESETS)}
        owners = {"": words("boxes.pool.table-no"), "on": words("boxes.pool.table-yes")}
        specs = {
            **({"owner": [Spec("table", "", "choice", owners)]} if self._is_new else {}),
            "limit": [Spec("max", "", suggestions=scores), Spec("min", "", "signed")],
            "opening": [
                Spec(_OPENS, "", "choice", opens),
                Spec("start", "", "signed"),
                Spec("reset", "", "choice", resets),
            ],
            "statuses": [Spec("empty", ""), Spec("full", "")],
        }
        return [
            Group(
                words(f"boxes.pool.{title}"),
                [
                    self.box(
                        spec._replace(label=words(f"boxes.pool.{spec.key}")),
                        self._stored.get(spec.key, ""),
                    )
                    for spec in group
                ],
                hint=words(f"boxes.pool.{title}-hint"),
            )
            for title, group in specs.items()
        ]

    def read(self) -> Mapping[str, Sequence[str]]:
        boxes = {box.name: box for group in self.groups for box in group.boxes}
        opens, start, none = boxes.pop(_OPENS), boxes["start"], self.words("boxes.none")
        given = {key: self.checked(box) or none for key, box in boxes.items() if box.is_edited}
        if opens.value == MAX and start.is_edited and start.value:
            raise self.refusal("start")
        if opens.is_edited or start.is_edited:
            least = int(self.checked(boxes["min"]) or 0)
            given["start"] = self.checked(opens) or self.checked(start) or str(max(0, least))
        if (opens.value or boxes["full"].value) and not boxes["max"].value:
            raise self.refusal("no-maximum")
        if not (given or self._is_new):
            raise self.unchanged()
        return {key: [text] for key, text in given.items()}


def _as_texts(settings: Mapping[str, str]) -> dict[str, str]:
    """Return what the boxes hold for a pool's settings, as they are stored or typed on a line."""
    texts = {key: "" if is_nothing(text) else text for key, text in settings.items()}
    if texts.get("reset"):
        texts["reset"] = read_choice(texts["reset"], RESETS)
    if "start" in texts:
        texts |= {_OPENS: MAX, "start": ""} if texts["start"] == MAX else {_OPENS: ""}
    return texts
