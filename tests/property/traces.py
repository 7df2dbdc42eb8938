"""Every line of a trace: its fact holds, its equation is true as printed, and what it rests on stands under it."""
from dataclasses import dataclass
from itertools import product

from interpreter import Json, Wrong, expect, results
from meaning import Fact
from operations import ON_MEMBERS, apply
from reading import BLANK, Line, Misprint, Reader, agrees, nested
from reference import Reference
from syntax import Apply, Call, Expression, Literal
from values import List, Value, order, text


@dataclass(frozen=True)
class Claim:
    fact: Fact
    holds: bool


def values_of(tree: Expression, facts: list[Fact]) -> set[Value]:
    """Each call takes any of its values among the facts."""
    match tree:
        case Literal(value):
            return {value}
        case Call(of, arguments):
            given = [values_of(argument, facts) for argument in arguments]
            found = {row[-1] for other, row in facts if other is of and all(map(set.__contains__, given, row))}
            expect(found, f"a call of {of.name} is dropped")
            return found
        case Apply(name, (Apply("[]", elements),)) if name in ON_MEMBERS and name != "list":
            bags: set[tuple[Value, ...]] = {()}  # their order does not matter here
            for values in (values_of(each, facts) for each in elements):
                bags = {tuple(sorted((*bag, value), key=order)) for bag in bags for value in values}
            return {apply(name, [List(bag)]) for bag in bags} - {None}
        case Apply("{}", (first, *rest)) if rest:  # one at a time, since most choices give the same set
            return values_of(Apply("union", (Apply("{}", (first,)), Apply("{}", tuple(rest)))), facts)
    assert isinstance(tree, Apply)
    rows = product(*(values_of(operand, facts) for operand in tree.operands))
    return {apply(tree.name, list(row)) for row in rows} - {None}


class Trace:
    def __init__(self, reference: Reference):
        self.reference = reference
        self.reader = Reader(reference.system)
        self.unfolded: set[Claim] = set()

    def read(self, line: Line) -> tuple[Claim, str]:
        """With the right side of its equation, if it has one."""
        written = line.text.removesuffix(", as above")
        denied = written.removeprefix("not ").removesuffix(" has no value")
        sides = denied.split(" = ")
        right = sides.pop(1) if len(sides) == 3 and denied == written else ""
        try:
            of, row = self.reader.fact(" = ".join(sides))
            expect((of.valued and row[-1] == BLANK) == written.endswith(" has no value"), "a value is missing")
        except Wrong as wrong:
            raise Misprint(line, wrong) from None
        return Claim((of, row), denied == written), right

    def judge_line(self, line: Line, claim: Claim, right: str, under: list[Claim]) -> None:
        reference, (of, row) = self.reference, claim.fact
        expect(line.mark is None, "it has a mark")
        rows = reference.facts[of]
        expect(row in rows if claim.holds else not any(agrees(each, row) for each in rows), "this is false")
        expect(len(set(under)) == len(under), "a line stands twice under it")
        expect(all(each.fact[0] in reference.needs[of] for each in under), "its rules do not name what is under it")
        if line.text.endswith(", as above"):
            expect(claim in self.unfolded and not under and not right, "it is not unfolded above, and only there")
            return
        expect(claim not in self.unfolded, "it is unfolded above, and does not say so")
        facts = [each.fact for each in under if each.holds]
        if right:
            values = values_of(self.reader.expression(right), facts)
            expect(row[-1] in values, f"the right side is {' or '.join(map(text, values)) or 'without a value'}")
        if claim.holds and reference.has_plain_premises(of):
            expect(any(set(each.premises) <= set(facts) for each in reference.instances[claim.fact]),
                   "a premise is dropped")

    def is_about_trees(self, line: Line) -> bool:
        """Judges such a line, and those under it."""
        truth = self.reader.tree(line.text.removeprefix("not ").removesuffix(", as above"))
        if truth is None:
            return False
        if truth == line.text.startswith("not ") or not all(map(self.is_about_trees, line.under)):
            raise Misprint(line, "this is false, or does not rest on trees")
        return True

    def judge(self, line: Line, claim: Claim, right: str, above: frozenset[Claim]) -> None:
        """`above` goes up to the nearest negation."""
        lines = [each for each in line.under if not self.is_about_trees(each)]
        under = [self.read(each) for each in lines]
        try:
            expect(claim not in above, "it rests on itself")
            self.judge_line(line, claim, right, [each for each, _ in under])
        except Wrong as wrong:
            raise Misprint(line, wrong) from None
        if line.under:
            self.unfolded.add(claim)
        for each, reading in zip(lines, under):
            self.judge(each, *reading, above | {claim} if claim.holds else frozenset())


def judge_trace(reference: Reference, goal: Fact, reply: Json) -> None:
    of, row = goal
    expected = {Claim((of, each), True) for each in reference.facts[of] if agrees(each, row)}
    outlines = results(reply, "outline", 0 if expected else 1)
    expect(len(outlines) == 1, "there is not just one trace")
    trace, lines = Trace(reference), nested(outlines[0])
    tops = [trace.read(line) for line in lines]
    expect({claim for claim, _ in tops} == (expected or {Claim(goal, False)}), "it traces something else")
    for line, reading in zip(lines, tops):
        trace.judge(line, *reading, frozenset())
