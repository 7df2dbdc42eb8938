"""Questions about layers, derivations, counts and candidates."""
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from math import inf
from random import Random

from candidates import Candidate, allowed, marks, required
from interpreter import Json, Question, expect, fact_in, read, results
from meaning import Fact, Row, Used
from printing import fact_text, spell_call
from questions import guess, holds, sample, texts, values_are
from reference import Reference, in_universe
from syntax import Literal, Set
from values import Term, Value, from_json, order, text

MOST_DERIVATIONS = 30


def element(row: Row) -> Value:
    return row[0] if len(row) == 1 else row


def k_element(of: Set, premises: Used) -> Value:
    return element(tuple(element(row) if other is of else Term(other.name, row) for other, row in premises))


def described(facts: Used) -> str:
    return ", ".join(f"{of.name}{text(row)}" for of, row in facts) or "nothing"


@dataclass(frozen=True)
class Explanations:
    reference: Reference
    in_order: bool  # the file has its premises in the reference's order

    def fact(self, written: Json) -> Fact:
        return fact_in(self.reference.system, written)

    def judge_step(self, rule: str, conclusion: Fact, premises: Used) -> None:
        step = f"{described((conclusion,))} by {rule} from {described(premises)}"
        instances = [each.premises for each in self.reference.instances.get(conclusion, ()) if each.rule == rule]
        expect(instances and all(each in self.reference.instances for each in premises), f"no such step: {step}")
        if self.reference.has_plain_premises(conclusion[0]):
            expect(premises in instances if self.in_order else Counter(premises) in [*map(Counter[Fact], instances)],
                   f"no such step: {step}; it could be from {described(instances[0])}")

    def judge_derivation(self, derivation: Json) -> tuple[Fact, int, object]:
        """Gives its conclusion, its height, and the whole tree."""
        facts = [self.fact(step["fact"]) for step in derivation["steps"]]
        heights: list[int] = []
        trees: list[object] = []
        for step, fact in zip(derivation["steps"], facts):
            self.judge_step(step["rule"], fact, tuple(facts[i] for i in step["premises"]))
            heights.append(1 + max((heights[i] for i in step["premises"]), default=0))
            trees.append((step["rule"], fact, *(trees[i] for i in step["premises"])))
        return facts[-1], heights[-1], trees[-1]

    def judge_lowest(self, goal: Fact, reply: Json) -> None:
        (derivation,) = results(reply, "derivation") or [{"steps": []}]
        expect(derivation["steps"], "there is no derivation")
        conclusion, height, _ = self.judge_derivation(derivation)
        expect(conclusion == goal, f"it derives {described((conclusion,))}")
        if self.reference.has_plain_premises(goal[0]):
            lowest = self.reference.heights[goal]
            expect(height == lowest, f"its height is {height}, not {lowest}")

    def judge_all(self, goal: Fact, reply: Json) -> None:
        found = [self.judge_derivation(derivation) for derivation in results(reply, "derivation")]
        expect(all(conclusion == goal for conclusion, _, _ in found), "one derives something else")
        expect(len(found) == len({tree for _, _, tree in found}) == self.reference.counts[goal],
               f"expected {self.reference.counts[goal]} different derivations, not these {len(found)}")

    def judge_count(self, expected: float, reply: Json) -> None:
        found = [inf if each["infinite"] else from_json(each["count"]["tree"])
                 for each in results(reply, "count", 0 if expected else 1)]
        expect(found == [expected], f"expected {expected}, not {found}")

    def judge_layers(self, goals: set[Fact], reply: Json) -> None:
        seen: set[Fact] = set()
        for layer in results(reply, "layer"):
            added = [self.fact(addition["fact"]) for addition in layer["additions"]]
            for addition, fact in zip(layer["additions"], added):
                premises = tuple(map(self.fact, addition["premises"]))
                self.judge_step(addition["rule"], fact, premises)
                expect(seen.issuperset(premises), f"{described((fact,))} comes before its premises")
                height = self.reference.heights[fact]
                expect(height == layer["number"] or not self.reference.has_plain_premises(fact[0]),
                       f"{described((fact,))} is new in D{height}, not in D{layer['number']}")
            expect(len(seen) + len(added) == len(seen.union(added)), "a fact is added twice")
            seen.update(added)
            expect((layer["size"], layer["added"]) == (len(seen), len(added)), f"D{layer['number']} is miscounted")
            expect(not layer["partial"], f"D{layer['number']} is called partial")
        expect(goals <= seen, f"no layer has {described(tuple(goals - seen))}")

    def layer(self, of: Set, number: int) -> list[Value]:
        rows = [row for row in self.reference.facts[of] if self.reference.heights[of, row] <= number]
        return sorted(map(element, rows), key=order)

    def judge_layer(self, of: Set, number: int, reply: Json) -> None:
        (found,) = results(reply, "set")
        elements = [each for each in read(found["elements"])
                    if not self.reference.system.endless or in_universe((of, each if of.places[1:] else (each,)))]
        expect(elements == self.layer(of, number), f"expected {texts(self.layer(of, number))}, not {texts(elements)}")
        expect(not found["partial"] and not found["families"], "it is called partial or infinite")

    def judge_premise(self, of: Set, arguments: Row, premise: Json) -> None:
        rows = [row for row in self.reference.facts[of] if row[: len(arguments)] == arguments]
        values = sorted((row[-1] for row in rows if of.valued), key=order)
        expect(premise["derivable"] == ("yes" if rows else "no"),
               f"{described(((of, arguments),))} is marked {premise['derivable']}")
        expect(list(read(premise["values"])) == values, f"{described(((of, arguments),))} has {texts(values)}")

    def judge_candidates(self, of: Set, arguments: Row, reply: Json) -> None:
        reference = self.reference
        found: set[Candidate] = set()
        for candidate in results(reply, "candidates")[0]["candidates"]:
            facts = [self.fact(premise["fact"]) for premise in candidate["premises"]]
            premises = tuple((other, row[: other.arity]) for other, row in facts)
            found.add((candidate["rule"], premises))
            expect(read([candidate["element"]]) == (k_element(of, premises),), f"{described(premises)} is miswritten")
            for (other, row), premise in zip(facts, candidate["premises"]):
                self.judge_premise(other, row, premise)
            expect(candidate["derivable"] in marks(reference, of, arguments, (candidate["rule"], premises)),
                   f"{described(premises)} by {candidate['rule']} is marked {candidate['derivable']}")
        for name, premises in required(reference, of, arguments):
            expect((name, premises) in found, f"{name} has the candidate {described(premises)}")
        for rule in reference.rules_of({of}):
            possible = allowed(reference, rule, arguments)
            for name, premises in found - possible if possible is not None else ():
                expect(name != rule.name, f"{name} has no candidate {described(premises)}")

    def judge_k(self, of: Set, arguments: Row, reply: Json) -> None:
        (found,) = read(results(reply, "values")[0]["values"])
        for _, premises in required(self.reference, of, arguments):
            expect(k_element(of, premises) in found, f"it lacks {described(premises)}")
        possible = [allowed(self.reference, rule, arguments) for rule in self.reference.rules_of({of})]
        if None not in possible:
            extra = found - {k_element(of, premises) for each in possible for _, premises in each or ()}
            expect(not extra, f"it should not have {extra}")

    def about_fact(self, random: Random, fact: Fact) -> Iterator[Question]:
        (of, row), goal, reference = fact, fact_text(*fact), self.reference
        yield Question("derive", f"derive {goal}", partial(self.judge_lowest, fact))
        yield Question("layers for", f"layers for {goal}", partial(self.judge_layers, {fact}))
        if reference.has_plain_premises(of):
            height = reference.heights[fact]
            yield values_are("height", f"layer({goal})", {height})
            for number in (height - 1, height):
                yield holds("height", f"{text(element(row))} in D({number}, {of.name})", number == height)
            yield Question("count", f"count {goal}", partial(self.judge_count, reference.counts[fact]))
            if reference.counts[fact] <= MOST_DERIVATIONS:
                yield Question("derive all", f"derive all {goal}", partial(self.judge_all, fact))

    def about_set(self, random: Random, of: Set) -> Iterator[Question]:
        reference = self.reference
        facts = sample(random, reference, of, 3)
        for fact in facts:
            yield from self.about_fact(random, fact)
        row = guess(random, of)
        if row not in reference.facts[of]:
            yield Question("derive", f"derive {fact_text(of, row)}", lambda reply: expect(
                not results(reply, "derivation", 1), "it has no derivation"))
            yield values_are("height", f"layer({fact_text(of, row)})", set())
        if not reference.system.endless:
            yield Question("layers", f"layers 1000 of {of.name}",
                           partial(self.judge_layers, {(of, each) for each in reference.facts[of]}))
        if reference.has_plain_premises(of):
            if reference.system.grammar or not reference.system.endless:
                highest = 3 if reference.system.grammar else max(reference.heights.values(), default=1)
                number = random.randint(1, highest)
                command = f"D{number}" if of.name == "D" else f"D({number}, {of.name})"
                yield Question("layer", command, partial(self.judge_layer, of, number))
            for each in ([each for _, each in facts[:2]] + [row]) * self.in_order:
                arguments = each[: of.arity]
                goal = spell_call(of, tuple(map(Literal, arguments))) if of.valued else fact_text(of, arguments)
                yield Question("candidates", f"candidates {goal}", partial(self.judge_candidates, of, arguments))
                asked = ", ".join(map(text, arguments)) if of.name == "D" else goal + " = _" * of.valued
                yield Question("K", f"K({asked})", partial(self.judge_k, of, arguments))

    def questions(self, random: Random) -> Iterator[Question]:
        for of in self.reference.system.sets:
            yield from self.about_set(random, of)
