#!/usr/bin/env python3
"""See that nothing false is proved, on random systems and on the claims that `claims` makes about them.

    search   tests/proofs/search looks for proofs, and for no counterexample. It must prove no claim and no answer
             that the reference refutes, and the checker must refuse none of its proofs.
    prove    The command must not prove such a claim either, and the reference must not uphold its counterexamples.
             A fact that the reference derives is never answered with no.
    z3       It must find no values that break an arithmetic step which the checker has accepted. It must find them
             for many of the steps that were spoilt on purpose, and that the checker has refused.
    planted  The checker must refuse each proof that tests/proofs/damage.c has damaged.

System number n is the same on every run, so `--first n --count 1` repeats a failure.
"""
import argparse
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random

from claims import Claim, Guesses, Oracle
from greatest import coinductive_system
from interpreter import SANITIZER, Json, parsed, read, run
from meaning import Bindings
from printing import fact_text, rules_text, with_declarations
from rationals import rational_system
from recursions import recursive_system
from reference import Reference
from syntax import System
from systems import generate
from values import order, text

# Without rules, the claims are about arithmetic and sequences alone.
FAMILIES: list[Callable[[Random], System]] = [
    recursive_system, generate, recursive_system, lambda _: System(()), recursive_system, coinductive_system,
    recursive_system, rational_system, recursive_system, generate, recursive_system, lambda _: System(())]
CLAIMS = 4
EFFORT = 1 << 20
SECONDS = 0.5  # for a command; one that takes longer is left open, and counts for nothing
SOLVER_STEPS = 100_000
VALUES = Path(__file__).parent.parent / "proofs" / "values.smt2"
KINDS_OF_FAULT = 16
# For each system, on average.
LEAST = {"search: claims proved": 1, "search: false claims left open": 3, "search: answers proved": 0.5,
         "prove: claims proved": 0.5, "prove: counterexamples confirmed": 2, "prove: facts not denied": 0.2,
         "z3: steps confirmed": 2, "z3: spoilt steps shown wrong": 0.2, "planted faults caught": 10}


@dataclass
class Report:
    rules: str
    counts: Counter[str] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)

    def expect(self, holds: object, command: str, reason: str) -> None:
        if not holds:
            self.failures.append(f"> {command}\n{reason}")

    def expect_clean_end(self, ended: subprocess.CompletedProcess[str], commands: list[str], answered: int) -> None:
        self.expect(answered == len(commands) and 0 <= ended.returncode <= 3 and not SANITIZER.search(ended.stderr),
                    commands[min(answered, len(commands) - 1)],
                    f"{ended.args[0]} ended with status {ended.returncode}\n{ended.stderr[-2000:]}")


def described(bound: Bindings) -> str:
    return ", ".join(f"{variable.name} = {text(value)}" for variable, value in bound.items())


def answers(random: Random, reference: Reference) -> dict[str, bool]:
    """Some questions, and whether each has an answer."""
    found = {}
    for of in random.sample(reference.system.sets, min(2, len(reference.system.sets))):
        rows = sorted(reference.facts[of], key=order)
        for row in random.sample(rows, min(1, len(rows))):
            found[fact_text(of, row)] = True
            near = (*row[:-1], random.choice(of.places[-1].universe))
            found[fact_text(of, near)] = near in rows
    return found


def solve(report: Report, problems: dict[tuple[str, str], str]) -> None:
    """The keys are a label and a problem, and the values the commands that they come from."""
    script = f"(set-option :rlimit {SOLVER_STEPS})\n{VALUES.read_text(encoding='utf-8')}"
    ended = subprocess.run(["z3", "-in", "-t:3000"], capture_output=True, encoding="utf-8", check=False,
                           input=script + "".join(f"(push){problem}(check-sat)(pop)\n" for _, problem in problems))
    verdicts = ended.stdout.splitlines()
    report.expect(len(verdicts) == len(problems) and set(verdicts) <= {"sat", "unsat", "unknown"}, "z3", ended.stdout)
    for ((label, problem), command), verdict in zip(problems.items(), verdicts):
        if label == "doubted":
            report.counts["z3: spoilt steps shown wrong"] += verdict == "sat"
        else:
            report.counts["z3: steps confirmed" if verdict == "unsat" else "z3: steps undecided"] += 1
            report.expect(verdict != "sat", command, f"z3 breaks a step that the checker accepts:\n{problem}")


def search(report: Report, program: str, commands: dict[str, str]) -> set[str]:
    """Each command comes with what refutes it, if anything does. Gives those that were proved."""
    ended = subprocess.run([program, str(EFFORT), report.rules, *commands], capture_output=True, encoding="utf-8",
                           check=False)
    waiting, proved = list(commands), set()
    problems: dict[tuple[str, str], str] = {}
    for label, *rest in (line.split("\t") for line in ended.stdout.split("\n")[:-1]):
        command = waiting[0]
        if label == "planted":
            report.faults[rest[0]] += 1
            report.counts["planted faults caught"] += rest[1] == "caught"
            report.expect(rest[1] == "caught", command, ": ".join(rest))
        elif label != "outcome":
            problems.setdefault((label, rest[0]), command)
        else:
            waiting.pop(0)
            what = "claims" if command.startswith("prove") else "answers"
            left = f"{'false' if commands[command] else 'other'} {what} left open"
            report.counts[f"search: {left if rest[0] == 'open' else what + ' ' + rest[0]}"] += 1
            proved |= {command} if rest[0] == "proved" else set()
            report.expect(rest[0] != "proved" or not commands[command], command, f"proved, but {commands[command]}")
            report.expect(rest[1] == "0", command, f"the checker has refused {rest[1]} of the search's proofs")
    report.expect_clean_end(ended, list(commands), len(commands) - len(waiting))
    solve(report, problems)
    return proved


def judge_verdict(report: Report, oracle: Oracle, claim: Claim, refutation: Bindings | None, reply: Json) -> None:
    proof: Json = next((result for result in reply["results"] if result["kind"] == "proof"), {"verdict": "open"})
    if proof["verdict"] == "proved":
        report.counts["prove: claims proved"] += 1
        report.expect(refutation is None, reply["command"], f"proved, but it fails for {described(refutation or {})}")
    if proof["verdict"] != "false":
        return
    values = dict(zip(proof["variables"], read(proof["values"])))
    bound = {variable: values[variable.name] for variable in claim.variables if variable.name in values}
    if len(bound) == len(claim.variables):
        holds = oracle.holds_at(claim, bound)
    else:
        holds = False if refutation is not None else oracle.holds_everywhere(claim) or None
    report.counts[f"prove: counterexamples {'beyond the reference' if holds is None else 'confirmed'}"] += 1
    report.expect(not holds, reply["command"], f"called false, but it holds for {described(bound) or 'all values'}")


def prove(report: Report, program: str, oracle: Oracle, claims: dict[Claim, Bindings | None], facts: list[str]) -> None:
    # No search gets through Nat, so it is the prover that answers these.
    commands = [f"prove {claim.text}" for claim in claims] + [f"forall far in Nat: {fact} or far < 0" for fact in facts]
    ended = run(program, {"rules.induct": report.rules}, commands, "json", SECONDS)
    replies = [reply for reply in parsed(ended.stdout) if reply["command"]]
    report.expect_clean_end(ended, commands, len(replies))
    for (claim, refutation), reply in zip(claims.items(), replies):
        judge_verdict(report, oracle, claim, refutation, reply)
    for reply in replies[len(claims):]:
        report.counts["prove: facts not denied"] += reply["status"] == 0
        report.expect(reply["status"] != 1, reply["command"], "the answer is no, but the reference derives it")


def examine(induct: str, searcher: str, seed: int) -> Report:
    random = Random(seed)
    system = FAMILIES[seed % len(FAMILIES)](random)
    oracle = Oracle(Reference(system))
    report = Report(with_declarations(rules_text(system)))
    claims, questions = Guesses(random, oracle).claims(CLAIMS), answers(random, oracle.reference)
    commands = {f"prove {claim.text}": "" if refutation is None else f"it fails for {described(refutation)}"
                for claim, refutation in claims.items()}
    for question, derived in questions.items():
        commands[f"no {question}"] = "the reference derives it" * derived
        commands |= {} if derived else {f"yes {question}": "the reference does not derive it"}
    if commands:
        proved = search(report, searcher, commands)
        # An open claim takes the command all its time, so it gets only a few that may be.
        asked = {claim: refutation for claim, refutation in claims.items()
                 if refutation is not None or f"prove {claim.text}" in proved or random.random() < 0.25}
        prove(report, induct, oracle, asked, [question for question, derived in questions.items() if derived][:1])
    return report


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("induct", "search"):
        parser.add_argument(name, type=lambda path: str(Path(path).resolve()))
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=24)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.count)
    total, failed = Report(""), 0
    with ProcessPoolExecutor(options.jobs) as pool:
        for seed, report in zip(seeds, pool.map(partial(examine, options.induct, options.search), seeds)):
            total.counts += report.counts
            total.faults += report.faults
            if report.failures:
                print(f"FAILED system {seed}\n{report.rules}", *report.failures, "", sep="\n", flush=True)
                failed += 1
    print(*(f"{count:6} {what}" for what, count in sorted(total.counts.items())), sep="\n")
    print(*(f"{count:12} {fault}" for fault, count in sorted(total.faults.items())), sep="\n")
    scarce = [what for what, least in LEAST.items() if total.counts[what] < least * len(seeds)]
    scarce += ["kinds of planted faults"] * (len(total.faults) < KINDS_OF_FAULT)
    idle = bool(scarce) and len(seeds) >= len(FAMILIES)
    if idle:
        print("FAILED: too few of these to show anything:", "; ".join(scarce))
    print(f"{len(seeds) - failed} passed, {failed + idle} failed")
    return int(failed + idle > 0)


if __name__ == "__main__":
    sys.exit(main())
