"""Times `serve` with a GM's screen and twelve phones, beside a one-shot write in the same run."""

import argparse
import json
import os
import statistics
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import Queue
from tempfile import TemporaryDirectory
from threading import Thread

import httpx

from tests.benchmarks import lived
from tests.benchmarks.timing import GREFFIER, measure, prepare

PHONES = 12
ROUNDS = 15
PAGES = ("play", "cast", "history", "disputes", "files", "players")
DISPUTE_PAGES = {
    "a register": "register?who=3",
    "the form that settles": "mend?entries=1000&wrong=never",
    "a verdict": "verdict?entry=2",
    "Fair play, the changes": "fair-play",
    "Fair play, the rerolls": "fair-play?tab=rerolls",
    "Fair play, the dice": "fair-play?tab=dice",
}
PHONE_PAGES = {
    "the sessions": "/sessions",
    "a session": "/session?number=20",
    "a search": f"/search?q={lived.NEEDLE}",
    "a register": "/register",
    "Fair play": "/fair-play",
    "“Previously…”": "/previously",
}
SIZES = {}
"""The most bytes that each address has answered with."""


def signed_in(url):
    origin = "/".join(url.split("/")[:3])
    client = httpx.Client(base_url=origin, headers={"origin": origin}, timeout=600, trust_env=False)
    client.get(url)
    return client


def following(client, address):
    """A queue of each event's text, with the time at which it came."""
    events = Queue()

    def listen():
        with client.stream("GET", address) as stream:
            for line in stream.iter_lines():
                events.put((time.perf_counter(), line))

    Thread(target=listen, daemon=True).start()
    arrival(events, "data: {")
    return events


def arrival(events, text):
    while text not in (event := events.get(timeout=600))[1]:
        pass
    return event[0]


@contextmanager
def served(path):
    command = [
        GREFFIER,
        "-f",
        path,
        "serve",
        "--json",
        "--port",
        "0",
        "--share",
        "--share-host",
        "127.0.0.1",
    ]
    private = os.environ | {"XDG_CONFIG_HOME": str(path.parent)}
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, env=private) as server,
        ExitStack() as stop,
    ):
        stop.callback(server.terminate)
        yield json.loads(server.stdout.readline())


def seated(url, gm, base, place):
    phone = signed_in(url)
    phone.post("/seat", data={"character": 2 + place % len(lived.HEROES), "name": f"P{place}"})
    seat = phone.get("/").text.partition("/stream?seat=")[2][:12]
    gm.post(f"{base}players", data={"to": "admit", "seat": seat})
    return phone, following(phone, f"/stream?seat={seat}")


def seconds(client, address):
    began = time.perf_counter()
    answer = client.get(address).raise_for_status()
    taken = time.perf_counter() - began
    SIZES[address] = max(SIZES.get(address, 0), len(answer.content))
    return taken


def time_table(path):
    times = {}
    with served(path) as links:
        gm, base = signed_in(links["gm"]), f"/c/{path.stem}/"
        screen = following(gm, f"{base}stream?page=play")
        phones = [seated(links["players"], gm, base, place) for place in range(PHONES)]
        for line in ("dispute open 2 Unfair", "dispute settle 2 stands"):
            measure(GREFFIER, "-f", path, *line.split())
        for turn in range(ROUNDS):
            one_shot = measure(
                GREFFIER, "-f", path, "gain", "HeroA", "drama", "1", "--why", f"shell{turn}x"
            )
            for events in (screen, *(events for _, events in phones)):
                arrival(events, f"shell{turn}x")
            values = {"command": "table.gain", "actor": 3, "pool": "drama", "amount": 1}
            began = time.perf_counter()
            gm.post(f"{base}do", data=values | {"why": f"tap{turn}x", "submission": f"{began}"})
            timed = {
                "A one-shot write": one_shot.seconds,
                "An entry, on the GM's screen": arrival(screen, f"tap{turn}x") - began,
                "An entry, on the last phone": max(arrival(e, f"tap{turn}x") for _, e in phones)
                - began,
                "Opening a phone's page": seconds(phones[0][0], "/"),
                **{f"Opening {page.title()}": seconds(gm, base + page) for page in PAGES},
                "Opening a case file": seconds(gm, f"{base}entry?entry={1000 + turn}"),
                **{f"Opening {name}": seconds(gm, base + at) for name, at in DISPUTE_PAGES.items()},
                **{f"On a phone, {n}": seconds(phones[0][0], at) for n, at in PHONE_PAGES.items()},
            }
            for name, taken in timed.items():
                times.setdefault(name, []).append(taken)
    return {name: statistics.median(taken) for name, taken in times.items()}


def recorded(folder, entries):
    path, source = folder / f"lived-{entries}.greffier", folder / "lines.txt"
    source.write_text("\n".join(lived.lines("drama", entries)), "utf-8")
    measure(GREFFIER, "init", path, "--system", "drama")
    measure(GREFFIER, "-f", path, "record", source)
    measure(GREFFIER, "-f", path, "status")  # which makes the read models
    return path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, nargs="+", default=[10_000, 100_000])
    sizes = parser.parse_args().entries
    prepare()
    with TemporaryDirectory() as folder:
        tables = [time_table(recorded(Path(folder), size)) for size in sizes]
    print(
        f"| Milliseconds, and share of a one-shot write | {' | '.join(f'{n:,}' for n in sizes)} |"
    )
    print("|---" * (len(sizes) + 1) + "|")
    for name in tables[0]:
        cells = (f"{t[name] * 1000:.0f} ({t[name] / t['A one-shot write']:.2f})" for t in tables)
        print(f"| {name} | {' | '.join(cells)} |")
    print(
        "\nThe largest pages:", sorted(((n // 1000, at) for at, n in SIZES.items()))[:-6:-1], "kB"
    )


if __name__ == "__main__":
    main()
