"""A campaign or an archive written by a release opens, whole, in every later one.

The files in tests/frozen/ are never made again. New topics, or a new format, get a new folder.
"""

import json
import shutil

import pytest

from ledger import Campaign
from ledger.engine.registry import RULE_SETS, commands_of, decoder
from ledger.model import records
from ledger.model.events import Gained
from projections import api
from tests.support import ROOT

VERSIONS = sorted((ROOT / "tests" / "frozen").glob("v*"))
CAMPAIGNS = sorted(path for folder in VERSIONS for path in folder.glob("*.greffier"))
each_version = pytest.mark.parametrize("folder", VERSIONS, ids=lambda folder: folder.name)


def holds(found, frozen):
    """Later releases may add keys, and nothing else."""
    if isinstance(frozen, dict):
        return all(key in found and holds(found[key], value) for key, value in frozen.items())
    return found == frozen


@pytest.mark.quick_cases(3)
@pytest.mark.parametrize("form", ["greffier", "jsonl"])
@pytest.mark.parametrize("path", CAMPAIGNS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_frozen_campaign_opens_verifies_and_audits_clean(shell, path, form):
    folder, game = path.parent, path.stem
    frozen = json.loads((folder / f"{game}.json").read_text("utf-8"))
    if form == "jsonl":
        shell("restore", folder / f"{game}.jsonl", "old.greffier")
    else:
        shutil.copy(folder / f"{game}.greffier", "old.greffier")
    assert holds(shell("status --json").json, frozen["status"])
    assert shell("verify --json --receipt", frozen["receipt"]).json["uncovered"] is None
    assert shell("audit --json").json["ok"]
    assert len(shell("log --lang fr").out.splitlines()) == frozen["status"]["entry"]
    assert shell("note --json still writable").json["entry"] == frozen["status"]["entry"] + 1


def stored_shapes():
    for rule_set in RULE_SETS:
        commands_of(rule_set)
    return {topic: kind.model_json_schema() for topic, kind in sorted(records.TYPES.items())}


def fields_of(schema):
    """Each field's default, which stands for it wherever it was not stored."""
    models = {"": schema, **schema.get("$defs", {})}
    return {
        f"{model}.{name}".lstrip("."): field.get("default", "<required>")
        for model, shape in models.items()
        for name, field in shape.get("properties", {}).items()
    }


@pytest.mark.quick_cases(1)
@each_version
def test_no_stored_topic_loses_a_field_or_changes_a_default(folder):
    frozen = json.loads((folder / "topics.json").read_text("utf-8"))
    shapes = stored_shapes()
    for topic in frozen.keys() - records.UPCASTERS.keys():
        fields = fields_of(shapes[topic])
        # A field that was required is in every old record, so it may gain a default.
        assert fields.keys() >= frozen[topic].keys(), topic
        assert all(old in ("<required>", fields[name]) for name, old in frozen[topic].items()), (
            topic
        )
        models = {name.rpartition(".")[0] for name in frozen[topic]}
        added = (n for n in fields.keys() - frozen[topic].keys() if n.rpartition(".")[0] in models)
        assert all(fields[name] != "<required>" for name in added), topic


def test_a_retired_topic_is_read_through_its_upcaster(given, monkeypatch):
    table = given("ardeur", "character add Zoé ardeur=3")
    monkeypatch.delitem(records.TYPES, "gained.v1")
    monkeypatch.setitem(records.UPCASTERS, "gained.v1", Gained.model_validate_json)
    decoder.cache_clear()
    with Campaign.open(table.path) as reopened:
        assert [move["after"] for move in api.register(reopened, "Zoé")] == [3]
    decoder.cache_clear()


def test_a_field_from_a_later_release_is_newer_and_not_damage(shell, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(
            Gained, "encode", lambda event: records.Record.encode(event)[:-1] + b',"new":1}'
        )
        shell("init game.greffier --system ardeur")
        with Campaign.open("game.greffier") as campaign:
            campaign.execute("character add Zoé ardeur=3")
    assert shell("note x --json", code=1).json["refused"] == "file.newer"


def test_every_topic_is_frozen_and_each_one_since_the_first_release_is_in_a_campaign():
    first, *later = (json.loads((v / "topics.json").read_text("utf-8")).keys() for v in VERSIONS)
    assert stored_shapes().keys() <= {*first, *(topic for topics in later for topic in topics)}
    archives = (path.with_suffix(".jsonl").read_text("utf-8").splitlines() for path in CAMPAIGNS)
    held = {json.loads(line).get("topic") for lines in archives for line in lines}
    never_stored = {"command.table.reassign.v1"}  # it is stored as an `amend` of each entry
    assert stored_shapes().keys() - first - never_stored <= held
