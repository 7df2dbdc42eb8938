"""Claims about a system: guesses that its facts bear out, and small changes to them that the facts refute."""
from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from fractions import Fraction
from itertools import product
from math import gcd
from random import Random
from typing import Any

from expressions import Expressions, Scope
from meaning import Bindings, Meaning, Row
from operations import INEQUALITIES, NUMBERS, ON_NUMBERS, all_of, apply, compare
from printing import listed, show
from reference import Reference
from sorts import BAG, OF_KIND, ROW, TREE, WORD, Sort
from syntax import (Apply, Call, Clause, Compare, Comprehension, Condition, Connective, Expression, If, InDomain,
                    Judgment, Literal, Not, Quantifier, Set, Variable, Walk, nodes, op)
from values import HASH, List, Map, Term, Value, number, order, parts

FRACTIONS = tuple(number(Fraction(each)) for each in "-3 -3/2 -1 -1/3 0 1/2 1 4/3 2 5/2 4".split())
SAMPLES: dict[str, tuple[Value, ...]] = {
    "Nat": tuple(range(9)), "Int": tuple(range(-5, 7)), "Rat": FRACTIONS, "String": WORD.universe[:9],
    "Tree": TREE.universe, "List(Int)": ROW.universe[:9],
    "": (HASH, *FRACTIONS[1:9], "", "ab", Term("Leaf"), List(), List((1, "a")), frozenset(), frozenset([1]), (0, 1))}
DOMAINS_OF = {"int": ["Nat", "Nat", "Int", "Int", "Rat", ""], "word": ["String", "String", ""], "tree": ["Tree"],
              "row": ["List(Int)", "List(Int)", ""]}
WIDER = {"Nat": "Int", "Int": "Rat"}
ALIKE = [["<", "<=", "="], [">", ">=", "="], ["=", "!="], ["in", "not in"], ["+", "-"], ["div", "/"], ["div", "mod"],
         ["min", "max"], ["abs", "negate"], ["and", "or", "iff"], ["implies", "iff"], ["union", "inter", "minus"],
         ["forall", "exists"]]
MOST_INSTANCES = 150


class Beyond(Exception):
    """The reference cannot tell: it would take a fact that it does not know, or the language has an error here."""


@dataclass(frozen=True)
class Untyped(Meaning):
    """For values of any kind, and sets that may go on beyond their universes."""
    endless: bool = False

    def check(self, of: Set, row: Row) -> None:
        if self.endless and row[0] not in of.places[0].universe:
            raise Beyond

    def is_fact(self, of: Set, row: Row) -> bool:
        self.check(of, row)
        return super().is_fact(of, row)

    def lookup(self, of: Set, arguments: Row) -> list[Row]:
        self.check(of, arguments)
        return super().lookup(of, arguments)

    def is_true(self, clause: Clause, bound: Bindings) -> bool:
        return bool(self.solve((clause,), bound))

    def apply(self, name: str, operands: Row) -> Value:
        if name == "^" and isinstance(operands[0], (str, List)) and operands[1] in range(16):
            whole, times = operands
            return whole * times if isinstance(whole, str) else List(whole.items * times)
        if name == "^" and not (isinstance(operands[0], NUMBERS) and operands[1] in range(64)):
            raise Beyond
        if name in ON_NUMBERS and any(isinstance(each, (str, List, frozenset, Map)) for each in operands[1:]):
            raise Beyond
        # Here the reference knows only integers.
        if name in ("..", "sum") and any(isinstance(each, Fraction) for each in (*operands, *parts(operands[0]))):
            raise Beyond
        try:
            return apply(name, list(operands))
        except (ValueError, TypeError) as error:
            if name in ("++", "reverse", "chars") or (name == "size" and not isinstance(operands[0], (tuple, Map))):
                return None
            raise Beyond from error

    def compare(self, name: str, left: Value, right: Value) -> bool:
        if name in ("in", "not in") and not isinstance(right, (List, frozenset)):
            return False
        if name == "subset" and not all_of(frozenset, [left, right]):
            raise Beyond
        return compare(name, left, right)

    def members(self, collection: Value) -> list[Value]:
        if not isinstance(collection, (List, frozenset)):
            raise Beyond
        return parts(collection)

    def in_domain(self, domain: str, value: Value) -> bool:
        if domain == "List(Int)":
            return isinstance(value, List) and all_of(int, parts(value))
        if domain == "Tree" and isinstance(value, Term) and value.name in ("true", "false"):
            return False
        return isinstance(value, NUMBERS) if domain == "Rat" else super().in_domain(domain, value)


@dataclass(frozen=True)
class Claim:
    """For all values of the variables that the judgments give or the domains have, the goal holds."""
    judgments: tuple[Judgment, ...]  # their places are variables
    domains: tuple[tuple[Variable, str], ...]  # "" for every value
    goal: Condition

    @property
    def variables(self) -> list[Variable]:
        return [node for node in dict.fromkeys(nodes((self.judgments, self.domains))) if isinstance(node, Variable)]

    @property
    def ranges(self) -> tuple[Condition, ...]:
        return *(InDomain(each, domain) for each, domain in self.domains if domain), *self.judgments

    @property
    def text(self) -> str:
        if all(domain for _, domain in self.domains):
            return f"forall {listed(self.ranges)}: {show(self.goal)}"
        # A variable that stood only under `not` or a quantifier would belong to that.
        named = tuple(Compare("=", each, each) for each, domain in self.domains if not domain)
        return " and ".join(show(each) for each in self.ranges + named) + f" implies ({show(self.goal)})"


class Oracle:
    def __init__(self, reference: Reference):
        self.reference = reference
        self.meaning = Untyped(reference.facts, reference.facts, frozenset(), reference.system.endless)

    def instances(self, claim: Claim) -> list[Bindings]:
        found: list[Bindings] = [{}]
        for judgment in claim.judgments:
            places = [place for place in judgment.places if isinstance(place, Variable)]
            rows = sorted(self.reference.facts[judgment.set], key=order)
            found = [bound | dict(zip(places, row)) for bound, row in product(found, rows)
                     if all(bound.get(place, value) == value for place, value in zip(places, row))]
        for variable, domain in claim.domains:
            found = [bound | {variable: value} for bound, value in product(found, SAMPLES[domain])]
        return found if len(found) <= MOST_INSTANCES else Random(0).sample(found, MOST_INSTANCES)

    def holds_at(self, claim: Claim, bound: Bindings) -> bool | None:
        try:
            return not all(self.meaning.ways(each, bound) for each in claim.ranges) \
                or bool(self.meaning.ways(claim.goal, bound))
        except Beyond:
            return None

    def refutation(self, claim: Claim) -> Bindings | None:
        return next((bound for bound in self.instances(claim) if self.holds_at(claim, bound) is False), None)

    def holds_everywhere(self, claim: Claim) -> bool:
        """True only if the reference has seen all its instances."""
        instances = self.instances(claim)
        return not claim.domains and not self.meaning.endless and len(instances) < MOST_INSTANCES \
            and all(self.holds_at(claim, bound) for bound in instances)

    def values(self, expression: Expression, instances: list[Bindings]) -> list[Value]:
        found = []
        for bound in instances:
            try:
                found += [value for value, _ in self.meaning.values(expression, bound)]
            except Beyond:
                continue
        return found


def changes(tree: Any) -> Iterator[Any]:
    """The tree with one number, operator or order changed, or with a part in the place of a whole."""
    match tree:
        case Literal(int() | Fraction() as value):
            yield from (Literal(number(each)) for each in (value + 1, value - 1, -value) if each != value)
        case Apply(name, operands) if name in ("++", "-", "reverse", "abs"):
            yield operands[0] if len(operands) == 1 else Apply(name, operands[::-1])
        case Connective("implies" | "or", _, right):
            yield right
        case InDomain(element, "Int" | "Rat" as domain):
            yield InDomain(element, "Nat" if domain == "Int" else "Int")
    if isinstance(tree, (Apply, Compare, Connective, Quantifier)):
        yield from (replace(tree, name=name) for row in ALIKE if tree.name in row for name in row if name != tree.name)
    if isinstance(tree, tuple):
        for i, item in enumerate(tree):
            yield from ((*tree[:i], other, *tree[i + 1 :]) for other in changes(item))
    elif is_dataclass(tree) and not isinstance(tree, (type, Literal, Variable, Set)):
        for field in fields(tree):
            yield from (replace(tree, **{field.name: other}) for other in changes(getattr(tree, field.name)))


def mutations(claim: Claim, random: Random) -> list[Claim]:
    """In a random order, but a wider range comes early, since a prover is apt to overlook it."""
    changed = [replace(claim, goal=goal) for goal in changes(claim.goal)]
    random.shuffle(changed)
    for i, (variable, domain) in enumerate(claim.domains):
        wider = (*claim.domains[:i], (variable, WIDER.get(domain, "")), *claim.domains[i + 1 :])
        changed.insert(random.randrange(3), replace(claim, domains=wider))
    return [*changed[:12], replace(claim, goal=Not(claim.goal))]


def kind_of(place: Sort) -> str:
    """Here a fraction may stand wherever an integer does."""
    return "int" if place.kind == "ratio" else place.kind


class Guesses(Expressions):
    def __init__(self, random: Random, oracle: Oracle):
        super().__init__(random)
        self.oracle = oracle
        self.system = oracle.reference.system

    def ranged(self, kind: str) -> tuple[Variable, str]:
        return self.fresh(kind), self.random.choice(DOMAINS_OF.get(kind, [""]))

    def frame(self) -> Claim:
        """Variables and their ranges, with no goal yet."""
        empty = Compare("=", Literal(0), Literal(0))
        if not self.system.sets:
            kind = self.random.choice(["int"] * 4 + ["word", "row"])
            return Claim((), tuple(self.ranged(kind) for _ in range(self.random.choice([1, 1, 2]))), empty)
        of = self.random.choice(self.system.sets)
        if self.chance(0.3):
            return Claim((), (self.ranged(kind_of(of.places[0])),), empty)
        places = tuple(self.fresh(kind_of(place)) for place in of.places)
        judgments = [Judgment(of, places)]
        other = self.random.choice([each for each in self.system.sets if kind_of(each.places[0]) == places[0].kind])
        if len(other.places) > 1 and self.chance(0.3):
            judgments.append(Judgment(other, (places[0], *(self.fresh(kind_of(place)) for place in other.places[1:]))))
        return Claim(tuple(judgments), (), empty)

    def subjects(self, frame: Claim) -> list[tuple[Expression, str]]:
        """The variables, and calls with them; each with its kind."""
        given = {judgment.set for judgment in frame.judgments}
        first = frame.variables[0]
        calls = [(Call(of, (first,)), kind_of(of.places[1])) for of in self.system.sets
                 if of.valued and of.arity == 1 and kind_of(of.places[0]) == first.kind and of not in given]
        return [*((each, each.kind) for each in frame.variables), *calls]

    def quantity(self, frame: Claim, depth: int) -> Expression:
        subject, kind = self.random.choice(self.subjects(frame))
        if kind in ("word", "row") and self.chance(0.4):
            item = self.fresh("int")
            counted = Comprehension("[]", item, (Walk(item, op("chars", subject) if kind == "word" else subject),
                                                 Compare("=", item, Literal("a" if kind == "word" else 1))))
            subject = self.one_of(op("reverse", subject), op("++", subject, subject), op("^", subject, Literal(2)),
                                  counted)
        if depth == 0:
            return subject if kind == "int" else op("size", subject) if kind in ("word", "row", "bag") else Literal(1)
        one, other = self.quantity(frame, depth - 1), self.quantity(frame, self.random.randrange(depth))
        factor = Literal(self.random.choice([2, 2, 3, 4, -1, -2, -3]))
        return self.one_of(
            op("*", factor, one), op("+", one, other), op("-", one, other), op("*", one, other), op("abs", one),
            op("div", one, factor), op("mod", one, factor), op("*", factor, op("div", one, factor)),
            op("mod", one, other), op("/", one, factor), op("min", one, other), op("max", one, factor),
            op("^", one, Literal(2)), op("^", Literal(self.random.choice([2, 2, 3, -1])), self.quantity(frame, 0)),
            If(Compare("<", one, factor), other, one))

    def fitted(self, frame: Claim) -> Condition | None:
        """The tightest bound, equation or remainder that the instances allow."""
        deep = not self.system.sets
        left = self.quantity(frame, deep + self.chance(0.3))
        right = self.quantity(frame, self.chance(0.6)) if self.chance(0.6) else None
        gaps = self.oracle.values(op("-", left, right) if right else left, self.oracle.instances(frame))
        if not gaps or not all_of(NUMBERS, gaps) or left == right:
            return None
        modulus = gcd(*(gap - gaps[0] for gap in gaps)) if all_of(int, gaps) else 1
        if modulus > 1 and self.chance(0.6):
            modulus *= self.random.choice([1, 1, -1])
            return Compare("=", op("mod", op("-", left, right) if right else left, Literal(modulus)),
                           Literal(gaps[0] % modulus))
        bound = min(min(gaps), max(gaps), key=abs)
        if abs(bound) > 3:
            return None
        name = "=" if min(gaps) == max(gaps) else ">=" if bound == min(gaps) else "<="
        return Compare(name, left, Literal(bound) if not right else op("+", right, Literal(bound)) if bound else right)

    def test(self, frame: Claim) -> Condition:
        first = frame.variables[0]
        sets = [of for of in self.system.sets if len(of.places) == 1 and kind_of(of.places[0]) == first.kind]
        if sets and self.chance(0.5):
            later = [op("+", first, Literal(step)) for step in (1, 2) if first.kind == "int"]
            fact = Judgment(self.random.choice(sets), (self.one_of(first, first, *later),))
            return Not(fact) if self.chance(0.3) else fact
        if self.chance(0.4):
            return Compare("=", op("mod", self.quantity(frame, 0), Literal(2)), Literal(self.random.randrange(2)))
        return Compare(self.random.choice([*INEQUALITIES, "!="]), self.quantity(frame, self.chance(0.3)),
                       self.one_of(Literal(0), Literal(1), Literal(2), self.quantity(frame, 0)))

    def about_values(self, frame: Claim) -> Condition:
        """That something has a value, or one only, or of what kind."""
        subject, kind = self.random.choice(self.subjects(frame)[-2:])
        other, _ = self.random.choice(self.subjects(frame))
        item = self.fresh("int")
        source = op("..", Literal(0), subject) if kind == "int" else op("chars", subject) if kind == "word" else subject
        choices: list[Condition] = [
            Compare("=", subject, subject), Not(Compare("!=", subject, subject)), Compare("=", subject, other),
            InDomain(subject, self.random.choice([each for each in DOMAINS_OF.get(kind, ["Int"]) if each]))]
        if kind in ("int", "word", "row", BAG.kind):
            body = Compare(self.random.choice(["!=", "<="]), item, self.one_of(item, Literal(2), Literal(7)))
            choices.append(Quantifier("forall", (Walk(item, source),), body))
        if kind in ("word", "row"):
            choices += [Compare("=", op("reverse", op("reverse", subject)), subject),
                        Compare("=", op("reverse", subject), other),
                        Compare("=", op("reverse", op("++", subject, other)),
                                op("++", op("reverse", other), op("reverse", subject)))]
        return self.random.choice(choices)

    def goal(self, frame: Claim) -> Condition | None:
        match self.random.randrange(10):
            case 0 | 1:
                return self.about_values(frame)
            case 2 | 3:
                left, right = self.test(frame), self.test(frame)
                return None if left == right else Connective(self.random.choice(["implies", "iff", "or"]), left, right)
            case 4 if not self.system.endless and all(of.places[0].kind in OF_KIND for of in self.system.sets):
                return self.condition(Scope(tuple(frame.variables), tuple(self.system.sets)), 1)
            case 5:
                return self.test(frame)
        return self.fitted(frame)

    def claims(self, count: int) -> dict[Claim, Bindings | None]:
        """Up to `count` that seem true, and two false ones for each, with values that refute them."""
        found: dict[Claim, Bindings | None] = {}
        for _ in range(20 * count):
            frame = self.frame()
            goal = self.goal(frame)
            if not goal or not set(nodes(goal)) & set(frame.variables):
                continue
            claim = replace(frame, goal=goal)
            if not any(self.oracle.holds_at(claim, bound) for bound in self.oracle.instances(claim)) \
                    or self.oracle.refutation(claim) is not None:
                continue
            found[claim] = None
            refuted = ((each, self.oracle.refutation(each)) for each in mutations(claim, self.random))
            found.update(each for _, each in zip(range(2), (each for each in refuted if each[1] is not None)))
            if list(found.values()).count(None) == count:
                break
        return found
