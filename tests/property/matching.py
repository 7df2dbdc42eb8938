"""Pieces of a rule when only some of their variables are known, as in an explanation that stops halfway."""
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import lru_cache
from itertools import combinations, product
from typing import Any

from meaning import Bindings, Meaning, Row
from operations import apply
from reading import BLANK
from sorts import OF_KIND
from syntax import Apply, Clause, Compare, Expression, Let, Literal, Set, Try, Variable, Walk, nodes
from values import CONSTRUCTORS, List, Term, Value, parts

Piece = Expression | Clause


def plain(piece: Piece) -> Piece:
    """As it is written, with its new variables free."""
    match piece:
        case Walk(variable, collection):
            return Compare("in", variable, collection)
        case Let(variable, value):
            return Compare("=", variable, value)
        case Try(_, condition) if condition:
            return condition
    return piece


@lru_cache(maxsize=1 << 12)
def free_variables(tree: Piece | tuple[Expression, ...]) -> tuple[Variable, ...]:
    every = list(nodes(tree))
    own = {node.variable for node in every if isinstance(node, (Walk, Let))}
    own.update(*(node.variables for node in every if isinstance(node, Try)))
    return tuple(dict.fromkeys(node for node in every if isinstance(node, Variable) and node not in own))


def unknown(tree: Piece | tuple[Expression, ...], bound: Bindings) -> list[Variable]:
    return [variable for variable in free_variables(tree) if variable not in bound]


def completions(tree: Piece | tuple[Expression, ...], bound: Bindings) -> Iterator[Bindings]:
    """With values for the unknown variables, from their domains or else from the universes of their kinds."""
    variables = unknown(tree, bound)
    for row in product(*(variable.domain or OF_KIND[variable.kind].universe for variable in variables)):
        yield bound | dict(zip(variables, row))


def is_compatible(one: Bindings, other: Bindings) -> bool:
    return all(other.get(variable, value) == value for variable, value in one.items())


def children(tree: Any) -> Iterator[Any]:
    if isinstance(tree, (Literal, Variable)):
        return
    for item in tree if isinstance(tree, tuple) else (getattr(tree, field.name) for field in fields(tree)):
        if isinstance(item, tuple):
            yield from children(item)
        elif is_dataclass(item) and not isinstance(item, Set):
            yield item


def subsets(whole: frozenset[Value]) -> list[frozenset[Value]]:
    return [frozenset(each) for size in range(len(whole) + 1) for each in combinations(parts(whole), size)]


def taken_apart(name: str, count: int, value: Value) -> list[Row] | None:
    """All operands that give the value, or None if the operation is not one that builds."""
    match name, value:
        case "++", str():
            return [(value[:i], value[i:]) for i in range(len(value) + 1)]
        case "++", List(row):
            return [(List(row[:i]), List(row[i:])) for i in range(len(row) + 1)]
        case "union", frozenset():
            return [pair for pair in product(subsets(value), repeat=2) if pair[0] | pair[1] == value]
        case "{}", frozenset():
            return [row for row in product(parts(value), repeat=count) if set(row) == value]
        case ("()", tuple()) | ("[]", List()):
            return [tuple(parts(value))] * (len(parts(value)) == count)
        case _, Term() if name in CONSTRUCTORS:
            return [value.items] * (value.name == name)
        case "negate", int():
            return [(-value,)]
    return [] if name in ("++", "union", "{}", "()", "[]", "negate", *CONSTRUCTORS) else None


def partners(known: int, value: int) -> set[int]:
    """Among these are all that give the value with the known operand."""
    dividends = range(known * value - abs(known), known * value + abs(known))
    return {value - known, value + known, known - value, value ^ known, value // (known or 1), *dividends}


class Matcher:
    def __init__(self, meaning: Meaning):
        self.meaning = meaning

    def values(self, expression: Expression, bound: Bindings) -> set[Value]:
        return {value for value, _ in self.meaning.values(expression, bound)}

    def solved(self, pattern: Apply, value: Value, bound: Bindings) -> list[Row] | None:
        """The operands of arithmetic with one unknown, or None if they cannot be listed."""
        known = [i for i, operand in enumerate(pattern.operands) if not unknown(operand, bound)]
        if pattern.name not in ("+", "-", "*", "xor", "div") or not known or (pattern.name, known) == ("div", [0]):
            return None
        others = [each for each in self.values(pattern.operands[known[0]], bound) if isinstance(each, int)]
        if pattern.name == "*" and value == 0 and 0 in others:
            return None
        rows = [(k, n) if known == [0] else (n, k) for k in others if isinstance(value, int)
                for n in partners(k, value)]
        return [row for row in rows if apply(pattern.name, list(row)) == value]

    def fit(self, pattern: Expression, value: Value, bound: Bindings) -> list[Bindings]:
        """Every way in which the pattern may have the value. What cannot be solved for stays unknown."""
        if value == BLANK:
            return [bound]
        if not unknown(pattern, bound):
            return [bound] * (value in self.values(pattern, bound))
        if isinstance(pattern, Variable):
            return [bound | {pattern: value}]
        if not isinstance(pattern, Apply):
            return [bound]
        rows = taken_apart(pattern.name, len(pattern.operands), value)
        rows = self.solved(pattern, value, bound) if rows is None else rows
        if rows is None:
            return [bound]
        return [inner for row in rows for inner in self.fit_row(pattern.operands, row, [bound])]

    def fit_row(self, patterns: tuple[Expression, ...], row: Row, ways: list[Bindings]) -> list[Bindings]:
        # A later place may fix what an earlier one needs.
        for pattern, value in list(zip(patterns, row)) * min(2, len(patterns)):
            ways = [inner for bound in ways for inner in self.fit(pattern, value, bound)]
        return distinct(ways)


def distinct(ways: list[Bindings]) -> list[Bindings]:
    return list({frozenset(way.items()): way for way in ways}.values())
