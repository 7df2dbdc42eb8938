"""Files of up to 30 rules, made for explanations: chains of `if`s and `or`s, and equations that need brackets."""
from functools import reduce
from random import Random

from expressions import Expressions
from sorts import SIGNED
from syntax import (Call, Clause, Compare, Comprehension, Condition, Connective, Expression, If, Judgment, Let, Literal,
                    Part, Rule, Set, System, Try, Variable, Walk, op)
from systems import within

MOST_RULES = 30


class Chains(Expressions):
    def __init__(self, random: Random):
        super().__init__(random)
        self.functions: list[Set] = []
        self.tests: list[Set] = []

    def number(self, known: list[Variable]) -> Expression:
        return self.one_of(Literal(self.random.choice(SIGNED.universe)), *known)

    def recent(self, sets: list[Set]) -> Set:
        return self.random.choice(sets[-2:])

    def arithmetic(self, known: list[Variable], depth: int) -> Expression:
        if depth <= 0:
            called = self.functions and self.chance(0.6)
            return Call(self.recent(self.functions), (self.number(known),)) if called else self.number(known)
        left, right = (self.arithmetic(known, depth - self.random.choice([1, 1, 2])) for _ in range(2))
        match self.random.choice(["if", "if", "if", "^", "^", "negate", "sum", "-", "-", "+", "*", "*", "xor", "div"]):
            case "if":
                return If(self.test(known), left, right)
            case "^":
                return op("^", left, self.one_of(Literal(2), op("mod", right, Literal(3))))
            case "negate":
                return op("negate", left)
            case "sum":
                each = self.fresh("int")
                turns = (Walk(each, op("..", Literal(-1), self.one_of(Literal(0), Literal(1)))),)
                return op("sum", Comprehension("[]", self.arithmetic([each], min(depth - 1, 1)), turns))
            case name:
                return op(name, left, right)

    def test(self, known: list[Variable]) -> Condition:
        if self.tests and self.chance(0.3):
            return Judgment(self.recent(self.tests), (self.number(known),))
        return Compare(self.random.choice(["=", "=", "<", ">", "!="]), known[0], self.arithmetic(known[1:], 0))

    def choice(self, known: list[Variable]) -> Condition:
        tests = [self.test(known) for _ in range(self.random.choice([2, 2, 3]))]
        return reduce(lambda left, right: Connective("or", left, right), tests)

    def rule(self, of: Set) -> Rule:
        known = [self.fresh("int", SIGNED.universe)]
        clauses: list[Clause] = [Try((known[0],), None), within(known[0], SIGNED)]
        if self.chance(0.3):
            known.append(self.fresh("int"))
            clauses.append(Let(known[1], self.arithmetic(known[:1], 0)))
        parts = [Part(clause, False, self.random.random(), True) for clause in clauses]
        for _ in range(self.chance(0.15) if of.valued else 2):
            parts.append(Part(self.choice(known), False, self.random.random(), False))
        value = self.arithmetic(known, self.random.choice([1, 2, 2, 3]))
        places = (known[0], op("-", op("mod", value, Literal(6)), Literal(2)))[: len(of.places)]
        return Rule(f"R{next(self.numbers)}", Judgment(of, places), tuple(parts), True)

    def system(self) -> System:
        rules: list[Rule] = []
        while len(rules) < MOST_RULES:
            valued = self.chance(0.75)
            of = Set(f"{'f' if valued else 'p'}{next(self.numbers)}", (SIGNED,) * (1 + valued), valued)
            rules += [self.rule(of) for _ in range(1 + self.chance(0.1) if valued else self.random.randint(1, 6))]
            (self.functions if valued else self.tests).append(of)
        return System(tuple(rules[:MOST_RULES]))


def chain(random: Random) -> System:
    return Chains(random).system()
