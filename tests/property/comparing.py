#!/usr/bin/env python3
"""Hold the verdicts of `compare` against sets that are worked out here.

Half of the pairs are finite sets that depend on each file's order of constructors. The others are tests over an
infinite domain, whose smallest differences are found by brute force. Pair number n is the same on every run.
"""
import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from random import Random


@dataclass(frozen=True)
class Pair:
    key: str
    student: str
    differences: set[tuple[str, str]]  # those that may be reported: an element, and the file that has it
    count_up_to: Callable[[int], int] | None = None  # the values of an infinite domain, by size


def ordered_file(random: Random, chosen: list[str], shape: int) -> tuple[str, set[str]]:
    """A file, and its elements. A set or map is named by its members in the order of the alphabet."""
    order = random.sample("ABCD", 4)
    declared = [*order, *random.sample(["E", "F(T)" if random.random() < 0.5 else "F(T, T)"], random.randrange(3))]
    random.shuffle(declared)
    ranked = sorted(chosen, key=declared.index)
    listed, braced = f"[{', '.join(ranked)}]", f"{{{', '.join(chosen)}}}"
    rule, elements = [
        (f"p(min({braced}))", {ranked[0]}),
        (f"p(max({', '.join(chosen)}))", {ranked[-1]}),
        (f"p(sort([{', '.join(chosen)}]))", {listed}),
        (f"p([x | x in {braced}])", {listed}),
        (f"let c = list({braced})\np(c)", {listed}),
        (f"p({braced} minus {{min({braced})}})", {f"{{{', '.join(sorted(ranked[1:]))}}}"}),
        (f"p({{{', '.join(f'{each} -> {each}' for each in chosen)}}})", {"the same map"}),
        (f"p([{{{{x}} | x in {braced}}}])", {"the same sets"}),
        (f"p(x) where x in {braced}, x != max({braced})", set(ranked[:-1])),
    ][shape]
    return f"T ::= {' | '.join(declared)}\n{rule}\n", elements


def ordered_pair(random: Random) -> Pair:
    chosen, shape = random.sample("ABCD", random.choice([2, 3])), random.randrange(9)
    (key, keys), (student, students) = ordered_file(random, chosen, shape), ordered_file(random, chosen, shape)
    return Pair(key, student, {(each, "key" if each in keys else "student") for each in keys ^ students})


Member = tuple[str, int, int]  # its text, and the two numbers that a test looks at


@cache
def trees(size: int) -> list[Member]:
    """With their heights and their leaves."""
    return [("L", 0, 1)] * (size == 1) + [
        (f"B({left[0]}, {right[0]})", 1 + max(left[1], right[1]), left[2] + right[2])
        for first in range(1, size - 1) for left in trees(first) for right in trees(size - 1 - first)]


def integers(size: int) -> set[int]:
    return {size, -size}


@dataclass(frozen=True)
class Domain:
    rules: str  # they end in a condition that fixes a and b
    of_size: Callable[[int], list[Member]]
    largest: int
    count_up_to: Callable[[int], int] | None


@cache
def trees_count(size: int) -> int:
    return (size == 1) + sum(trees_count(first) * trees_count(size - 1 - first) for first in range(1, size - 1))


DOMAINS = [
    Domain("p(n) where n in Nat, a = n div 7, b = n mod 7", lambda n: [(str(n), n // 7, n % 7)], 300,
           lambda size: 2 * size + 1),
    Domain("p(n) where n in Int, a = n div 5, b = n mod 5",
           lambda size: [(str(n), n // 5, n % 5) for n in integers(size)], 200, lambda size: 2 * size + 1),
    Domain("p(a, b) where a in Nat, b in Int",
           lambda size: [(f"({a}, {b})", a, b) for a in range(size + 1) for b in integers(size - a)], 25, None),
    Domain('p(w) where w in words("xy"), a = size([c | c in chars(w), c = "x"]), b = size(w) - a',
           lambda size: [(f'"{"".join(w)}"', w.count("x"), w.count("y")) for w in product("xy", repeat=size)], 9,
           lambda size: int(2 ** (size + 1)) - 1),
    Domain("T ::= L | B(T, T)\nh(L) = 0\nh(B(l, r)) = 1 + max(h(l), h(r))\nc(L) = 1\nc(B(l, r)) = c(l) + c(r)\n"
           "p(t) where t in T, a = h(t), b = c(t)", trees, 15, lambda size: sum(map(trees_count, range(size + 1)))),
]


def tested_pair(random: Random) -> Pair:
    """The student's test is the key's in other words, or that with an exception."""
    domain = random.choice(DOMAINS)
    factor, modulus = random.randrange(1, 4), random.randrange(2, 5)
    test, same = f"(a + {factor} * b) mod {modulus} = 0", f"a mod {modulus} = (-{factor} * b) mod {modulus}"
    key = f"{domain.rules}, {test}\n"
    if random.random() < 0.3:
        return Pair(key, f"{domain.rules}, {same}\n", set(), domain.count_up_to)
    levels = [domain.of_size(size) for size in range(domain.largest + 1)]
    _, a, b = random.choice(random.choice([level for level in levels if level]))
    passes = (a + factor * b) % modulus == 0
    student = f"{same}, a * b != {a * b}" if passes else f"{same} or a * b = {a * b}"
    wrong = ({(text, "key" if passes else "student") for text, x, y in level
              if x * y == a * b and ((x + factor * y) % modulus == 0) == passes} for level in levels)
    return Pair(key, f"{domain.rules}, {student}\n", next(filter(None, wrong)))


def complaint(program: str, pair: Pair) -> str | None:
    # Where the sets agree, memory ends the search, which unlike time is the same on every machine.
    limits = ["--timeout", "600", "--memory", "400M" if pair.differences else "24M"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "key").write_text(pair.key)
        Path(folder, "student").write_text(pair.student)
        ran = subprocess.run([program, "key", *limits, 'compare "student" 1'], cwd=folder, capture_output=True,
                             text=True, check=False)
    said = f"exit {ran.returncode}: {ran.stdout[:600]}{ran.stderr[:600]}"
    if found := re.match(r"✗ the sets differ: (.*) is in p of (\w+),", ran.stdout):
        element = re.sub(r"^\{(.*)\}$", lambda inner: f"{{{', '.join(sorted(inner[1].split(', ')))}}}", found[1])
        right = ran.returncode == 1 and (element, found[2]) in pair.differences
        return None if right else f"expected one of {sorted(pair.differences)[:5]}; {said}"
    unlisted = pair.count_up_to and ran.returncode == 3 and ran.stdout.startswith("unknown: the sets agree")
    if pair.differences or not (ran.returncode == 0 or unlisted):
        return f"expected {sorted(pair.differences)[:5] or 'no difference'}; {said}"
    reach = re.search(r"all values up to size (\d+): (\d+) of them", ran.stdout)
    if pair.count_up_to and not (reach and pair.count_up_to(int(reach[1])) == int(reach[2])):
        return f"the values are miscounted; {said}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=100)
    options = parser.parse_args()
    failed = 0
    for seed in range(options.first, options.first + options.count):
        pair = (tested_pair if seed % 2 else ordered_pair)(Random(seed))
        if problem := complaint(str(options.program.resolve()), pair):
            print(f"pair {seed}:\n{pair.key}against\n{pair.student}{problem}\n")
            failed += 1
    print(f"{options.count - failed} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
