"""Every line of a `why`: its verdicts, and that each rule is accounted for in each way that its conclusion matches."""
import re

from attempts import Attempt, Ways, at, narrowed, some
from interpreter import Json, Wrong, expect, results
from matching import Matcher, completions, is_compatible, unknown
from meaning import Fact, Meaning, Row
from quoting import shown
from reading import BLANK, Line, Reader, agrees, items, nested
from reference import Reference
from syntax import Apply, Literal, Rule, Variable, nodes
from values import CONSTRUCTORS, order, text

MOST_VALUES = 10
OTHER_VALUES = re.compile(r"(.*?) (is|has the values) (.*?)( and more)?, (?:not (.*)|which does not match)")
# What every conclusion is matched through. The generator's backward rules use more.
MATCHED = ("()", "[]", "++", *CONSTRUCTORS)


def is_pattern(rule: Rule) -> bool:
    """Whether the conclusion's arguments are matched, and not computed from the premises."""
    return rule.backward or all(
        node.name in MATCHED if isinstance(node, Apply) else isinstance(node, (Variable, Literal))
        for node in nodes(rule.conclusion.places[: rule.conclusion.set.arity]))


class Why:
    def __init__(self, reference: Reference):
        self.reference = reference
        self.reader = Reader(reference.system)
        self.matcher = Matcher(Meaning(reference.facts, reference.facts, frozenset()))
        self.followed: list[tuple[object, Row]] = []

    def judge_values(self, found: re.Match[str]) -> Fact:
        of, row = self.reader.fact(found[1])
        listed = list(map(self.reader.value, items(found[3])))
        values = sorted((each[-1] for each in self.reference.facts[of] if each[:-1] == row[:-1]), key=order)
        expect(of.valued and listed == values[:MOST_VALUES] and bool(found[4]) == (len(values) > MOST_VALUES)
               and (found[2] == "is") == (len(values) == 1), f"the values are {', '.join(map(text, values))}")
        wanted = self.reader.value(found[5]) if found[5] else BLANK
        expect(wanted not in values, "it has that value too")
        return of, (*row[:-1], wanted)

    def judge_verdict(self, line: Line, said: str) -> Fact:
        """Gives the fact that it denies."""
        if found := re.fullmatch(r"(.*) (has no value|is not derivable|is not in D)", said):
            of, row = fact = self.reader.fact(found[1])
            expect((found[2] == "has no value") == (of.valued and row[-1] == BLANK), "these words do not fit the set")
            expect(not any(agrees(each, row) for each in self.reference.facts[of]), "this is false")
        elif found := OTHER_VALUES.fullmatch(said):
            fact = self.judge_values(found)
        else:
            raise Wrong("the line is not recognised")
        if line.under:
            self.judge_reasons(line.under, fact)
        return fact

    def is_settled(self, line: Line, fact: Fact) -> bool:
        """Whether the line gives a reason that needs no look at the rules."""
        of, row = fact
        if found := re.fullmatch(r"the rules conclude nothing below (-?\d+)(?: in argument (\d+))?", line.text):
            least, place = int(found[1]), int(found[2] or 1) - 1
            expect(isinstance(row[place], int) and row[place] < least, "the fact is not below that")
            expect(all(not isinstance(each[place], int) or each[place] >= least for each in self.reference.facts[of]),
                   "they do")
            return True
        if line.text == "this is asked above already: the rules go round in a circle":
            expect((of, row[: of.arity]) in self.followed, "it is not asked above")
            return True
        return False

    def required(self, rule: Rule, arguments: Row) -> Ways:
        """The ways in which the conclusion matches, but for splits of a sum that a lower bound may rule out."""
        patterns = rule.conclusion.places[: len(arguments)]
        if BLANK in arguments or not is_pattern(rule):
            return []
        return [inner for way in self.matcher.fit_row(patterns, arguments, [{}]) for inner in completions(patterns, way)
                if self.matcher.fit_row(patterns, arguments, [inner])
                and all(any(bound[variable] <= inner[variable] for bound in self.reference.solutions(rule))
                        for variable in unknown(patterns, way))]

    def judge_way(self, line: Line, rule: Rule, listing: str | None, arguments: Row) -> Ways:
        places = rule.conclusion.places if is_pattern(rule) else tuple(
            place if isinstance(place, Variable) else Literal(value)
            for place, value in zip(rule.conclusion.places, arguments))
        ways = some(self.matcher.fit_row(places, arguments, [{}]), "the conclusion does not match")
        ways = narrowed(ways, shown(self.reader, (rule,), listing).variables)
        attempt = Attempt(self.reference, self.reader, self.matcher, rule, (rule,), self.judge_verdict, [])
        explained = attempt.judge_blocks(line.under, ways)
        expect(len(explained) == 1, "not just one line fails under it")
        return some(self.matcher.fit_row(places, arguments, explained[0]), "its values do not fit the conclusion")

    def mismatched(self, line: Line, rules: list[str], tried: set[str]) -> None:
        rest = [name for name in rules if name not in tried]
        if line.text == "no rule has a conclusion of this form":
            expect(not tried, "some rule is tried")
            return
        found = re.fullmatch(r"(.*?)(?: and (\d+) more)?: the conclusion does not match", line.text)
        if not found:
            raise Wrong("the line is not recognised")
        names = found[1].split(", ")
        expect(len(set(names) & set(rest)) == len(names) == len(rest) - int(found[2] or 0),
               f"the rules that are not tried are {', '.join(rest)}")

    def judge_reasons(self, lines: list[Line], fact: Fact) -> None:
        of, arguments = fact[0], fact[1][: fact[0].arity]
        with at(lines[0]):
            if self.is_settled(lines[0], fact):
                expect(len(lines) == 1 and not lines[0].under, "more lines follow")
                return
        self.followed.append((of, arguments))
        rules = {rule.name: rule for rule in self.reference.rules_of({of})}
        explained: dict[str, Ways] = {}
        others = []
        for line in lines:
            with at(line):
                expect(line.mark is None, "the line is not recognised")
                if found := re.fullmatch(r"by ([^\s,]+)(?:, with (.*))?:", line.text):
                    expect(found[1] in rules, "the set has no such rule")
                    ways = self.judge_way(line, rules[found[1]], found[2], arguments)
                    explained.setdefault(found[1], []).extend(ways)
                else:
                    others.append(line)
        expect(len(others) == (len(explained) < len(rules)), "the rules are not accounted for once each")
        for line in others:
            with at(line):
                self.mismatched(line, list(rules), set(explained))
        for name, rule in rules.items():
            for way in self.required(rule, arguments):
                values = ", ".join(f"{variable.name} = {text(value)}" for variable, value in way.items())
                expect(any(is_compatible(way, each) for each in explained.get(name, [])),
                       f"the conclusion of {name} matches with {values or 'no variables'}, which is not covered")


def judge_why(reference: Reference, goal: Fact, reply: Json) -> None:
    """No fact agrees with the goal."""
    outlines = results(reply, "outline", 1)
    expect(len(outlines) == 1, "there is not just one explanation")
    why, lines = Why(reference), nested(outlines[0])
    expect(len(lines) == 1 and lines[0].mark == "fails" and lines[0].under, "it is not one verdict with its reasons")
    with at(lines[0]):
        of, row = why.judge_verdict(lines[0], lines[0].text)
        expect(of is goal[0] and row in (goal[1], goal[1][: of.arity] + (BLANK,)), "this was not asked")
