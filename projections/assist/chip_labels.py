"""Labels the choices of a form whose values are the game's keywords, such as a status."""

from ledger.model.state import Subject
from projections.language.catalogue import Words
from projections.language.labels import house_rule_label
from projections.language.offers import Offer


def chip_label(offer: Offer, kind: str, who: Subject | None, words: Words) -> str:
    """Return what a form shows for an offer, in a field of this `kind` that is about `who`.

    A name that the GM gave is shown as it is.
    """
    system = who.card.system if who else ""
    for keyword in (*offer.others, offer.text) if offer.others else ():
        if kind == "house-rule" and (label := house_rule_label(keyword, words)) != keyword:
            return label
        for key in (f"{system}.{kind}.{keyword}", f"label-{system}.{kind}.{keyword}"):
            if words.has(key):
                return words(key)
    return offer.text
