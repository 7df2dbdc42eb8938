"""Reads what induct prints in an outline: values, facts and the right sides of equations.

Brackets count as the manual's table of operators says, so an equation means here what it means to its reader.
"""
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from interpreter import Json, Wrong, expect
from meaning import Fact, Meaning, Row
from operations import DOMAINS
from printing import LEVEL, OPERAND
from syntax import Apply, Call, Expression, Literal, Set, System, op
from values import CONSTRUCTORS, HASH, Term, Value

TOKEN = re.compile(r'"[^"\\]*"|\w+|->|\+\+|\.\.|\S')
BRACKETS = {"(": ")", "[": "]", "{": "}"}
BINARY = {name: level for name, level in LEVEL.items() if level >= OPERAND and name not in ("negate", "at")}
BLANK = Term("_")  # an open place of a fact
NO_FACTS = Meaning({}, {}, frozenset())


@dataclass
class Line:
    text: str
    mark: str | None
    under: list["Line"] = field(default_factory=list)


class Misprint(Wrong):
    """What is wrong, with the line that has it."""

    def __init__(self, line: Line, reason: object):
        super().__init__(f"{reason}, in the line\n  {line.text}")


def nested(outline: Json) -> list[Line]:
    path = [Line("", None)]
    expect(not outline["left_out"], "lines are left out despite --all")
    for each in outline["lines"]:
        expect(each["depth"] < len(path), f"`{each['text']}` is indented too far")
        path[each["depth"] + 1 :] = [Line(each["text"], each["mark"])]
        path[-2].under.append(path[-1])
    return path[0].under


def items(listing: str) -> Iterator[str]:
    """What stands between the commas outside all brackets."""
    depth = start = 0
    for token in TOKEN.finditer(listing):
        depth += (token[0] in BRACKETS) - (token[0] in BRACKETS.values())
        if token[0] == "," and not depth:
            yield listing[start : token.start()].strip()
            start = token.end()
    yield listing[start:].strip()


def agrees(row: Row, pattern: Row) -> bool:
    return all(wanted in (BLANK, value) for value, wanted in zip(row, pattern))


class Parser:
    def __init__(self, sets: dict[str, Set], written: str):
        self.sets = sets
        self.tokens: list[str] = ["", *reversed(TOKEN.findall(written))]

    def take(self, token: str) -> bool:
        if self.tokens[-1] != token:
            return False
        self.tokens.pop()
        return True

    def need(self, token: str) -> None:
        if not self.take(token):
            raise Wrong(f"`{self.tokens[-1]}` cannot be read")

    def expression(self, least: int = OPERAND) -> Expression:
        left = op("negate", self.expression(LEVEL["negate"])) if self.take("-") else self.indexed()
        while BINARY.get(name := self.tokens[-1], 0) >= least:
            self.tokens.pop()
            left = op(name, left, self.expression(BINARY[name] + (name != "^")))
        return left

    def indexed(self) -> Expression:
        tree = self.primary()
        while self.take("["):
            key = self.expression()
            tree = op("put", tree, key, self.expression()) if self.take("->") else op("at", tree, key)
            self.need("]")
        return tree

    def until(self, closing: str) -> tuple[Expression, ...]:
        found: list[Expression] = []
        while not self.take(closing):
            if found:
                self.need(",")
            key = self.expression()
            found.append(op("->", key, self.expression()) if closing == "}" and self.take("->") else key)
        return tuple(found)

    def bracketed(self, opening: str) -> Expression:
        inner = self.until(BRACKETS[opening])
        entries = [each.operands for each in inner if isinstance(each, Apply) and each.name == "->"]
        if not entries:
            return inner[0] if opening == "(" and len(inner) == 1 else Apply(opening + BRACKETS[opening], inner)
        table = op("{}")
        for entry in entries:
            table = op("put", table, *entry)
        return table

    def primary(self) -> Expression:
        token = self.tokens.pop()
        if token in BRACKETS:
            return self.bracketed(token)
        if token.isdigit() or token.startswith('"'):
            return Literal(int(token) if token.isdigit() else token[1:-1])
        if token.isidentifier() and self.take("("):
            return Call(self.sets[token], self.until(")")) if token in self.sets else Apply(token, self.until(")"))
        if token not in ("#", "_", *CONSTRUCTORS):
            raise Wrong(f"`{token}` cannot be read")
        return Literal(HASH if token == "#" else Term(token))


class Reader:
    def __init__(self, system: System):
        self.sets = {"N" if of.name == "D" else of.name: of for of in system.sets}

    def expression(self, written: str) -> Expression:
        parser = Parser(self.sets, written)
        tree = parser.expression()
        parser.need("")
        return tree

    def value(self, written: str) -> Value:
        return self.constant(self.expression(written))

    def constant(self, tree: Expression) -> Value:
        match tree:
            case Literal(value):
                return value
            case Apply(name, operands) if name in ("()", "[]", "{}", "put", "negate", *CONSTRUCTORS):
                return NO_FACTS.apply(name, tuple(map(self.constant, operands)))
        raise Wrong("a value is not worked out")

    def tree(self, written: str) -> bool | None:
        """The truth of a fact of the grammar that every file declares, or None for any other text."""
        found = re.fullmatch(r"Tree\((.*)\)", written)
        return DOMAINS["Tree"](self.value(found[1])) if found else None

    def fact(self, written: str) -> Fact:
        """A call without a value has a blank for it."""
        left, _, value = written.partition(" = ")
        tree = self.expression(left)
        if isinstance(tree, Call):
            of, row = tree.set, tuple(map(self.constant, tree.arguments))
            row += (self.value(value),) if value else (BLANK,) * of.valued
        else:
            expect("N" in self.sets and not value, "this is no fact")
            of, element = self.sets["N"], self.constant(tree)
            row = element if of.places[1:] and isinstance(element, tuple) else (element,)
        expect(len(row) == len(of.places), "a fact has the wrong number of places")
        return of, row
