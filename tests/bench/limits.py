#!/usr/bin/env python3
"""Check that the process keeps to --memory and --timeout, whatever grows or takes long.

    limits.py INDUCT [JOB ...]

The exit status is 1 if a job's peak passes the limit by more than a quarter, or its time by more than 0.4 s.
Time is that of the processor, so a busy machine fails no job, but only an idle one gives the true figures.
"""
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from timing import failures

MEGABYTES = (40, 150, 300)
MOST_MEMORY = 1.25
SECONDS = (0.1, 0.5)
MOST_OVERRUN = 0.4  # one division of the largest integers takes a quarter of a second
FORMATS = ("text", "json", "latex", "typst")

RULES = """
T ::= L | B(T, T)
tree(0) = L
tree(n + 1) = B(t, t) where tree(n) = t
twice(x, 0) = x
twice(x, n + 1) = y ++ y where twice(x, n) = y
map(0) = {}
map(n) = map(n - 1)[n -> n] where n > 0
grown(0) = {}
grown(n) = grown(n - 1) union {n} where n > 0
mirror(0) = []
mirror(n) = reverse(mirror(n - 1)) ++ [n] where n > 0
word(0) = ""
word(n) = reverse(word(n - 1)) ++ str(n) where n > 0
factorial(0) = 1
factorial(n) = n * factorial(n - 1) where n > 0
climb(10^15)
climb(n) where climb(n + 1)
up(0)
up(n + 1) where up(n)
pair(0, 0)
pair(a + 1, b) where pair(a, b)
pair(a, b + 1) where pair(a, b)
ones(n) = 2 ^ n - 1
"""


@dataclass
class Job:
    command: str
    options: tuple[str, ...] = ()
    rules: str = RULES


def printed(name: str, command: str) -> dict[str, Job]:
    return {f"{name}-{each}": Job(command, ("--format", each)) for each in FORMATS}


GROWING = {
    "map": Job("size(map(50000))"),
    "set": Job("size(grown(50000))"),
    "list": Job("size(mirror(50000))"),
    "string": Job("size(word(50000))"),
    "doubled": Job('size(twice("ab", 28))'),
    "range": Job("{size(set(1..100000 * n)) | n in 1..1000}"),
    "words": Job('size(words("ab", 30))'),
    "calls": Job("climb(1)"),
    "answers": Job("pair(a, b)"),
    "all-answers": Job("up(n)", ("--all",)),
    "layers": Job("size(D(100000, pair))"),
    "derivation": Job("derive up(100000000)"),
    "integers": Job("factorial(100000) > 0"),
    "products": Job("{ones(16000000 + n) * ones(16000000) mod 7 | n in 1..100}"),
    "digits": Job("{size(str(ones(8000000 + n))) | n in 1..100}"),
    **printed("output", "tree(60)"),
}

SLOW = {
    "power": Job("3 ^ 21000000 > 0"),
    "product": Job("forall n in 1..100: ones(16000000 + n) * ones(16000000) > 0"),
    "quotient": Job("forall n in 1..100: ones(33000000) div (ones(16000000) - n) > 0"),
    "remainder": Job("forall n in 1..100: ones(33000000) mod (ones(16000000) - n) >= 0"),
    "str": Job("size(str(ones(33000000)))"),
    "int": Job('int(twice("123456789", 20)) > 0'),
    "literal": Job("p(1)", rules=f"p({'7' * 10_000_000})\n"),
    "sort": Job('size(sort([s ++ [-n] | s = twice([0], 17), n in 1..500]))'),
    "extreme": Job('forall s = twice([0], 22), xs = twice([s ++ [0], s ++ [1]], 12): size(min(xs)) > 0'),
    "members": Job('forall s = twice([0], 22), n in 1..100000: size({s ++ [0], s ++ [1], s ++ [2], n}) = 4'),
    "letters": Job('twice("b", 20) in words(twice("a", 20) ++ "b")'),
    "subterms": Job('size(subterms({twice([n], 21) | n in 1..30}))'),
    "copies": Job('forall s = twice("ab", 25), n in 1..100: size(reverse(s)[n -> "c"]) > 0'),
    "chars": Job('size(chars(twice("ab", 25)))'),
    "so-far": Job("t = tree(60), up(n)"),
    "str-tree": Job("size(str(tree(60)))"),
    **printed("integer", "ones(33000000)"),
    **printed("tree", "tree(60)"),
    **printed("string", 'twice("äb", 25)'),
}


def usage_of(job: Job, limits: list[str], induct: Path, scratch: Path) -> tuple[float, float]:
    """The processor's seconds, and the peak in megabytes."""
    rules, usage = scratch / "job.induct", scratch / "usage"
    rules.write_text(job.rules, encoding="utf-8")
    subprocess.run(["time", "-q", "-o", str(usage), "-f", "%U %S %M", "timeout", "-s", "KILL", "--foreground", "20",
                    str(induct), *limits, *job.options, str(rules), job.command],
                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False)
    user, system, kilobytes = map(float, usage.read_text().split())
    return user + system, kilobytes / 1024


def check(name: str, induct: Path, scratch: Path) -> tuple[str, bool]:
    if name in GROWING:
        shares = [usage_of(GROWING[name], ["--memory", f"{limit}M"], induct, scratch)[1] / limit for limit in MEGABYTES]
        return "  ".join(f"{share:4.2f} of {limit}M" for share, limit in zip(shares, MEGABYTES)), \
            max(shares) <= MOST_MEMORY
    taken = [usage_of(SLOW[name], ["--timeout", str(limit)], induct, scratch)[0] for limit in SECONDS]
    return "  ".join(f"{seconds:4.2f} of {limit} s" for seconds, limit in zip(taken, SECONDS)), \
        all(seconds <= limit + MOST_OVERRUN for seconds, limit in zip(taken, SECONDS))


def main(induct: Path, names: list[str]) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        over = failures(names or [*GROWING, *SLOW], lambda name: check(name, induct, Path(scratch)))
    print("over the limit: " + ", ".join(over) if over else "every job keeps to its limit")
    return 1 if over else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
