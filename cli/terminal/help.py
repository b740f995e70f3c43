"""Builds the help pages, grouped by task, in the reader's language."""

from collections.abc import Iterator, Sequence

from cli.terminal.directory import LISTED, TASKS
from ledger.engine.fields import aliases
from ledger.engine.registry import GAMES, RULE_SETS, game_named, game_spelt
from ledger.model.names import plain
from ledger.model.refusals import BadUsage
from projections.language.blocks import Block, Line, Section, Table
from projections.language.catalogue import Words
from projections.language.manual import Topic, find_topic, spelt, topics_in


def help_page(asked: Sequence[str], words: Words, system: str = "") -> Iterator[Block]:
    """Return the help for a command, a game or a family of commands, or else the overview.

    `system` is the campaign's game, whose command is meant where two games have one name.
    """
    if not asked:
        return _overview(words, system)
    if listed := find_topic(asked, LISTED):
        return page_of(listed[0], words)
    rule_sets = ["table", system] if system else list(RULE_SETS)
    if game := game_spelt(asked[0]):
        rule_sets, asked = [game], asked[1:]
        if not asked:
            tasks = () if game_named(game).pools else ("own", "characters")
            return iter([_game_section(game, words), *(_task_section(t, words) for t in tasks)])
    for among in (rule_sets, GAMES):
        if matches := [found for each in among if (found := find_topic(asked, topics_in(each)))]:
            return (block for topic, _ in matches for block in (*page_of(topic, words), Line()))
    family = [topic for topic in all_topics() if plain(asked[0]) in _first_words(topic)]
    if not family:
        raise BadUsage("usage.command", text=asked[0])
    return iter([_summaries(family, words)])


def all_topics() -> list[Topic]:
    """Return the help topic of every command, in the overview's order and then the games'."""
    return [*(topic for task in TASKS for topic in topics_for(task)), *topics_in(*GAMES)]


def topics_for(task: str) -> list[Topic]:
    """Return the commands that the help overview lists under one heading, such as `read`."""
    known = {topic.verb: topic for topic in (*LISTED, *topics_in("table"))}
    return [known[name] for name in TASKS[task].split(", ")]


def page_of(topic: Topic, words: Words, common: bool = True) -> Iterator[Block]:
    """Yield one command's help. With `common`, it includes the options that commands share."""
    prefix = f"[{topic.game}] " if topic.game in GAMES else ""
    own: list[tuple[str, str]] = []
    shared: list[tuple[str, str]] = []
    for option in topic.form().options:
        rows = shared if topic.is_common(option) else own
        rows.append((spelt(option, words), topic.option_help(option, words)))
    yield Line(words("help.usage", usage=prefix + topic.usage(words)), "heading")
    yield Line(topic.summary(words))
    if own:
        yield Section("options", words("help.options"), [Table(own)])
    if shared and common:
        shared.append(("--json", words("help.option.json")))
        yield Section("options", words("help.common"), [Table(shared)])
    yield Section("example", words("help.example"), [Line(f"greffier {topic.example(words)}")])


def _overview(words: Words, system: str) -> Iterator[Block]:
    yield Line(words("help.usage", usage=words("help.synopsis")), "heading")
    yield Line(words("help.about"))
    for task in TASKS:
        yield _task_section(task, words)
        if task == "clock":
            yield from (_game_section(game, words) for game in ([system] if system else GAMES))
    options = [
        tuple(words(f"help.global.{name}").split("|", 1)) for name in ("file", "lang", "version")
    ]
    yield Section("options", words("help.options"), [Table(options)])
    yield from (Line(), Line(words("help.more")))


def _task_section(task: str, words: Words) -> Section:
    return Section(task, words(f"help.task.{task}"), [_summaries(topics_for(task), words)])


def _game_section(game: str, words: Words) -> Section:
    spelling = words.spelling(game, GAMES[game])
    title = words("help.task.game", game=spelling, title=words(f"{game}.name"))
    return Section(game, title, [_summaries(topics_in(game), words)])


def _summaries(topics: Sequence[Topic], words: Words) -> Table:
    return Table([(topic.name(words), topic.brief(words)) for topic in topics])


def _first_words(topic: Topic) -> set[str]:
    return {name.split()[0] for name in (topic.verb, *aliases(topic.french))}
