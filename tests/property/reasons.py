"""Questions for `trace` and `why`: true and false facts, wrong values, and facts with open places."""
from collections.abc import Iterator
from functools import partial
from random import Random

from interpreter import Question
from meaning import Row
from printing import show, spell_call
from questions import guess, sample, unknowns
from reading import BLANK, agrees
from reference import Reference
from syntax import Expression, Judgment, Literal, Set
from traces import judge_trace
from whys import judge_why


def goal_text(of: Set, row: Row) -> str:
    places: list[Expression] = [x if value == BLANK else Literal(value) for x, value in zip(unknowns(of), row)]
    if of.valued and row[-1] == BLANK and BLANK not in row[:-1]:
        return spell_call(of, tuple(places[:-1]))
    return show(Judgment(of, tuple(places)))


def goals(random: Random, reference: Reference, of: Set, size: int) -> Iterator[Row]:
    facts = [row for _, row in sample(random, reference, of, size)]
    guesses = [guess(random, of) for _ in range(size + 1)]
    yield from facts + guesses
    yield from ((*fact[:-1], other[-1]) for fact, other in zip(facts[:2], guesses))
    for row in facts[:1] + guesses[:2]:
        place = random.choice([-1, random.randrange(len(row))]) % len(row)
        if place or not reference.system.endless:
            yield *row[:place], BLANK, *row[place + 1 :]


def reasons(random: Random, reference: Reference, size: int) -> Iterator[Question]:
    for of in reference.system.sets:
        for row in goals(random, reference, of, size):
            yield Question("trace", f"trace {goal_text(of, row)}", partial(judge_trace, reference, (of, row)))
            if not any(agrees(fact, row) for fact in reference.facts[of]):
                yield Question("why", f"why {goal_text(of, row)}", partial(judge_why, reference, (of, row)))
