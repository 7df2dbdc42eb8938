"""Random well-typed expressions, patterns and conditions."""
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from operations import INEQUALITIES
from sorts import BIT, NUMBER, OF_KIND, SMALL, Sort
from syntax import (Apply, Call, Clause, Compare, Comprehension, Condition, Connective, Expression, If, InDomain,
                    Judgment, Let, Literal, Not, Quantifier, Set, Try, Variable, Walk, nodes, op, sets_in)
from values import List, Value, order

# Each is an operator and the kinds of its operands. A "digit" is a literal from 0 to 2, and a "small" is mostly one.
OPERATORS = {
    "int": ["+ int int", "+ int digit", "- int int", "- int digit", "* int int", "* digit int", "div int int",
            "mod int int", "xor int int", "negate int", "abs int", "^ int digit", "min int int", "max int int int",
            "mex bag", "mex bag", "min bag", "max bag", "max row", "sum row", "nimsum row", "size bag", "size word",
            "size row", "at row small", "at table small"],
    "word": ["++ word word", "++ word word", "reverse word", "min word word", "max word word", "str int"],
    "row": ["++ row row", "[] small", "[] small small", "reverse row", "sort row", "list bag", "put row small small"],
    "bag": ["union bag bag", "inter bag bag", "minus bag bag", "{} small", "{} int int", ".. small small", "set row",
            "keys table"],
    "tree": ["Un tree", "Bin tree tree", "max tree tree"],
    "pair": ["() small small", "min pair pair"],
    "table": ["put table small small"],
}


@dataclass(frozen=True)
class Scope:
    variables: tuple[Variable, ...] = ()
    lower: tuple[Set, ...] = ()  # finished before this rule's set
    recursive: tuple[Set, ...] = ()
    # If there are any, a recursive fact's first argument is one of these: the conclusion's, or less.
    no_larger: tuple[Expression, ...] = ()
    smaller: tuple[Expression, ...] = ()
    endless: bool = False  # so is a lower fact's
    sees_finished: bool = False

    def plus(self, *variables: Variable) -> "Scope":
        return replace(self, variables=self.variables + variables)

    def finished(self) -> "Scope":
        return replace(self, sees_finished=True)

    def first_arguments(self, of: Set) -> tuple[Expression, ...] | None:
        """None if any will do."""
        if of in self.recursive and self.sees_finished:
            return self.smaller
        if self.endless or (of in self.recursive and self.no_larger):
            return self.no_larger + self.smaller * 2
        return None

    def sets(self) -> list[Set]:
        return [of for of in self.lower + self.recursive * 2 if self.first_arguments(of) != ()]


def captures(clause: Clause, scope: Scope) -> bool:
    """In a quantifier's range, an outer variable left of `in` would become the quantifier's own."""
    return isinstance(clause, Compare) and clause.name == "in" and clause.left in scope.variables


class Expressions:
    def __init__(self, random: Random):
        self.random = random
        self.numbers: Iterator[int] = count(1)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def one_of(self, *choices: Expression) -> Expression:
        return self.random.choice(choices)

    def fresh(self, kind: str, domain: tuple[Value, ...] = ()) -> Variable:
        return Variable(f"{dict(int='n', bag='S', table='m').get(kind, kind[0])}{next(self.numbers)}", kind, domain)

    def literal(self, sort: Sort) -> Literal:
        """Small values come more often, since they lead to more facts."""
        return Literal(min(self.random.choices(sort.universe, k=2), key=order))

    def leaf(self, sort: Sort, scope: Scope) -> Expression:
        known = [variable for variable in scope.variables if variable.kind == sort.kind]
        return self.random.choice(known) if known and self.chance(0.8) else self.literal(sort)

    def operand(self, kind: str, scope: Scope, depth: int) -> Expression:
        if kind == "digit":
            return Literal(self.random.randrange(3))
        if kind == "small":
            return self.leaf(SMALL, scope)
        return self.expression(OF_KIND[kind], scope, depth)

    def expression(self, sort: Sort, scope: Scope, depth: int) -> Expression:
        if depth <= 0 or self.chance(0.25):
            return self.leaf(sort, scope)
        functions = [of for of in scope.sets() if of.valued and of.places[-1].kind == sort.kind]
        if functions and self.chance(0.4):
            of = self.random.choice(functions)
            return Call(of, self.places(of, scope, depth - 1)[:-1])
        if self.chance(0.1):
            return If(self.condition(scope.finished(), depth - 1), *(self.expression(sort, scope, depth - 1)
                                                                     for _ in range(2)))
        if sort.kind in ("bag", "row") and self.chance(0.45):
            return self.comprehension("{}" if sort.kind == "bag" else "[]", scope, depth)
        name, *kinds = self.random.choice(OPERATORS[sort.kind]).split()
        return Apply(name, tuple(self.operand(kind, scope, depth - 1) for kind in kinds))

    def places(self, of: Set, scope: Scope, depth: int) -> tuple[Expression, ...]:
        places = tuple(self.expression(sort, scope, depth if self.chance(0.5) else 0) for sort in of.places)
        first = scope.first_arguments(of)
        return (self.random.choice(first), *places[1:]) if first else places

    def judgment(self, of: Set, places: tuple[Expression, ...]) -> Judgment:
        spellings = [0, 1, 2, 2] if of.name == "D" else [0, 0, 0, 0, 1]
        return Judgment(of, places, self.random.choice(spellings))

    def generator(self, scope: Scope, depth: int) -> tuple[Clause, Scope]:
        """A clause that gives one or more new variables a few values each."""
        bounds = [bound for bound in scope.no_larger if isinstance(bound, Variable) and bound.kind == "int"]
        if bounds and self.chance(0.6):
            bound, below = self.random.choice(bounds), self.fresh("int")
            start = self.one_of(Literal(0), op("max", Literal(0), op("-", bound, Literal(2))))
            inner = replace(scope.plus(below), smaller=(below, below, *scope.smaller))
            return Walk(below, op("..", start, op("-", bound, Literal(1)))), inner
        sets = [of for of in scope.sets() if scope.first_arguments(of) is None or len(of.places) > 1]
        if sets and self.chance(0.4):
            return self.open_judgment(self.random.choice(sets), scope, patterns=False)
        variable = self.fresh("int")
        collection = self.expression(OF_KIND[self.random.choice(["bag", "bag", "row"])], scope, depth)
        return Walk(variable, collection), scope.plus(variable)

    def open_judgment(self, of: Set, scope: Scope, patterns: bool) -> tuple[Try, Scope]:
        places = list(self.places(of, scope, 0))
        free = range(scope.first_arguments(of) is not None, len(places))
        for index in [index for index in free if self.chance(0.7)] or free[-1:]:
            sort = of.places[index]
            shaped = patterns and self.chance(0.3)
            places[index] = self.pattern(sort, scope) if shaped else self.fresh(sort.kind, sort.universe)
        new = self.new_variables(tuple(places), scope)
        return Try(new, self.judgment(of, tuple(places))), scope.plus(*new)

    def new_variables(self, tree: object, scope: Scope) -> tuple[Variable, ...]:
        return tuple(dict.fromkeys(n for n in nodes(tree) if isinstance(n, Variable) and n not in scope.variables))

    def turns(self, scope: Scope, depth: int) -> tuple[tuple[Clause, ...], Scope]:
        """Only the first collection may lack a value, and no test can run before it, or their order would decide."""
        first, inner = self.generator(scope, depth - 1)
        clauses, variable = [first], inner.variables[-1]
        if self.chance(0.2):
            second = self.fresh("int")
            clauses.append(Walk(second, Literal(self.random.choice([frozenset([0, 2]), List((1, 0, 1))]))))
            inner = inner.plus(second)
        if self.chance(0.4):
            test = self.condition(inner if self.chance(0.3) else replace(inner, recursive=()), depth - 1)
            clauses += [each for each in conjuncts(test) if variable in nodes(each) and not captures(each, scope)]
        return tuple(clauses), inner

    def comprehension(self, brackets: str, scope: Scope, depth: int) -> Comprehension:
        clauses, inner = self.turns(scope.finished(), depth)
        return Comprehension(brackets, self.expression(NUMBER, inner, depth), clauses)

    def comparison(self, scope: Scope, depth: int) -> Condition:
        kind = self.random.choice([variable.kind for variable in scope.variables] + ["int"])
        left, right = (self.expression(OF_KIND[kind], scope, depth) for _ in range(2))
        if kind == "int" and self.chance(0.3):
            return Compare(self.random.choice(["in", "not in"]), left, self.operand("bag", scope, depth))
        if self.chance(0.06):
            domain = self.random.choice(["Int", "Nat", "String", "Tree"])
            if domain == "Tree" and sets_in(left) & set(scope.recursive) and not scope.sees_finished:
                domain = "Int"  # the call could not stand under `not`
            # Outside `not`, a grammar may be taken for a generator, and section 5 then allows an unknown.
            return Not(InDomain(left, domain)) if domain == "Tree" else InDomain(left, domain)
        names = {"int": list(INEQUALITIES), "bag": ["subset"]}.get(kind, [])
        return Compare(self.random.choice(names + ["=", "!=", "!="]), left, right)

    def quantifier(self, name: str, scope: Scope, depth: int) -> Quantifier:
        if name == "exists":
            first, inner = self.generator(scope, depth - 1)
            return Quantifier(name, (first,), self.condition(inner, depth - 1))
        clauses, inner = self.turns(replace(scope.finished(), recursive=()), depth)
        inner = replace(inner, sees_finished=scope.sees_finished, recursive=scope.recursive)
        return Quantifier(name, clauses, self.condition(inner, depth - 1))

    def condition(self, scope: Scope, depth: int) -> Condition:
        if depth <= 0 or self.chance(0.35):
            if scope.sets() and self.chance(0.6):
                of = self.random.choice(scope.sets())
                return self.judgment(of, self.places(of, scope, min(depth + 1, 1)))
            return self.comparison(scope, depth + 1 if self.chance(0.6) else depth)
        name = self.random.choice(["not", "not", "not", "or", "or", "and", "implies", "iff", "forall", "forall",
                                   "exists"])
        if name == "not":
            return self.negation(scope.finished(), depth)
        if name in ("forall", "exists"):
            return self.quantifier(name, scope, depth)
        left = self.condition(scope.finished() if name in ("implies", "iff") else scope, depth - 1)
        return Connective(name, left, self.condition(scope.finished() if name == "iff" else scope, depth - 1))

    def negation(self, scope: Scope, depth: int) -> Not:
        if scope.sets() and self.chance(0.3):
            return Not(self.open_judgment(self.random.choice(scope.sets()), scope, patterns=True)[0])
        return Not(self.condition(scope, depth - 1))

    def pattern(self, sort: Sort, scope: Scope) -> Expression:
        """An expression with new variables, which any value of the sort fixes to within their domains."""
        if sort.kind == "int":
            return self.number_pattern(sort, scope)
        one, other = (self.fresh(sort.kind, sort.universe) for _ in range(2))
        small, tiny = self.fresh("int", SMALL.universe), self.fresh("int", SMALL.universe)
        known = self.leaf(sort, scope)
        if sort.kind in ("word", "row"):
            first, last = self.letter(sort, small), self.letter(sort, tiny)
            rows: list[list[Expression]] = [[first, one], [one, last], [one, other], [first, one, last], [one, one],
                                            [one, first, other], [known, one], [one, known], [first, one, last, other]]
            return joined(self.random.choice(rows))
        shapes: dict[str, list[Expression]] = {
            "bag": [op("union", one, op("{}", small)), op("union", one, op("{}", self.leaf(SMALL, scope))),
                    op("union", op("{}", small), one), op("union", one, op("{}", small, tiny)),
                    op("union", known, one)],
            "tree": [op("Un", one), op("Bin", one, other), op("Bin", one, one), op("Bin", known, one)],
            "pair": [op("()", small, tiny), op("()", small, small), op("()", self.leaf(SMALL, scope), small)],
            "table": [one],
        }
        return self.random.choice(shapes[sort.kind])

    def letter(self, sort: Sort, unknown: Variable) -> Expression:
        if sort.kind == "word":
            return Literal(self.random.choice("ab"))
        return op("[]", self.one_of(self.literal(BIT), unknown))

    def number_pattern(self, sort: Sort, scope: Scope) -> Expression:
        unknown = self.fresh("int", tuple(range(-8, 12)))
        known = [each for each in scope.variables if each.kind == "int" and each.domain == NUMBER.universe]
        step = self.one_of(Literal(1), Literal(2), *known[:1]) if sort is NUMBER else Literal(1)
        if step in known:
            return self.random.choice([op("+", unknown, step), op("-", step, unknown)])
        return self.random.choice([op("+", unknown, step), op("+", step, unknown), op("-", unknown, step),
                                   op("-", step, unknown), op("*", Literal(2), unknown), op("*", unknown, Literal(-2)),
                                   op("+", op("*", Literal(2), unknown), step), op("negate", unknown),
                                   op("xor", unknown, step), op("div", unknown, Literal(2))])

    def binder(self, scope: Scope) -> tuple[Clause, Scope]:
        """Like a generator, but for a rule's own conditions, where order and repeats do not matter."""
        if scope.sets() and self.chance(0.7):
            return self.open_judgment(self.random.choice(scope.sets()), scope, patterns=True)
        sort = OF_KIND[self.random.choice([variable.kind for variable in scope.variables] + ["int"])]
        match self.random.randrange(6):
            case 0:
                variable = self.fresh(sort.kind)
                return Let(variable, self.expression(sort, scope, 2)), scope.plus(variable)
            case 1:
                variable = self.fresh(sort.kind, sort.universe)
                left, right = (Compare("=", variable, self.literal(sort)) for _ in range(2))
                return Try((variable,), Connective("or", left, right)), scope.plus(variable)
            case 2 | 3:
                return self.equation(sort, scope)
            case 4:
                return self.hemmed_in(sort, scope)
        return self.generator(scope, 1)

    def hemmed_in(self, sort: Sort, scope: Scope) -> tuple[Try, Scope]:
        """A variable that comparisons leave only a few values."""
        sort = sort if sort.kind == "bag" else NUMBER
        variable = self.fresh(sort.kind, sort.universe)
        limit = self.one_of(self.literal(sort), *(each for each in scope.variables if each.domain == sort.universe))
        if sort.kind == "bag":
            return Try((variable,), Compare("subset", variable, limit)), scope.plus(variable)
        upper = self.random.choice([Compare("<", variable, limit), Compare(">=", limit, variable)])
        if self.chance(0.3):
            # The known factor may be 0, and then only the range fixes the other.
            product = Compare("=", op("*", variable, self.leaf(SMALL, scope)), limit)
            both = Connective("and", product, Compare("in", variable, Literal(frozenset(sort.universe), sort.written)))
            return Try((variable,), both), scope.plus(variable)
        return Try((variable,), Connective("and", upper, InDomain(variable, "Nat"))), scope.plus(variable)

    def equation(self, sort: Sort, scope: Scope) -> tuple[Try, Scope]:
        """A pattern that is matched against a known value."""
        within = [each for each in scope.variables if each.domain == sort.universe]
        sides: list[Expression] = [self.pattern(sort, scope), self.one_of(*within) if within else self.literal(sort)]
        new = self.new_variables(sides[0], scope)
        self.random.shuffle(sides)
        return Try(new, Compare("=", *sides)), scope.plus(*new)


def conjuncts(condition: Condition) -> list[Condition]:
    if isinstance(condition, Connective) and condition.name == "and":
        return conjuncts(condition.left) + conjuncts(condition.right)
    return [condition]


def joined(row: list[Expression]) -> Expression:
    return row[0] if len(row) == 1 else op("++", joined(row[:-1]), row[-1])
