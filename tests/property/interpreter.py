"""Asks an induct program questions about a rule file, and has each reply judged."""
import json
import re
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from meaning import Fact
from syntax import System
from values import Value, from_json

Json = dict[str, Any]
SECONDS_PER_QUESTION = 10
SANITIZER = re.compile(r"ERROR: \w+Sanitizer|runtime error: ")
STATUSES = ["yes", "no", "error", "unknown"]


class Wrong(Exception):
    """A reply disagrees with the reference."""


@dataclass(frozen=True)
class Question:
    topic: str
    command: str
    judge: Callable[[Json], None]  # raises Wrong
    files: dict[str, str] = field(default_factory=dict)  # those that the command reads


@dataclass(frozen=True)
class Failure:
    question: Question
    kind: str
    reason: str


def expect(holds: object, reason: str) -> None:
    if not holds:
        raise Wrong(reason)


def results(reply: Json, kind: str, status: int = 0) -> list[Json]:
    expect(reply["status"] == status, f"the status is {reply['status']}, not {status}")
    return [result for result in reply["results"] if result["kind"] == kind]


def read(values: list[Json]) -> tuple[Value, ...]:
    return tuple(from_json(value["tree"]) for value in values)


def fact_in(system: System, written: Json) -> Fact:
    of = next(of for of in system.sets if of.name == written["set"])
    return of, read(written["arguments"] + [written["value"]] * bool(written["value"]))


def run(program: str, files: dict[str, str], commands: list[str], form: str,
        seconds: float = SECONDS_PER_QUESTION) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_text(content, encoding="utf-8")
        return subprocess.run([program, "rules.induct", "--all", "--format", form, f"--timeout={seconds}"],
                              input="\n".join(commands) + "\n", cwd=folder, capture_output=True, encoding="utf-8",
                              timeout=SECONDS_PER_QUESTION * (len(commands) + 1))


def parsed(output: str) -> list[Json]:
    """A line that a crash cut short is left out."""
    return [json.loads(line) for line in output.split("\n")[:-1]]


def replies_to(program: str, rules: str, commands: list[str]) -> list[Json]:
    replies = parsed(run(program, {"rules.induct": rules}, commands, "json").stdout)
    return [reply for reply in replies if reply["command"]]


def errors(reply: Json) -> str:
    return "".join(f"\n  {each['severity']}: {each['text']}" for each in reply["messages"])


def ask(program: str, rules: str, questions: list[Question]) -> list[Failure]:
    files = {name: content for question in questions for name, content in question.files.items()}
    ended = run(program, files | {"rules.induct": rules}, [question.command for question in questions], "json")
    replies = parsed(ended.stdout)
    if replies and replies[0]["command"] is None:
        loading = replies.pop(0)
        if loading["status"]:
            return [Failure(Question("loading", "", print), "error", errors(loading))]
    failures = []
    for question, reply in zip(questions, replies):
        try:
            question.judge(reply)
        except Wrong as wrong:
            kind = STATUSES[reply["status"]] if reply["status"] > 1 else "wrong"
            failures.append(Failure(question, kind, f"{wrong}{errors(reply)}"))
    if len(replies) != len(questions) or ended.returncode not in range(len(STATUSES)) or SANITIZER.search(ended.stderr):
        last = questions[min(len(replies), len(questions) - 1)]
        failures.insert(0, Failure(last, "crash", f"exit status {ended.returncode}\n{ended.stderr[-2000:]}"))
    return failures
