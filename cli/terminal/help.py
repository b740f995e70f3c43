"""Help, grouped by task, in the reader's language."""

from collections.abc import Iterator, Sequence

import click

from cli.terminal.directory import LISTINGS, TASKS, Listing, find_listing
from cli.terminal.options import Value
from ledger.engine.command import Command
from ledger.engine.registry import GAMES, RULE_SETS, commands_of
from ledger.model.names import plain
from ledger.model.refusals import BadUsage
from ledger.notation.parser import match_verb, verbs_of
from projections.language import manual
from projections.language.blocks import Block, Line, Section, Table
from projections.language.catalogue import Words

Topic = Listing | type[Command]


def help_page(asked: Sequence[str], words: Words, system: str = "") -> Iterator[Block]:
    """`system` is the campaign's game, whose command is meant where two games have one name."""
    if not asked:
        return _overview(words, system)
    if listed := find_listing(asked):
        return page_of(listed[0], words)
    rule_sets = ["table", system] if system else list(RULE_SETS)
    if plain(asked[0]) in GAMES:
        rule_sets, asked = [plain(asked[0])], asked[1:]
        if not asked:
            return iter([_game_section(rule_sets[0], words)])
    matches = [found for rule_set in rule_sets if (found := match_verb(asked, [rule_set]))]
    matches = matches or [found for game in GAMES if (found := match_verb(asked, [game]))]
    if matches:
        return (block for command, _ in matches for block in (*page_of(command, words), Line()))
    family = [topic for topic in all_topics() if plain(asked[0]) in _first_words(topic)]
    if not family:
        raise BadUsage("usage.command", text=asked[0])
    return iter([_summaries(family, words)])


def all_topics() -> list[Topic]:
    games = [command for game in GAMES for command in commands_of(game)]
    return [*(topic for task in TASKS for topic in topics_of(task)), *games]


def topics_of(task: str) -> list[Topic]:
    return [LISTINGS.get(name) or verbs_of("table")[name] for name in TASKS[task].split(", ")]


def english_name(topic: Topic) -> str:
    return topic.name if isinstance(topic, Listing) else topic.verb


def name_of(topic: Topic, words: Words) -> str:
    if isinstance(topic, Listing):
        return words.spelling(topic.name, topic.french)
    return manual.verb_of(topic, words)


def summary_of(topic: Topic, words: Words) -> str:
    if isinstance(topic, Listing):
        return words(f"{_key(topic)}.does")
    return manual.summary_of(topic, words)


def brief_of(topic: Topic, words: Words) -> str:
    """The summary's first sentence, which is enough for a list."""
    return summary_of(topic, words).split(". ")[0].rstrip(".")


def example_of(topic: Topic, words: Words) -> str:
    if isinstance(topic, Listing):
        return words(f"{_key(topic)}.example")
    return manual.example_of(topic, words)


def page_of(topic: Topic, words: Words, common: bool = True) -> Iterator[Block]:
    if isinstance(topic, Listing):
        usage, options = _click_usage(topic, words)
        shared = []
    else:
        prefix = "" if topic.game == "table" else f"[{topic.game}] "
        usage = prefix + manual.usage_of(topic, words)
        options = manual.options_of(topic, words, common=False)
        shared = [
            *manual.options_of(topic, words, common=True),
            ("--json", words("help.option.json")),
        ]
    yield Line(words("help.usage", usage=usage), "heading")
    yield Line(summary_of(topic, words))
    if options:
        yield Section("options", words("help.options"), [Table(options)])
    if shared and common:
        yield Section("options", words("help.common"), [Table(shared)])
    yield Section("example", words("help.example"), [Line(f"greffier {example_of(topic, words)}")])


def spelt(parameter: click.Parameter, words: Words) -> str:
    parts = []
    if isinstance(parameter, click.Option):
        short = [name for name in parameter.opts if not name.startswith("--")]
        english, *french = [name for name in parameter.opts if name.startswith("--")]
        parts.append(", ".join([*short, words.spelling(english, ",".join(french))]))
    if isinstance(kind := parameter.type, Value):
        choices = "|".join(words.spelling(*choice) for choice in kind.choices.items())
        parts.append((choices or words(f"help.value.{kind.name}")) + "…" * parameter.multiple)
    return " ".join(parts)


def option_help(listing: Listing, option: click.Parameter, words: Words) -> str:
    name = option.opts[0].removeprefix("--")
    own = f"{_key(listing)}.{name}"
    return words(own if words.has(own) else f"help.option.{name}")


def _click_usage(listing: Listing, words: Words) -> tuple[str, list[tuple[str, str]]]:
    usage, options = [name_of(listing, words)], []
    for parameter in listing.load().params:
        typed = spelt(parameter, words)
        if parameter.required or isinstance(parameter, click.Argument):
            usage.append(typed if parameter.required else f"[{typed}]")
        if isinstance(parameter, click.Option):
            options.append((typed, option_help(listing, parameter, words)))
    return " ".join(usage), options


def _overview(words: Words, system: str) -> Iterator[Block]:
    yield Line(words("help.usage", usage=words("help.synopsis")), "heading")
    yield Line(words("help.about"))
    for task in TASKS:
        yield Section(task, words(f"help.task.{task}"), [_summaries(topics_of(task), words)])
        if task == "clock":
            yield from (_game_section(game, words) for game in ([system] if system else GAMES))
    options = [
        tuple(words(f"help.global.{name}").split("|", 1)) for name in ("file", "lang", "version")
    ]
    yield Section("options", words("help.options"), [Table(options)])
    yield from (Line(), Line(words("help.more")))


def _game_section(game: str, words: Words) -> Section:
    title = words("help.task.game", game=game, title=game.title())
    return Section(game, title, [_summaries(commands_of(game), words)])


def _summaries(topics: Sequence[Topic], words: Words) -> Table:
    return Table([(name_of(topic, words), brief_of(topic, words)) for topic in topics])


def _first_words(topic: Topic) -> set[str]:
    names = [english_name(topic), *topic.french.split(",")]
    return {word for name in names for word in name.split()[:1]}


def _key(listing: Listing) -> str:
    return f"help.command.{listing.name.replace(' ', '-')}"
