"""Facts that may depend on themselves through `not`: each question gets the right answer or the cycle error.

The right answer is that of the well-founded model, which leaves some facts undecided.
"""
from collections.abc import Iterator
from functools import partial
from random import Random

from interpreter import STATUSES, Json, Question, expect
from meaning import Facts, Meaning
from printing import fact_text
from reference import saturate
from sorts import sort
from syntax import Judgment, Literal, Not, Part, Rule, Set, System

NODES = sort("int", list(range(12)))
ATOMS = Set("p", (NODES,), False)


def tangle(random: Random) -> System:
    def atom() -> Judgment:
        return Judgment(ATOMS, (Literal(random.choice(NODES.universe)),))

    def part() -> Part:
        return Part(Not(atom()) if random.random() < negative else atom(), False, random.random(), False)

    negative = random.choice([0.1, 0.2, 0.4])
    rules = [Rule(f"R{number}", atom(), tuple(part() for _ in range(random.choice([0, 1, 1, 1, 2, 2, 2, 3]))), False)
             for number in range(random.randint(8, 28))]
    return System(tuple(rules))


def follows(system: System, finished: Facts) -> Facts:
    facts: Facts = {ATOMS: set()}
    saturate(system, system.rules, Meaning(facts, finished, frozenset()))
    return facts


def is_in_doubt(system: System, start: Judgment) -> bool:
    """Whether the rules lead from the fact to a cycle through `not`."""
    def reach(fact: object) -> set[object]:
        found = {fact}
        while more := [end for origin, end, _ in edges if origin in found and end not in found]:
            found.update(more)
        return found

    edges = [(rule.conclusion, part.clause.clause, True) if isinstance(part.clause, Not) else
             (rule.conclusion, part.clause, False) for rule in system.rules for part in rule.parts]
    reached = reach(start)
    return any(negated and origin in reached and origin in reach(end) for origin, end, negated in edges)


def judge(right: str, in_doubt: bool, reply: Json) -> None:
    answer = STATUSES[reply["status"]]
    is_cycle = answer == "error" and any("depends on itself" in message["text"] for message in reply["messages"])
    expect(in_doubt if is_cycle else answer == right, f"it is {right}")


def about_tangle(system: System) -> Iterator[Question]:
    """Too few finished facts let too many follow, and too many let too few; the two close in on the model."""
    certain: Facts = {ATOMS: set()}
    while (better := follows(system, possible := follows(system, certain))) != certain:
        certain = better
    for node in NODES.universe:
        right = "yes" if (node,) in certain[ATOMS] else "undecided" if (node,) in possible[ATOMS] else "no"
        in_doubt = is_in_doubt(system, Judgment(ATOMS, (Literal(node),)))
        yield Question("negative cycles", fact_text(ATOMS, (node,)), partial(judge, right, in_doubt))
