"""What K(x) must hold, and what it may hold.

The two differ by the conditions on premises' values, which x does not decide, and by the lower bounds, of which the
reference mostly knows only that they exclude no fact.
"""
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from meaning import Bindings, Fact, Meaning, Row, Used
from reference import Reference, instances_of
from syntax import (Call, Clause, Comprehension, Condition, Expression, If, Judgment, Let, Rule, Set,
                    Try, Variable, nodes, sets_in)
from values import Value, order, parts

Candidate = tuple[str, Used]  # a rule, and its premises without their values
OPEN = object()


class Undecided(Exception):
    """Whether the rule applies, or which premises it has, depends on their values."""


def is_open(clause: Clause | Expression, bound: Bindings) -> bool:
    return any(bound.get(node) is OPEN for node in nodes(clause) if isinstance(node, Variable))


@dataclass(frozen=True)
class Supposing(Meaning):
    """Every premise holds, with the given value."""
    supposed: dict[Set, Value]
    conclusion: Judgment

    def rows(self, expressions: tuple[Expression, ...], bound: Bindings) -> list[tuple[Row, Used]]:
        """K need not compute the conclusion's value, so it need not notice that there is none."""
        rows = super().rows(expressions, bound)
        if not rows and expressions is self.conclusion.places and OPEN in self.supposed.values():
            raise Undecided
        return rows

    def values(self, expression: Expression, bound: Bindings) -> list[tuple[Value, Used]]:
        """K need not look into an `if` to see that the branch with a premise's value is not taken."""
        if isinstance(expression, If) and is_open(expression, bound):
            raise Undecided
        return super().values(expression, bound)

    def lookup(self, of: Set, arguments: Row) -> list[Row]:
        if any(value is OPEN for value in arguments):
            raise Undecided
        if of in self.premises:
            return [arguments + (self.supposed[of],) * of.valued] if of in self.supposed else []
        return super().lookup(of, arguments)

    def is_fact(self, of: Set, row: Row) -> bool:
        return any(self.compare("=", found[-1], row[-1]) for found in self.lookup(of, row[: of.arity]))

    def extend(self, clause: Clause, bound: Bindings) -> Iterator[tuple[Bindings, Used]]:
        match clause:
            case Try((variable,), Judgment(of, places)) if of in self.premises and of.valued and places[-1] is variable:
                return super().extend(Let(variable, Call(of, places[:-1])), bound)
        return super().extend(clause, bound)

    def ways(self, condition: Condition, bound: Bindings) -> set[Used]:
        ways = super().ways(condition, bound)
        if not ways and OPEN in self.supposed.values():
            is_premise = isinstance(condition, Judgment) and condition.set.valued and condition.set in self.premises
            if is_premise or is_open(condition, bound):
                raise Undecided
        return ways

    def walk(self, clauses: tuple[Clause, ...], bound: Bindings) -> Iterator[tuple[Bindings, Used]]:
        if any(is_open(clause, bound) for clause in clauses):
            raise Undecided
        return super().walk(clauses, bound)

    def collect(self, comprehension: Comprehension, bound: Bindings) -> tuple[Value, Used]:
        """K computes no comprehension that may have premises, even if it turns out to have none."""
        value, used = super().collect(comprehension, bound)
        if not used and OPEN in self.supposed.values() and sets_in(comprehension) & self.premises:
            raise Undecided
        return value, used

    def solve(self, clauses: tuple[Clause, ...], bound: Bindings) -> list[tuple[Bindings, Used]]:
        """A witness that only a premise fixes is found by solving that premise."""
        match clauses[0]:
            case Try(variables, Judgment(of, places)) if of in self.premises:
                if any(node in variables for node in nodes(places[: of.arity])):
                    raise Undecided
        return super().solve(clauses, bound)

    def is_true(self, clause: Clause, bound: Bindings) -> bool:
        if is_open(clause, bound):
            raise Undecided
        return super().is_true(clause, bound)

    def ways_of_test(self, test: Condition, bound: Bindings) -> set[Used]:
        return {()} if self.is_true(test, bound) else set()

    def apply(self, name: str, operands: Row) -> Value:
        return OPEN if OPEN in operands else super().apply(name, operands)

    def compare(self, name: str, left: Value, right: Value) -> bool:
        return left is OPEN or right is OPEN or super().compare(name, left, right)

    def in_domain(self, domain: str, value: Value) -> bool:
        return value is OPEN or super().in_domain(domain, value)

    def members(self, collection: Value) -> list[Value]:
        if collection is OPEN:
            raise Undecided
        return parts(collection)


def without_values(premises: Used) -> Used:
    return tuple((of, row[: of.arity]) for of, row in premises)


def has_single_values(premises: Used) -> bool:
    """A comprehension uses every value of a call, but K, which has no values, lists the call once."""
    return len(set(premises)) == len(set(without_values(premises)))


def supposed(reference: Reference, rule: Rule, arguments: Row, values: dict[Set, Value]) -> set[Candidate]:
    group = reference.group(rule.conclusion.set)
    meaning = Supposing(reference.facts, reference.facts, group, values, rule.conclusion)
    return {(rule.name, without_values(each.premises)) for each in instances_of(rule, meaning, arguments)
            if each.premises}


def is_above_bounds(reference: Reference, fact: Fact) -> bool:
    """No true lower bound excludes the fact, because it is of one kind with a derivable one that is no larger."""
    of, arguments = fact
    return all(any(type(row[place]) is type(value) and order(row[place]) <= order(value) for row in reference.facts[of])
               for place, value in enumerate(arguments))


@lru_cache(maxsize=64)
def required(reference: Reference, of: Set, arguments: Row) -> set[Candidate]:
    found = {(each.rule, without_values(each.premises)) for row in reference.facts[of] if row[: of.arity] == arguments
             for each in reference.instances[of, row] if each.premises and has_single_values(each.premises)}
    values = {other: max((row[-1] for row in rows), key=order) for other, rows in reference.facts.items() if rows}
    for rule in reference.rules_of({of}):
        if is_above_bounds(reference, (of, arguments)) and allowed(reference, rule, arguments):
            found |= {candidate for candidate in supposed(reference, rule, arguments, values)
                      if all(is_above_bounds(reference, premise) for premise in candidate[1])}
    return found


@lru_cache(maxsize=256)
def allowed(reference: Reference, rule: Rule, arguments: Row) -> set[Candidate] | None:
    """None if x does not fix the rule's premises."""
    if not rule.backward:
        return None
    try:
        found = supposed(reference, rule, arguments, dict.fromkeys(reference.facts, OPEN))
    except Undecided:
        return None
    # An endless system builds its numbers from Nat and literals with + and *, so 0 is a bound that its rules imply.
    bounded = reference.system.endless and rule.conclusion.set.places[0].kind == "int"
    return {(name, premises) for name, premises in found if not bounded or all(row[0] >= 0 for _, row in premises)}


def marks(reference: Reference, of: Set, arguments: Row, candidate: Candidate) -> set[str]:
    """What `derivable` may be: yes just if an instance of the rule holds with these premises."""
    name, premises = candidate
    instances = [each.premises for row in reference.facts[of] if row[: of.arity] == arguments
                 for each in reference.instances[of, row] if each.rule == name]
    if premises in map(without_values, instances):
        return {"yes"}
    # Which repeats come from the values of one call in a comprehension is not known here.
    repeats = any(set(without_values(each)) == set(premises) for each in instances if not has_single_values(each))
    return {"yes", "no"} if repeats else {"no"}
