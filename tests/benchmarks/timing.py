"""Times whole processes."""

import atexit
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

GREFFIER = str(Path(sys.executable).with_name("greffier"))


class Measure(NamedTuple):
    seconds: float
    megabytes: float


def measure(*command):
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Measure(time.perf_counter() - began, usage.ru_maxrss / 1024)


def median(measures):
    return Measure(
        statistics.median(m.seconds for m in measures), max(m.megabytes for m in measures)
    )


def verdict(value, most):
    return f"{value:.2f} ({'at most' if value <= most else 'MISSED:'} {most})"


def prepare(*peers):
    if not all(map(shutil.which, peers)):
        sys.exit(f"The benchmark needs its peers: apt install {' '.join(peers)}")
    os.environ["GREFFIER_CACHE"] = cache = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, cache, ignore_errors=True)
    # An installed tool has its bytecode, which a checkout may be set not to keep.
    measure(sys.executable, "-m", "compileall", "-q", "ledger", "projections", "cli")
