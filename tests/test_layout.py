"""What import-linter cannot say of the tree."""

import ast
import re
from graphlib import TopologicalSorter

from ledger.engine.registry import GAMES
from tests.support import ROOT

TOPS = ("ledger", "projections", "cli")
SOURCE = {
    path.relative_to(ROOT): ast.parse(path.read_text("utf-8"))
    for top in TOPS
    for path in (ROOT / top).rglob("*.py")
}


def folders_imported_by(tree):
    """Late and type-only imports count too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] in TOPS:
            for alias in node.names:
                path = ROOT.joinpath(*node.module.split("."), alias.name)
                while not (path.is_dir() or path.with_suffix(".py").exists()):
                    path = path.parent
                yield place_of((path / "x" if path.is_dir() else path).relative_to(ROOT))


def place_of(path):
    """A module's folder, unless it lies loose in a top folder."""
    return path.parent if len(path.parts) > 2 else path.with_suffix("")


def test_no_import_cycle_crosses_a_folder():
    graph = {}
    for path, tree in SOURCE.items():
        graph.setdefault(place_of(path), set()).update(
            {*folders_imported_by(tree)} - {place_of(path)}
        )
    assert len(list(TopologicalSorter(graph).static_order())) > 30


def source_of(tree):
    return ast.unparse(tree).replace("Mark('free'", "")  # Ardeur's free use of a context


def test_only_its_own_folders_its_projections_and_the_registry_name_a_game():
    texts = {path: source_of(tree) for path, tree in SOURCE.items()}
    naming = {
        (path.as_posix(), game)
        for path, text in texts.items()
        for game in GAMES
        if game not in path.parts and re.search(rf"""['".]{game}['". ]""", text)
    }
    registry = {("ledger/engine/registry.py", game) for game in GAMES}
    projections_of_one_game = {
        (f"{folder}/{name}.py", game)
        for folder in ("projections", "projections/reports")
        for name, game in (("debts", "drama"), ("hors_jeu", "ardeur"))
    }
    assert naming == registry | projections_of_one_game


def test_only_the_policy_for_writing_gives_a_row_its_audience():
    deciding = {
        path.as_posix()
        for path, tree in SOURCE.items()
        if path.parts[0] == "ledger" and path.parts[1] not in ("storage", "vtt")
        for node in ast.walk(tree)
        if isinstance(node, ast.IfExp | ast.Return | ast.AnnAssign | ast.keyword | ast.Call)
        for value in (*ast.iter_child_nodes(node),)
        if isinstance(value, ast.Constant) and value.value in ("gm", "secret")
        if "Refused(" not in ast.unparse(node)
    }
    assert deciding == {"ledger/engine/audience.py", "ledger/engine/event_audience.py"}
