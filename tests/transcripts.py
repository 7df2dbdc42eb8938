#!/usr/bin/env python3
"""Run transcripts (FILE.t) and the manual's examples (FILE.md) against an induct program.

A transcript is a list of cases with a blank line between them:

    # a comment
    $ a shell command, run in a scratch copy of the files/ folder beside the transcript
    a line of standard output     (all of it, exactly, unless the case has a ~ line)
    ~ text that standard output contains
    ! text that standard error contains
    [1]                           (the exit status; 0 unless given)

In a page of the manual, a `console` block holds `$ command` lines (continued after a backslash), each
followed by its exact output, both streams together; a line `...` stands for any lines. Any other block
whose first line is `// NAME.EXT` or `% NAME.EXT` is saved under that name for the page's later commands.
A page has a scratch folder with rules/ and build/induct in it.

`induct` is on PATH, and $RULES names the library of rule files.
"""
import argparse
import difflib
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

RULES = Path(__file__).resolve().parent.parent / "rules"
TYPESETS = re.compile(r"\b(pdflatex |typst compile|dot -T)")
SECONDS_PER_CASE = 30
INSTRUMENTED_SLOWDOWN = 10
# A sanitizer needs larger frames and more time, and reserves more address space than any `ulimit -v` allows.
INSTRUMENTED_PRELUDE = 'ulimit -s 131072; ulimit() { :; }; induct() { command induct ${1+--timeout 200} "$@"; }; '
SANITIZER_REPORT = re.compile(r"ERROR: \w+Sanitizer|runtime error: ")


@dataclass
class Case:
    place: str
    command: str
    is_example: bool = False
    files: dict[str, str] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    in_stdout: list[str] = field(default_factory=list)
    in_stderr: list[str] = field(default_factory=list)
    status: int = 0


def numbered_lines(path: Path) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
        yield f"{path}:{number}", line


def read_transcript(path: Path) -> list[Case]:
    cases: list[Case] = []
    case = None
    for place, line in numbered_lines(path):
        if line.startswith("$ "):
            cases.append(case := Case(place, line[2:]))
        elif not line:
            case = None
        elif not case:
            if not line.startswith("#"):
                sys.exit(f"{place}: text outside a case")
        elif line[:2] in ("~ ", "! "):
            (case.in_stdout if line[0] == "~" else case.in_stderr).append(line[2:])
        elif line in ("[1]", "[2]", "[3]"):
            case.status = int(line[1])
        else:
            case.lines.append(line)
    return cases


def fenced_blocks(path: Path) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    lines = numbered_lines(path)
    for _, line in lines:
        if fence := re.match(r"( *)```(\w*)", line):
            block = []
            for place, inner in lines:
                if inner.strip() == "```":
                    break
                block.append((place, inner.removeprefix(fence[1])))
            yield fence[2], block


def read_page(path: Path) -> list[Case]:
    cases: list[Case] = []
    files: dict[str, str] = {}
    for language, block in fenced_blocks(path):
        if language != "console":
            if block and (name := re.fullmatch(r"(?://|%) ([\w-]+\.\w+)", block[0][1])):
                files[name[1]] = "".join(f"{line}\n" for _, line in block)
            continue
        case = None
        for place, line in block:
            if line.startswith("$ "):
                cases.append(case := Case(place, line[2:], is_example=True, files=files))
                files = {}
            elif not case:
                sys.exit(f"{place}: a console block starts with a `$ command`")
            elif case.command.endswith("\\"):
                case.command += f"\n{line}"
            else:
                case.lines.append(line)
    return cases


def trimmed(lines: list[str]) -> str:
    """A page cannot show blanks at the end of a line, or empty lines at the end of a block."""
    return "\n".join(line.rstrip() for line in lines).rstrip()


def example_matches(wanted: list[str], printed: list[str]) -> bool:
    parts = (r"(?:.*\n)*?" if line == "..." else re.escape(line) + "\n" for line in trimmed(wanted).split("\n"))
    return re.fullmatch("".join(parts), trimmed(printed) + "\n") is not None


def difference(wanted: list[str], printed: list[str]) -> str:
    lines = list(difflib.unified_diff(wanted, printed[:1000], "wanted", "printed", lineterm=""))
    return "\n    ".join(line[:200] for line in lines[:40])


def fault_of(case: Case, status: int, stdout: str, stderr: str) -> str | None:
    printed = stdout.splitlines()
    if SANITIZER_REPORT.search(stdout + stderr):
        return (stderr or stdout)[-4000:]
    if status not in (range(4) if case.is_example else [case.status]):
        return f"exit status {status}, not {case.status}: {(stderr or stdout)[:400]!r}"
    if case.is_example:
        return None if example_matches(case.lines, printed) else difference(case.lines, printed)
    if not case.in_stdout and printed != case.lines:
        return difference(case.lines, printed)
    for stream, wanted in ((stdout, case.in_stdout), (stderr, case.in_stderr)):
        for text in wanted:
            if text not in stream:
                return f"{text!r} is missing from {stream[:400]!r}"
    return None


def run_case(case: Case, folder: Path, instrumented: bool) -> str | None:
    for name, text in case.files.items():
        (folder / name).write_text(text, encoding="utf-8")
    seconds = SECONDS_PER_CASE * (INSTRUMENTED_SLOWDOWN if instrumented else 1)
    with subprocess.Popen(
        ["bash", "-o", "pipefail", "-c", (INSTRUMENTED_PRELUDE if instrumented else "") + case.command],
        cwd=folder,
        env=os.environ | {"PATH": f"{folder / 'build'}:{os.environ['PATH']}", "RULES": f"{folder}/build/rules"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT if case.is_example else subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
    ) as shell:
        try:
            stdout, stderr = shell.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            os.killpg(shell.pid, signal.SIGKILL)
            return f"not finished after {seconds} seconds"
    return fault_of(case, shell.returncode, stdout, stderr or "")


def run_file(path: Path, options: argparse.Namespace) -> list[str | None]:
    """Gives, for each case that was run, its report if it failed."""
    is_page = path.suffix == ".md"
    cases = read_page(path) if is_page else read_transcript(path)
    reports: list[str | None] = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if is_page:
            shutil.copytree(RULES, folder / "rules")
        else:
            shutil.copytree(path.parent / "files", folder, dirs_exist_ok=True)
        (folder / "build").mkdir()
        (folder / "build" / "induct").symlink_to(options.induct.resolve())
        # Cases write $RULES without quotes, and the project's own path may have a space in it.
        (folder / "build" / "rules").symlink_to(RULES)
        # A case may need the files that those before it leave, so with --typeset they run too.
        typesets = [bool(TYPESETS.search(case.command)) for case in cases]
        for index, case in enumerate(cases):
            if typesets[index] == options.typeset:
                fault = run_case(case, folder, options.instrumented)
                reports.append(fault and f"{case.place}: $ {case.command}\n    {fault}")
            elif options.typeset and any(typesets[index:]):
                run_case(case, folder, options.instrumented)
            else:
                run_case(Case(case.place, ":", files=case.files), folder, False)
    return reports


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--induct", type=Path, default=Path("build/induct"))
    parser.add_argument("--typeset", action="store_true", help="run the cases that need pdflatex, typst or dot")
    parser.add_argument("--instrumented", action="store_true", help="allow for a sanitizer's time and memory")
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()
    if not options.induct.is_file():
        sys.exit(f"no program at {options.induct}")

    passed = failed = 0
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        for reports in pool.map(lambda path: run_file(path, options), options.files):
            passed += reports.count(None)
            for report in filter(None, reports):
                failed += 1
                print(report, flush=True)
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
