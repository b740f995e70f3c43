"""Audits one range of a long campaign's entries in a subprocess, for a parallel `audit`."""

import gc
import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ledger import Campaign
from ledger.history.audit import for_audit
from ledger.history.reader import unwatched
from projections.audience.gm import GmView
from projections.language.catalogue import Words
from projections.language.narrator import Narrator
from projections.language.screen_words import ScreenWords
from projections.reports.findings import Checked, Listed, check


@contextmanager
def checking(
    path: str, last: int, words: Words, numbers: range
) -> Iterator[Callable[[], Checked | None]]:
    """Start a subprocess that audits the entries `numbers`, and yield a function that waits for it.

    That function returns the findings, or `None` if the subprocess failed.
    """
    arguments = json.dumps([path, last, words.lang, words.on_screen, numbers.start, numbers.stop])
    command = [sys.executable, "-P", "-m", __name__, arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:

        def result() -> Checked | None:
            output = process.communicate()[0]
            if process.returncode:
                return None
            checked = Checked(*json.loads(output))
            return checked._replace(findings=[Listed(*each) for each in checked.findings])

        try:
            yield result
        finally:
            process.kill()


def _main(path: str, last: int, lang: str, on_screen: bool, start: int, stop: int) -> None:
    gc.set_threshold(300_000)  # as the command does: few of these objects are ever in a cycle
    with Campaign.open(path) as campaign:
        history = for_audit(campaign.history().until(last))
        narrator = Narrator(GmView(history), ScreenWords(lang) if on_screen else Words(lang))
        json.dump(check(narrator, history, range(start, stop), None, unwatched), sys.stdout)


if __name__ == "__main__":
    _main(*json.loads(sys.argv[1]))
