#!/usr/bin/env python3
"""Whatever `derive` prints as text, `verify` reads back: for the library's examples, in a narrow terminal, which
gives an indented tree, and in a wide one, which gives bars. Without its first premise, a tree must no longer pass."""
import fcntl
import os
import pty
import re
import struct
import subprocess
import sys
import tempfile
import termios
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SLOW = {"chess", "draughts", "mill"}
MORE = [("nimm", "N(0)"), ("nimm", "N(20)"), ("numbers", "even(40)"), ("nimber", "mul(2, 2)"), ("kayles", "G(4)")]


def examples() -> list[tuple[Path, str]]:
    found = [(ROOT / "rules" / f"{name}.induct", goal) for name, goal in MORE]
    for path in sorted((ROOT / "rules").glob("*.induct")):
        goals = re.findall(r"^//.* '(?:.*; )?derive (?!all )([^']*)'$", path.read_text(encoding="utf-8"), re.M)
        found += [(path, goal) for goal in goals if path.stem not in SLOW]
    return found


def on_terminal(command: list[str], columns: int) -> str:
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, columns, 0, 0))
    output = b""
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=theirs, stderr=subprocess.DEVNULL):
        os.close(theirs)
        try:
            while block := os.read(ours, 1 << 16):
                output += block
        except OSError:  # Linux says so when the other side has closed.
            pass
    os.close(ours)
    return output.decode()


def verify(induct: str, path: Path, goal: str, text: str) -> subprocess.CompletedProcess[str]:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", newline="") as file:
        file.write(text)
        file.flush()
        return subprocess.run([induct, str(path), f'verify "{file.name}" for {goal}'], capture_output=True, text=True)


def fault_of(induct: str, path: Path, goal: str, columns: int) -> str | None:
    text = on_terminal([induct, str(path), "--all", f"derive {goal}"], columns)
    done = verify(induct, path, goal, text)
    if done.returncode != 0:
        return text[:1500] + done.stdout + done.stderr[:1000]
    lines = text.splitlines()
    if len(lines) > 1 and lines[1].startswith(("├", "└")):
        rest = next((i for i in range(2, len(lines)) if not lines[i].startswith(("│", " "))), len(lines))
        if verify(induct, path, goal, "\n".join(lines[:1] + lines[rest:])).returncode == 0:
            return "it holds without its first premise"
    return None


def main() -> int:
    cases = [(path, goal, columns) for path, goal in examples() for columns in (20, 2000)]
    failed = 0
    for path, goal, columns in cases:
        if fault := fault_of(sys.argv[1], path, goal, columns):
            failed += 1
            print(f"{path.name}, derive {goal}, in {columns} columns:\n{fault}")
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
