"""What expressions and conditions mean, given some facts.

Nothing is matched backwards and nothing is remembered: a variable is found by trying every value that it could have.
An expression yields each of its values, and a condition each way in which it holds, with the premises used on the way.
"""
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from operations import DOMAINS, apply, compare
from syntax import (Apply, Call, Clause, Compare, Comprehension, Condition, Connective, Expression, If, InDomain,
                    Judgment, Let, Literal, Not, Quantifier, Set, Try, Variable, Walk)
from values import Value, order, parts

Row = tuple[Value, ...]
Fact = tuple[Set, Row]
Facts = dict[Set, set[Row]]
Used = tuple[Fact, ...]
Bindings = dict[Variable, Value]


class Valueless(Exception):
    """A comprehension or a forall has met a collection or an element without a value."""


@dataclass(frozen=True)
class Meaning:
    facts: Facts  # those derived so far
    finished: Facts
    premises: frozenset[Set]  # the sets whose facts are premises here

    def at_the_end(self) -> "Meaning":
        return replace(self, facts=self.finished)

    def use(self, of: Set, row: Row) -> Used:
        return ((of, row),) if of in self.premises else ()

    def apply(self, name: str, operands: Row) -> Value:
        return apply(name, list(operands))

    def compare(self, name: str, left: Value, right: Value) -> bool:
        return compare(name, left, right)

    def in_domain(self, domain: str, value: Value) -> bool:
        return DOMAINS[domain](value)

    def is_fact(self, of: Set, row: Row) -> bool:
        return row in self.facts[of]

    def lookup(self, of: Set, arguments: Row) -> list[Row]:
        return sorted((row for row in self.facts[of] if row[: len(arguments)] == arguments), key=order)

    def rows(self, expressions: tuple[Expression, ...], bound: Bindings) -> list[tuple[Row, Used]]:
        found: list[tuple[Row, Used]] = [((), ())]
        for expression in expressions:
            values = self.values(expression, bound)
            found = [((*row, value), used + more) for row, used in found for value, more in values]
        return found

    def values(self, expression: Expression, bound: Bindings) -> list[tuple[Value, Used]]:
        match expression:
            case Variable():
                return [(bound[expression], ())]
            case Literal(value):
                return [(value, ())]
            case Apply(name, operands):
                results = [(self.apply(name, row), used) for row, used in self.rows(operands, bound)]
                return [(value, used) for value, used in results if value is not None]
            case Call(of, arguments):
                return [(row[-1], used + self.use(of, row))
                        for given, used in self.rows(arguments, bound) for row in self.lookup(of, given)]
            case If(test, then, otherwise):
                ways = self.ways_of_test(test, bound)
                branch = self.values(then if ways else otherwise, bound)
                return [(value, way + used) for way in ways or {()} for value, used in branch]
        try:
            return [self.at_the_end().collect(expression, bound)]
        except Valueless:
            return []

    def ways_of_test(self, test: Condition, bound: Bindings) -> set[Used]:
        return self.at_the_end().ways(test, bound)

    def collect(self, comprehension: Comprehension, bound: Bindings) -> tuple[Value, Used]:
        items: list[Value] = []
        premises: list[Fact] = []
        for inner, walked in self.walk(comprehension.clauses, bound):
            found = self.values(comprehension.element, inner)
            if not found:
                raise Valueless
            items += [value for value, _ in found]
            premises += walked + sum((used for _, used in found), ())
        return self.apply(comprehension.brackets, tuple(items)), tuple(dict.fromkeys(premises))

    def walk(self, clauses: tuple[Clause, ...], bound: Bindings) -> Iterator[tuple[Bindings, Used]]:
        """The turns of a comprehension or a forall, in order. A test passes once."""
        if not clauses:
            yield bound, ()
            return
        first = clauses[0]
        if isinstance(first, Walk) and not self.values(first.collection, bound):
            raise Valueless
        turns = list(self.extend(first, bound))
        for inner, used in turns if isinstance(first, (Walk, Let, Try)) else turns[:1]:
            for innermost, more in self.walk(clauses[1:], inner):
                yield innermost, used + more

    def extend(self, clause: Clause, bound: Bindings) -> Iterator[tuple[Bindings, Used]]:
        match clause:
            case Walk(variable, collection):
                for value, used in self.values(collection, bound):
                    yield from ((bound | {variable: item}, used) for item in self.members(value))
            case Let(variable, expression):
                yield from ((bound | {variable: value}, used) for value, used in self.values(expression, bound))
            case Try(variables, condition):
                for row in product(*(variable.domain for variable in variables)):
                    inner = bound | dict(zip(variables, row))
                    yield from ((inner, used) for used in (self.ways(condition, inner) if condition else [()]))
            case _:
                yield from ((bound, used) for used in self.ways(clause, bound))

    def members(self, collection: Value) -> list[Value]:
        return parts(collection)

    def solve(self, clauses: tuple[Clause, ...], bound: Bindings) -> list[tuple[Bindings, Used]]:
        found: list[tuple[Bindings, Used]] = [(bound, ())]
        for clause in clauses:
            found = [(inner, used + more) for outer, used in found for inner, more in self.extend(clause, outer)]
        return found

    def ways(self, condition: Condition, bound: Bindings) -> set[Used]:
        match condition:
            case Judgment(of, places, spelling):
                # In `f(x) = g(y)`, f is written first; in `(x, g(y)) in f`, g is a call in its arguments.
                inside = len(places) if spelling == 1 else of.arity
                return {used + self.use(of, row + rest) + more for row, used in self.rows(places[:inside], bound)
                        for rest, more in self.rows(places[inside:], bound) if self.is_fact(of, row + rest)}
            case Compare(name, left, right):
                return {used for row, used in self.rows((left, right), bound) if self.compare(name, *row)}
            case InDomain(element, domain):
                return {used for value, used in self.values(element, bound) if self.in_domain(domain, value)}
            case Not(clause):
                return set() if self.is_true(clause, bound) else {()}
            case Connective():
                return self.connect(condition, bound)
            case Quantifier("exists", clauses, body):
                return {used for _, used in self.solve((*clauses, body), bound)}
        ways: set[Used] = {()}
        try:
            for inner, _ in self.at_the_end().walk(condition.clauses, bound):
                ways = {used + more for more in self.ways(condition.body, inner) for used in ways}
        except Valueless:
            return set()
        return ways

    def is_true(self, clause: Clause, bound: Bindings) -> bool:
        return bool(Meaning(self.finished, self.finished, frozenset()).solve((clause,), bound))

    def connect(self, connective: Connective, bound: Bindings) -> set[Used]:
        left, right = connective.left, connective.right
        match connective.name:
            case "and":
                return {used for _, used in self.solve((left, right), bound)}
            case "or":
                return self.ways(left, bound) | self.ways(right, bound)
            case "implies":
                return self.ways(right, bound) if self.is_true(left, bound) else {()}
        return {()} if self.is_true(left, bound) == self.is_true(right, bound) else set()
