"""Timing a whole process, and checking its answer."""
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
FILES = HERE.parent / "cases" / "files"
SECONDS_PER_RUN = 90
MOST_RUNS = 15
ENOUGH_SECONDS = 2


class WrongAnswer(Exception):
    """A run ended badly, or printed something else."""


@dataclass
class Cost:
    seconds: float
    megabytes: float


def answer_in(text: str, expected: str) -> str:
    """An answer is "N lines", "has TEXT", or else the last word printed."""
    if expected.endswith(" lines"):
        return f"{text.count(chr(10))} lines"
    if expected.startswith("has "):
        return expected if expected[4:] in text else text[-40:]
    return "".join([word for word in text.split() if word.strip("=")][-1:])


def measure(command: list[str], stdin: str, expected: str, scratch: Path, status: int = 0) -> Cost:
    """The median wall time and the peak memory, over as many runs as fit in about two seconds."""
    usage, output = scratch / "usage", scratch / "output"
    timed = ["time", "-q", "-o", str(usage), "-f", "%M", "timeout", str(SECONDS_PER_RUN), *command]
    seconds: list[float] = []
    while len(seconds) < MOST_RUNS and sum(seconds) < ENOUGH_SECONDS:
        with output.open("w") as sink:
            start = time.perf_counter()
            done = subprocess.run(timed, input=stdin, stdout=sink, stderr=subprocess.PIPE, text=True, cwd=HERE)
            seconds.append(time.perf_counter() - start)
        got = answer_in(output.read_text(encoding="utf-8"), expected)
        if done.returncode != status or got != expected:
            raise WrongAnswer(f"{Path(command[0]).name} gave {got[:40]!r} with exit status {done.returncode}")
    return Cost(statistics.median(seconds), int(usage.read_text()) / 1024)


def failures(names: Iterable[str], check: Callable[[str], tuple[str, bool]]) -> list[str]:
    """Prints the row of each check as it ends, and gives the names of those that fail."""
    failed = []
    for name in names:
        try:
            row, passed = check(name)
        except WrongAnswer as error:
            row, passed = str(error), False
        print(f"{name:14} {row}", flush=True)
        if not passed:
            failed.append(name)
    return failed
