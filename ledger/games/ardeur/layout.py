"""Declares Ardeur's character sheet."""

from ledger.engine.layout import NOTES, VALUE, Field, Label, Layout, Listing, Section
from ledger.games.ardeur.sheet import ARDEUR

_USES = Field(VALUE, Label("Per session", "Par séance"), is_required=True)

LAYOUT = Layout(
    [
        Section(Label("Points", "Points"), [Field(ARDEUR, Label.same("Ardeur"), "pool")]),
        Section(
            Label("Themes", "Thèmes"), (), Listing("theme", Label("Theme", "Thème"), also="score")
        ),
        Section(Label("Tools", "Outils"), (), Listing("tool", Label("Tool", "Outil"))),
        Section(Label("Traits", "Traits"), (), Listing("trait", Label("Trait", "Trait"))),
        Section(
            Label("Weaknesses", "Faiblesses"),
            (),
            Listing("weakness", Label("Weakness", "Faiblesse")),
        ),
        Section(Label.same("Patrons"), (), Listing("patron", Label.same("Patron"), [_USES])),
        NOTES,
    ],
    for_npcs=[ARDEUR, "theme", "weakness"],
)
