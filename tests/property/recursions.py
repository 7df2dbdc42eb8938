"""Random definitions by recursion over numbers, lists, words or trees, as an exercise on induction has them.

They have no guards, so their sets are infinite, and the reference knows the facts whose first argument is small.
Many have a flaw that a prover might overlook: a missing or a second rule, a call that lacks a value, or a fraction.
"""
from fractions import Fraction
from random import Random

from expressions import Expressions
from sorts import ROW, TREE, WORD, Sort, sort
from syntax import (Call, Clause, Compare, Comprehension, Expression, If, InDomain, Judgment, Literal, Not, Part,
                    Quantifier, Rule, Set, System, Try, Walk, op)
from values import HASH, List, Term, Value

COUNT = sort("int", list(range(-2, 9)))


class Everything(tuple[Value, ...]):
    def __contains__(self, value: object) -> bool:
        return True


UNBOUNDED = {kind: Sort(kind, Everything(like.universe), "") for kind, like in
             {"int": COUNT, "row": ROW, "word": WORD}.items()}
# A conclusion's first argument, what gives its variables their ranges, its smaller parts, and numbers that it has.
Shape = tuple[Expression, list[Clause], list[Expression], list[Expression]]


class Recursions(Expressions):
    def __init__(self, random: Random):
        super().__init__(random)
        self.measure = random.choice([COUNT] * 4 + [ROW, ROW, WORD, TREE])
        self.sets: list[Set] = []

    def small(self, *choices: int) -> Literal:
        return Literal(self.random.choice(choices or (0, 1, 1, 2, 2, 3, -1)))

    def shapes(self) -> list[Shape]:
        one, other = (self.fresh(self.measure.kind, self.measure.universe) for _ in range(2))
        if self.measure is COUNT:
            stride = self.random.choice([1, 1, 1, 2])
            step: Shape = (op("+", one, Literal(stride)), [Try((one,), InDomain(one, "Nat"))], [one], [one])
            if self.chance(0.4):
                step = (one, [Try((one,), Compare(">=", one, Literal(stride)))], [op("-", one, Literal(stride))], [one])
            bases: list[Shape] = [(Literal(base), [], [], []) for base in range(stride)]
            return [*bases, step]
        ranged: list[Clause] = [Try((one,), None)]
        if self.measure is TREE:
            return [(Literal(Term("Leaf")), [], [], []), (op("Un", one), ranged, [one], []),
                    (op("Bin", one, other), [Try((one, other), None)], [one, other], [])]
        if self.measure is WORD:
            ends = self.one_of(op("++", one, Literal("b")), op("++", Literal("b"), one))
            return [(Literal(""), [], [], []), (op("++", Literal("a"), one), ranged, [one], [op("size", one)]),
                    (ends, ranged, [one], [])]
        item = self.fresh("int", (0, 1))
        return [(Literal(List()), [], [], []),
                (op("++", op("[]", item), one), [Try((item, one), None)], [one], [item])]

    def calls(self, of: Set, parts: list[Expression]) -> list[Expression]:
        others = [other for other in self.sets if other.valued and other.places[1] is of.places[1]]
        return [Call(self.random.choice(others) if others and self.chance(0.25) else of, (part,)) for part in parts]

    def number(self, of: Set, shape: Shape) -> Expression:
        _, _, parts, numbers = shape
        if not parts:
            return Literal(self.random.choice([0, 0, 0, 1, 1, 1, 2, -1, Fraction(1, 2), HASH]))
        calls = self.calls(of, parts)
        last = calls[0] if len(calls) == 1 else op(self.random.choice(["+", "+", "max", "min"]), *calls)
        more = self.one_of(self.small(), self.small(), *numbers)
        choices: list[Expression] = [
            op("+", last, more), op("+", last, more), op("+", last, Literal(1)), op("-", more, last),
            op("+", op("*", self.small(2, 2, 3, -1), last), more), op("*", Literal(2), last),
            op(self.random.choice(["min", "max"]), op("+", last, self.small()), more), op("abs", op("-", last, more)),
            op(self.random.choice(["div", "mod"]), op("+", last, more), self.small(2, 3, -2, -3)),
            op(self.random.choice(["/", "div", "mod"]), self.small(1, 2, 6), last),
            op("/", op("+", last, more), Literal(2)), op("+", last, op("^", Literal(2), op("abs", more))),
            If(Compare(self.random.choice(["<", "=", "!="]), last, self.small()), op("+", last, more), self.small())]
        if self.measure is COUNT:
            earlier = self.fresh("int")
            walk = (Walk(earlier, op("..", self.one_of(Literal(0), op("max", Literal(0), op("-", parts[0], more)),
                                                       op("-", parts[0], Literal(1))), parts[0])),)
            choices += [op("mex", Comprehension("{}", Call(of, (earlier,)), walk)),
                        op("sum", Comprehension("[]", self.one_of(earlier, Call(of, (earlier,))), walk))]
        return self.random.choice(choices)

    def sequence(self, of: Set, shape: Shape) -> Expression:
        _, _, parts, numbers = shape
        words = of.places[1].kind == "word"
        unit: Expression = Literal(self.random.choice(["a", "b", "ab"]))
        if not words:
            unit = op("[]", self.one_of(self.small(), *numbers))
        if not parts:
            return self.one_of(unit, *[Literal("" if words else List())] * 3)
        pieces = [op("reverse", call) if self.chance(0.15) else call for call in self.calls(of, parts)]
        pieces += [unit] * self.random.choice([0, 1, 1, 1, 2])
        self.random.shuffle(pieces)
        whole = pieces[0]
        for piece in pieces[1:]:
            whole = op("++", whole, piece)
        return whole

    def premise(self, of: Set, part: Expression) -> Clause:
        other = self.random.choice([of, of, *self.sets])
        if other.valued and other.places[1].kind != "int":
            item = self.fresh("int")
            source: Expression = Call(other, (part,))
            source = op("chars", source) if other.places[1].kind == "word" else source
            return Quantifier("forall", (Walk(item, source),), Compare("!=", item, self.small()))
        fact: Clause = Judgment(other, (part,))
        if other.valued:
            fact = Compare("<=", self.small(), Call(other, (part,)))
        return Not(fact) if self.chance(0.3) else fact

    def rule(self, of: Set, shape: Shape) -> Rule:
        first, clauses, parts, numbers = shape
        if not of.valued:
            clauses = clauses + [self.premise(of, part) for part in parts]
        if numbers and self.chance(0.12):
            clauses = clauses + [Compare(self.random.choice(["!=", "<"]), numbers[0], self.small(1, 3, 5))]
        values = [(self.number if place.kind == "int" else self.sequence)(of, shape) for place in of.places[1:]]
        return Rule(f"R{next(self.numbers)}", Judgment(of, (first, *values)),
                    tuple(Part(clause, False, rank, True) for rank, clause in enumerate(clauses)), True)

    def system(self) -> System:
        rules: list[Rule] = []
        for name in "fgh"[: self.random.choice([1, 2, 2, 3])]:
            kind = self.random.choice(["int"] * 4 + ["row", "word", "", ""])
            of = Set(name, (self.measure, UNBOUNDED[kind]) if kind else (self.measure,), bool(kind))
            shapes = self.shapes()
            if self.chance(0.2):
                shapes.append(shapes[0])
            elif len(shapes) > 2 and self.chance(0.2):
                del shapes[1]
            rules += [self.rule(of, shape) for shape in shapes]
            self.sets.append(of)
        return System(tuple(rules), endless=True)


def recursive_system(random: Random) -> System:
    return Recursions(random).system()
