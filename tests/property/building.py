"""`build` on the library's rules: its hints lead to an end, and `verify` accepts whatever ends, by any moves."""
import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from typing import Any

RULES = Path(__file__).resolve().parents[2] / "rules"
MOST_HINTS = 150
STRAY_MOVES = 12
GOALS = [
    ("nimm", "N(7)"),
    ("nimm", "(5, 1)"),
    ("numbers", "even(4)"),
    ("nim", "G([1, 2])"),
    ("domineering", "won((board(2, 2), Vertical))"),
    ("brackets", 'balanced("(())()")'),
    ("terms", 'N("((3+2)-3)")'),
    ("pushdown", "S ⇒* 0110"),
    ("regex", '"abb" ∈ L((a + b)* b)'),
    ("bisimulation", 'bisimilar("clock", "tick")'),
    ("turing", 'step^2(start(beaver2, ""))'),
    ("ccs", "(a.0 + b.0) | c.0 -b-> ?P"),
    ("while", "⟨x := 1; y := x + 1, {}⟩ →* ⟨skip, ?σ⟩"),
    ("stlc", "∅ ⊢ λf:bool → bool. λx:bool. if x then f (f x) else x : ?τ"),
    ("stlc", "negation true ⟶* false"),
    ("combinators", "S K K : ?τ"),
    ("miniml", "∅ ⊢ let y = 2 in (fun x → x + y) 3 ⇓ ?v"),
    ("deduction", "p ∨ q ⊢ q ∨ p"),
    ("logic", "proves({}, {Imp(Imp(Imp(P, Q), P), P)})"),
]


class Building:
    """One dialogue, and its latest step."""

    def __init__(self, induct: str, file: Path, goal: str):
        self.process = subprocess.Popen([induct, str(file), "--format", "json", f"build {goal}"], text=True,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.replies: list[str] = []
        self.step: dict[str, Any] = {}
        self.read()

    def read(self) -> None:
        assert self.process.stdout
        self.step = json.loads(self.process.stdout.readline())
        assert self.step["status"] == 0, self.step["messages"]

    def reply(self, text: str) -> None:
        self.replies.append(text)
        print(text, file=self.process.stdin, flush=True)
        self.read()

    def lines(self, topic: str) -> list[str]:
        return [line["text"] for result in self.step["results"] if result.get("topic") == topic
                for line in result["lines"]]

    def sketch(self) -> dict[str, Any]:
        return next(result for result in self.step["results"] if result["kind"] == "sketch")

    def stray(self, random: Random) -> None:
        ways = [line.split(")")[0] for line in self.lines("choices") if ")" in line]
        goals = [f"goal {step['goal']}" for step in self.sketch()["steps"] if step["goal"]]
        rules = [f"by {rule['rule']}" for rule in self.sketch()["rules"]]
        self.reply(random.choice(ways or [*rules, *rules, *goals, *self.lines("choices")[:-2], "undo"]))

    def follow_hint(self) -> None:
        self.reply("hint")
        hint = self.lines("hint")[0]
        assert "has no derivation" not in hint, hint
        move = re.fullmatch(r"Try (?:way (\d+)|`(again)`|(.*))\.", hint)
        self.reply((move[1] or move[2] or f"by {move[3]}") if move else "undo")
        assert not move or not self.lines("verdict") or self.lines("written"), self.lines("verdict")


def check(induct: str, file: Path, goal: str, random: Random | None) -> None:
    building = Building(induct, file, goal)
    try:
        for turn in range(MOST_HINTS):
            if building.lines("written"):
                break
            if random and turn < STRAY_MOVES:
                building.stray(random)
            else:
                building.follow_hint()
        assert building.lines("written"), "the hints lead to no end"
        with tempfile.NamedTemporaryFile("w", suffix=".txt") as written:
            print(*building.lines("written"), sep="\n", file=written, flush=True)
            verdict = subprocess.run([induct, str(file), f'verify "{written.name}" for {goal}'], text=True,
                                     capture_output=True)
        assert verdict.returncode == 0 and "does not use" not in verdict.stderr, verdict.stderr
    except AssertionError as error:
        raise AssertionError(f"{file.name}: build {goal}: {building.replies}: {error}") from None
    finally:
        building.process.communicate()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--walks", type=int, default=2, help="for each goal, so many start with moves by chance")
    parser.add_argument("induct")
    arguments = parser.parse_args()
    failures = 0
    for name, goal in GOALS:
        for walk in range(arguments.walks + 1):
            try:
                check(arguments.induct, RULES / f"{name}.induct", goal, Random(walk) if walk else None)
            except AssertionError as error:
                print(error, file=sys.stderr)
                failures += 1
    print(f"building: {len(GOALS)} goals, {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
