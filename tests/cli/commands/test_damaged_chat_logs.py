"""Whatever has happened to a chat log, `import` gives a result or a clear refusal."""

import json
from random import Random

import pytest

from tests import chat_logs

LOGS = chat_logs.one_evening()
WRONG = [
    *(None, True, 0, -1, 2.5, 1e308, float("inf"), float("nan"), 10**400),
    *("", "7", "²", "9" * 5000, "\ud800", "\x1b[2J", "\0", "{", "(" * 5000, "[" * 5000),
    *([], [None], [[]], ["x"], {}, {"faces": 6}, {"type": "R"}, {"name": 3}),
]
SCRAPS = [
    *(b"\xff", b"\xc3", b"\0", b"\xed\xa0\x80", b"\\ud800", b"&#xD800;", b"&#27;", b"\n", b'"'),
    *(b"9" * 5000, b"[" * 5000, b'{"a":' * 5000, b"<div>" * 3000, b"</div>", b"<!--", b"<script>"),
    *(b"<table>", b"<template>", b"<div data-messageid>", b"<textarea>", b"=", b"d0", b"-"),
]


def with_a_wrong_value(value, random):
    """One part of `value` is replaced or dropped, be it inside JSON that is stored as a string."""
    if isinstance(value, str) and value.startswith('{"') and random.random() < 0.9:
        return json.dumps(with_a_wrong_value(json.loads(value), random))
    if not value or not isinstance(value, dict | list) or random.random() < 0.1:
        return random.choice(WRONG)
    changed = value.copy()
    keys = list(value) if isinstance(value, dict) else range(len(value))
    deep = [key for key in keys if len(str(value[key])) > 30]
    key = random.choice(deep if deep and random.random() < 0.6 else keys)
    changed[key] = with_a_wrong_value(value[key], random)
    if random.random() < 0.1:
        del changed[key]
    return changed


def with_wrong_values(name, random):
    if name == "msgdata.html":
        return chat_logs.roll20_page(with_a_wrong_value(chat_logs.roll20_messages(), random))
    messages = [with_a_wrong_value(message, random) for message in chat_logs.foundry_messages()]
    return json.dumps(messages) if name == "messages.json" else "\n".join(map(json.dumps, messages))


def with_wrong_bytes(name, random):
    data = LOGS[name].encode()
    for _ in range(random.randint(1, 3)):
        start = random.randint(0, len(data))
        end = random.choice([start, start + 1, start + random.randrange(80), len(data)])
        data = data[:start] + random.choice([b"", random.choice(SCRAPS)]) + data[end:]
    return data


def check(shell, logs):
    shell("init game.greffier --system drama")
    codes = set()
    for log in logs:
        run = shell("import - --json", stdin=log, code=None)
        codes.add(run.code)
        if run.code:
            assert run.json["refused"].startswith(("import.", "file.encoding"))
            continue
        assert run.json["rolls"] + run.json["known"] > 0
        assert run.json["unreadable"] == len(run.json["skipped"])
        assert "\x1b" not in shell("--lang fr import -", stdin=log).out
        if run.json["entry"]:
            assert (
                sum(die["count"] for die in shell("dice --json").json.values()) == run.json["dice"]
            )
            assert "\x1b" not in shell("rolls").out + shell("dice").out
            shell("undo")
    assert codes in ({0}, {0, 1})
    shell("verify")


@pytest.mark.parametrize("name", LOGS)
@pytest.mark.long
def test_a_log_with_cut_or_foreign_bytes_gives_a_result_or_a_refusal(shell, name):
    check(shell, (with_wrong_bytes(name, Random(seed)) for seed in range(40)))


@pytest.mark.parametrize("name", ["messages.db", "messages.json", "msgdata.html"])
@pytest.mark.long
def test_a_log_with_values_of_the_wrong_type_or_size_gives_a_result_or_a_refusal(shell, name):
    check(shell, (with_wrong_values(name, Random(seed)) for seed in range(40)))
