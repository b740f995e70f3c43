"""Reads stored bytes back into records. A row names a topic, never a Python path."""

from collections.abc import Callable
from functools import cache

from ledger.records import TYPES, UPCASTERS, Record
from ledger.refusals import Refused
from ledger.rules import RULE_SETS, commands_of


@cache
def reader(topic: str) -> Callable[[bytes], Record]:
    if topic not in TYPES:
        owner = topic.removeprefix("command.").partition(".")[0]
        commands_of(owner if owner in RULE_SETS else "table")  # importing rules registers them
    if topic in UPCASTERS:
        return UPCASTERS[topic]
    if topic not in TYPES:
        raise Refused("file.newer", "topic", topic=topic)
    TYPES[topic].model_rebuild()
    return TYPES[topic].__pydantic_validator__.validate_json
