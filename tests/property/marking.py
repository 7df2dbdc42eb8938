"""`verify` accepts the derivations that `derive` prints, and blames just the step that is made false."""
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from interpreter import Json, Question, expect, fact_in, replies_to, results, run
from meaning import Fact
from printing import fact_text
from questions import sample
from reference import Reference

STEP = re.compile(r"\d+\. (.*)  by (\S+)(?: from ([\d, ]+))?")


@dataclass(frozen=True)
class Step:
    fact: Fact
    written: str
    rule: str
    cited: tuple[int, ...]  # line numbers


def sheet(steps: list[Step]) -> str:
    return "".join(f"{number}. {step.written}" + f" by {step.rule}" * bool(step.rule)
                   + f" from {', '.join(map(str, step.cited))}" * bool(step.cited) + "\n"
                   for number, step in enumerate(steps, 1))


def judge_blame(lines: list[int], reply: Json) -> None:
    blamed = [message["line"] for message in reply["messages"] if message["severity"] == "error"]
    expect(blamed == lines, f"it blames the lines {blamed}, not {lines}")
    results(reply, "outline", 1 if lines else 0)


def spoilt(random: Random, reference: Reference, steps: list[Step]) -> Iterator[tuple[str, list[Step], int]]:
    """Each with its wrong line. A false fact goes on a line of its own, as a step that cited it might be wrong too."""
    at = random.randrange(len(steps))
    step = steps[at]
    of, row = step.fact
    place = random.randrange(len(row))
    false = (*row[:place], random.choice(of.places[place].universe), *row[place + 1 :])
    if false not in reference.facts[of]:
        yield "false fact", [*steps, replace(step, fact=(of, false), written=fact_text(of, false))], len(steps) + 1
    instances = reference.instances.get(step.fact, set())
    changes = [("wrong rule", replace(step, rule=rule.name)) for rule in reference.rules_of({of})
               if all(each.rule != rule.name for each in instances)][:1]
    if step.cited:
        changes.append(("circle", replace(step, cited=(at + 1, *step.cited[1:]))))
        dropped = random.choice(step.cited)
        kept = tuple(line for line in step.cited if line != dropped)
        facts = {steps[line - 1].fact for line in kept}
        if reference.has_plain_premises(of) and not any(facts.issuperset(each.premises) for each in instances):
            changes.append(("missing premise", replace(step, cited=kept)))
    for name, changed in changes:
        yield name, [*steps[:at], changed, *steps[at + 1 :]], at + 1


def marking(random: Random, reference: Reference, program: str, rules: str) -> Iterator[Question]:
    goals = [fact_text(*fact) for of in reference.system.sets for fact in sample(random, reference, of, 2)]
    commands = [f"derive {goal}" for goal in goals]
    # The steps are text, so a question whose answer is `yes` parts them; the same steps in JSON give their facts.
    printed = run(program, {"rules.induct": rules}, [f"{command}; 0 = 0" for command in commands], "steps").stdout
    replies = replies_to(program, rules, commands)
    for number, (goal, lines, reply) in enumerate(zip(goals, printed.split("yes\n"), replies)):
        sheets: list[tuple[str, str, list[int]]] = [("as printed", lines, [])]
        facts = [fact_in(reference.system, step["fact"])
                 for result in reply["results"] for step in result.get("steps", [])]
        steps = [Step(fact, written, rule, tuple(map(int, re.findall(r"\d+", cited))))
                 for fact, (written, rule, cited) in zip(facts, STEP.findall(lines))]
        if steps:
            loose = [replace(step, rule="", cited=tuple(random.sample(step.cited, len(step.cited)))) for step in steps]
            sheets.append(("loosely written", sheet(loose), []))
            sheets += [(name, sheet(changed), [line]) for name, changed, line in spoilt(random, reference, steps)]
        for name, content, wrong in sheets:
            file = f"{name} {number}.txt"
            yield Question(f"verify: {name}", f'verify "{file}"' + f" for {goal}" * (not wrong),
                           partial(judge_blame, wrong), {file: content})
