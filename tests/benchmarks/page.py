"""Times the HTML page of a long campaign in Chromium: python -m tests.benchmarks.page"""

import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from ledger import Campaign
from tests.benchmarks.tidy import lines
from tests.support import GREFFIER, QUIET_CHROMIUM

ENTRIES = 20_000
ACTIONS = {
    "scrub far": [("scrubber", place) for place in (15000, 3000, 19999, 500, 9000)],
    "step": [("next", None)] * 5,
    "search": [("query", text) for text in ("h", "hero07", "dexterite", "#19876", "")],
    "open the charts": [("show-charts", None)],
}
UNTIL_PAINTED = """async ([id, value]) => {
  const [control, began] = [document.getElementById(id), performance.now()];
  if (value === null) control.click();
  else Object.assign(control, { value }).dispatchEvent(new Event("input"));
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - began;
}"""


def exported(folder):
    file, page = folder / "long.greffier", folder / "long.html"
    with Campaign.create(file, "drama") as campaign:
        campaign.record(lines(ENTRIES))
    began = time.monotonic()
    subprocess.run([*GREFFIER, "-f", file, "export", "html", "-o", page], check=True)
    print(f"export: {time.monotonic() - began:.1f} s, {page.stat().st_size / 1e6:.1f} MB")
    return page


def drive(path):
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM).new_page()
        page.goto(path.as_uri())
        loaded = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventEnd")
        print(f"load: {loaded:.0f} ms")
        for name, gestures in ACTIONS.items():
            times = []
            for gesture in gestures:
                page.wait_for_timeout(300)
                times.append(page.evaluate(UNTIL_PAINTED, gesture))
            print(f"{name}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        drive(exported(Path(folder)))
