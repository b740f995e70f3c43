"""A refusal is data: a rule id and the facts. The wording catalogues turn it into a sentence."""


class Refused(Exception):
    """Nothing was written, because of `rule`. `case` tells apart the ways to break one rule."""

    def __init__(self, rule: str, case: str = "", /, **facts: object) -> None:
        super().__init__(rule, case)
        self.rule = rule
        self.case = case
        self.facts = facts

    def __str__(self) -> str:
        facts = (f"{key}={value!r}" for key, value in self.facts.items())
        return " ".join(filter(None, (self.rule, self.case, *facts)))


class BadUsage(Refused):
    """The line does not follow the notation."""


class Damaged(Refused):
    """The record cannot be trusted from `entry` on."""

    def __init__(self, entry: int) -> None:
        super().__init__("chain.damaged", "" if entry > 1 else "first", entry=entry, last=entry - 1)
        self.entry = entry
