"""The lines under `by R:` in a `why`: conditions that hold, then one that fails, with its own reasons under it.

Each line must be true with just the values printed beside it. Together they must be true of one instance of the rule,
so every line narrows down the *ways*: the values of the rule's variables that fit all lines so far.
"""
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from interpreter import Wrong, expect
from matching import Matcher, Piece, completions, distinct, free_variables, is_compatible, unknown
from meaning import Bindings, Fact, Valueless
from quoting import Shown, pieces, quotations, quoted, shown
from reading import Line, Misprint, Reader
from reference import Reference
from syntax import (Apply, Call, Compare, Comprehension, Condition, Connective, Expression, If, InDomain, Judgment,
                    Literal, Not, Quantifier, Rule, Variable)
from values import Value

Ways = list[Bindings]
BESIDE = r"(?: for (.*?))?(?: at (.*))?"
NOTHING_FITS = re.compile(r"(?:nothing of this form is in|no split of the sequence starts with a fitting member of)"
                          r" (\w+)")


@contextmanager
def at(line: Line) -> Iterator[None]:
    try:
        yield
    except Misprint:
        raise
    except Wrong as wrong:
        raise Misprint(line, wrong) from None


def some(ways: Ways, reason: str) -> Ways:
    expect(ways, reason)
    return distinct(ways)


def narrowed(ways: Ways, values: Bindings) -> Ways:
    return some([way | values for way in ways if is_compatible(way, values)],
                "these values do not fit the conclusion and the lines above")


def alternatives(condition: Condition) -> list[Condition]:
    if isinstance(condition, Connective) and condition.name == "or":
        return alternatives(condition.left) + alternatives(condition.right)
    return [condition]


def as_judgments(piece: Piece) -> list[Piece]:
    """`f(x) = w` is a judgment, whichever way the generator came to write it."""
    if not isinstance(piece, Compare) or piece.name != "=":
        return [piece]
    sides = (piece.left, piece.right), (piece.right, piece.left)
    return [Judgment(call.set, (*call.arguments, value)) for call, value in sides if isinstance(call, Call)]


@dataclass(frozen=True)
class Attempt:
    reference: Reference
    reader: Reader
    matcher: Matcher
    rule: Rule
    scope: tuple[Any, ...]  # what the lines may quote
    verdict: Callable[[Line, str], Fact]  # judges a verdict and the lines under it, and gives the fact that fails
    failed: list[Piece]  # what the ✗ lines at this depth have quoted

    def quoted(self, written: str, kind: Any) -> Any:
        return quoted(self.scope, written, kind)

    def is_true(self, piece: Piece, bound: Bindings) -> bool:
        """For some values of the unknown variables. An expression counts as true if it has a value."""
        match piece:
            case Literal() | Variable() | Apply() | Call() | If() | Comprehension():
                return any(self.matcher.values(piece, inner) for inner in completions(piece, bound))
            case Compare("=", Variable() as new, value) if new not in bound and new not in free_variables(value):
                return self.is_true(value, bound)
        return any(self.matcher.meaning.solve((piece,), inner) for inner in completions(piece, bound))

    def beside(self, piece: Piece, listing: str | None, ways: Ways) -> tuple[Shown, Ways]:
        values = shown(self.reader, (piece,), listing)
        for expression, value in values.taken:
            expect(self.matcher.fit(expression, value, values.variables), "a call does not have this value")
        return values, narrowed(ways, values.variables)

    def stated(self, fact: Fact, ways: Ways, among: list[Piece]) -> Ways:
        """The ways in which a judgment or a call among the pieces asks for the fact."""
        of, row = fact
        patterns = [each.places if isinstance(each, Judgment) else each.arguments for each in among
                    if isinstance(each, (Judgment, Call)) and each.set is of]
        return some([way for places in patterns for way in self.matcher.fit_row(places, row, ways)],
                    "the rule does not ask for this fact here")

    def judge_holds(self, line: Line, ways: Ways) -> Ways:
        expect(not line.under, "lines stand under one that holds")
        written, _, listing = line.text.partition(" for ")
        if (truth := self.reader.tree(line.text)) is not None:
            expect(truth, "this is false")
            return ways
        if not listing and not any(isinstance(each, (Compare, InDomain, Connective, Not, Quantifier))
                                   for each in quotations(self.scope).get(written.replace(" ", ""), [])):
            of, row = fact = self.reader.fact(written)
            expect(row in self.reference.facts[of], "this is false")
            return self.stated(fact, ways, list(pieces(self.scope)))
        condition = self.quoted(written, Condition)
        values, ways = self.beside(condition, listing, ways)
        expect(any(self.is_true(each, values.variables) for each in values.variants(condition)), "this is false")
        return ways

    def judge_piece(self, line: Line, piece: Piece, listing: str | None, turn: str | None, ways: Ways) -> Ways:
        """A condition that fails, or an expression without a value."""
        self.failed.append(piece)
        values, ways = self.beside(piece, listing, ways)
        expect(not all(self.is_true(each, values.variables) for each in values.variants(piece)), "it does not fail")
        if isinstance(piece, Apply) and isinstance(piece.operands[0], Comprehension):  # as in `max({...})`
            piece = piece.operands[0]
        inner = narrowed(ways, self.turn(piece, values.variables, turn)) if turn else ways
        self.judge_inside(line, piece, values.variables, inner)
        return ways

    def judge_mismatch(self, line: Line, pattern: Expression, value: Value, listing: str | None, ways: Ways) -> Ways:
        self.failed.append(pattern)
        values, ways = self.beside(pattern, listing, ways)
        ways = some([way for way in ways for each in values.variants(pattern) if not any(
            value in self.matcher.values(each, inner) for inner in completions(each, way))], "it matches")
        self.judge_inside(line, pattern, values.variables, ways)
        return ways

    def turn(self, loop: Piece, bound: Bindings, listing: str) -> Bindings:
        if not isinstance(loop, (Quantifier, Comprehension)):
            raise Wrong("this has no turns")
        values = shown(self.reader, (loop,), listing).variables
        try:
            found = any(is_compatible(inner, values) for outer in completions(loop, bound)
                        for inner, _ in self.matcher.meaning.walk(loop.clauses, outer))
        except Valueless:
            found = False
        expect(found, "there is no such turn")
        return values

    def judge_inside(self, line: Line, piece: Piece, bound: Bindings, ways: Ways) -> None:
        scope: tuple[Any, ...] = (piece,)
        if isinstance(piece, If) and not unknown(piece.test, bound):
            scope = (piece.then if self.is_true(piece.test, bound) else piece.otherwise,)
        inner = replace(self, scope=scope, failed=[])
        if isinstance(piece, Not):
            for each in line.under:
                with at(each):
                    expect(each.mark == "holds", "what a `not` denies must hold")
                    ways = inner.judge_holds(each, ways)
            return
        expect(not line.under or isinstance(piece, (Connective, Quantifier, If, Comprehension)), "it has no parts")
        inner.judge_blocks(line.under, ways)
        if isinstance(piece, Connective) and piece.name == "or":
            for branch in alternatives(piece):
                expect(set(pieces((branch,))).intersection(inner.failed), "one side of the `or` is left out")

    def judge_judgment(self, line: Line, ways: Ways) -> Ways:
        written, _, said = line.text.rpartition(": ")
        among = quotations(self.scope).get(written.replace(" ", ""), []) if written else list(pieces(self.scope))
        expect(among, f"`{written}` does not stand at this place of the rule")
        expect(written or self.reference.system.grammar, "the line is not recognised")
        self.failed.extend(among)
        among = [reading for each in among for reading in as_judgments(each)]
        if found := NOTHING_FITS.fullmatch(said):
            expect(not line.under, "lines stand under it")
            asked = [each for each in among if isinstance(each, (Judgment, Call)) and each.set.name == found[1]]
            return some([way for way in ways if not all(self.is_true(each, way) for each in asked)], "something is")
        return self.stated(self.verdict(line, said), ways, among)

    def judge_fails(self, line: Line, ways: Ways) -> Ways:
        if found := re.fullmatch(r"it concludes (.*)", line.text):
            fact = self.reader.fact(found[1])
            expect(any(each.rule == self.rule.name for each in self.reference.instances.get(fact, ())), "it does not")
            return self.stated(fact, ways, [self.rule.conclusion])
        if found := re.fullmatch(r"(.*) is more than (.*) for the least values that the rule allows", line.text):
            total, most = self.quoted(found[1], Expression), self.reader.value(found[2])
            expect(all(value > most for bound in self.reference.solutions(self.rule)
                       for inner in completions(total, bound) for value in self.matcher.values(total, inner)),
                   "it can be less")
            self.failed.append(total)
            return ways
        if found := re.fullmatch(f"(.*) fails{BESIDE}", line.text):
            return self.judge_piece(line, self.quoted(found[1], Condition), found[2], found[3], ways)
        found = re.fullmatch(f"(.*) has no value{BESIDE}", line.text)
        if found and found[1].replace(" ", "") in quotations(self.scope) and not self.reference.system.grammar:
            return self.judge_piece(line, self.quoted(found[1], Expression), found[2], found[3], ways)
        if found := re.fullmatch(f"(.*) cannot be walked{BESIDE}", line.text):
            walk = self.quoted(found[1], Compare)
            values, ways = self.beside(walk, found[2], ways)
            expect(not self.is_true(walk.right, values.variables), "it can be walked")
            return ways
        found = re.fullmatch(r"(.*) is (.*), which does not match", line.text)
        if found and found[1].replace(" ", "") in quotations(self.scope):
            expression, value = self.quoted(found[1], Expression), self.reader.value(found[2])
            self.failed.append(expression)
            return some(self.matcher.fit_row((expression,), (value,), ways), "it has another value")
        if found := re.fullmatch(r"(.*) does not match (.*?)(?: for (.*))?", line.text):
            pattern, value = self.quoted(found[1], Expression), self.reader.value(found[2])
            return self.judge_mismatch(line, pattern, value, found[3], ways)
        return self.judge_judgment(line, ways)

    def is_restated(self, line: Line) -> bool:
        """The fact that is followed is named again if other lines came after it."""
        return line.mark == "fails" and ": " not in line.text and bool(line.under) and line.under[0].mark is None \
            and not line.under[0].text.startswith("with ") and not self.reference.system.grammar

    def judge_blocks(self, lines: list[Line], start: Ways) -> list[Ways]:
        """Each block ends in a ✗ line. Gives the ways that each explains."""
        explained: list[Ways] = []
        ways, unfinished = start, None
        for line in lines:
            with at(line):
                if self.is_restated(line):
                    self.verdict(line, line.text)
                elif line.mark == "holds":
                    ways, unfinished = self.judge_holds(line, ways), line
                elif line.mark == "fails":
                    explained.append(self.judge_fails(line, ways))
                    ways, unfinished = start, None
                elif (found := re.fullmatch(r"with (.*):", line.text)) and line.under:
                    values = shown(self.reader, (self.rule,), found[1]).variables
                    explained += self.judge_blocks(line.under, narrowed(ways, values))
                else:
                    raise Wrong("the line is not recognised")
        if unfinished:
            raise Misprint(unfinished, "nothing fails after it")
        return explained
