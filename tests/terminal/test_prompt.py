"""The prompt, progress, colour and Ctrl-C, as a user at a terminal meets them."""
import os
import re
import signal
from pathlib import Path

from terminal import Terminal, run_tests

UP, CTRL_C, CTRL_D = "\x1b[A", "\x03", "\x04"
COLOUR = re.compile(r"\x1b\[[\d;]*m")
PROGRESS = r"\d+ facts, \d+ MB"
ENDLESS = "exists n in Nat: n * n = 10^40 + 0 * n * n"  # true, so that no proof ends the search


def test_questions_help_and_quit() -> None:
    with Terminal("nimm.induct") as terminal:
        assert "help" in terminal.prompt()
        assert "N(8) = -1\n" in terminal.ask("N(8)")
        assert "there is no constant `n`" in terminal.ask("2n")
        assert "candidates Q" in terminal.ask("help")
        assert "{1, 2}\n" in terminal.ask("{1} ∪ {2}")
        terminal.send("quit\r")
        assert terminal.finish()[0] == 0


def test_an_unfinished_command_goes_on() -> None:
    with Terminal("nimm.induct") as terminal:
        terminal.prompt()
        terminal.ask("max(1,", then="...> ")
        assert "max(1, 7) = 7\n" in terminal.ask("7)")
        terminal.ask("N(8", then="...> ")
        assert "never closed" in terminal.ask("")


def test_history_lasts_beyond_the_run() -> None:
    for keys in ("N(8)", UP):
        with Terminal("nimm.induct") as terminal:
            terminal.prompt()
            assert "N(8) = -1\n" in terminal.ask(keys)
            assert "N(8) = -1\n" in terminal.ask(UP)
            terminal.send(CTRL_D)
            assert terminal.finish()[0] == 0


def test_history_outlasts_a_closed_terminal_and_another_prompt() -> None:
    with Terminal("nimm.induct") as first, Terminal("nimm.induct") as second:
        first.prompt()
        second.prompt()
        first.ask("N(8)")
        second.ask("N(9)")
        os.kill(first.pid, signal.SIGHUP)
        first.finish()
    with Terminal("nimm.induct") as terminal:
        terminal.prompt()
        assert "N(8) = -1\n" in terminal.ask(UP + UP)


def test_keys_move_by_words() -> None:
    with Terminal("nimm.induct") as terminal:
        terminal.prompt()
        for left, right in (("[1;5D", "[1;5C"), ("[1;3D", "[1;3C"), ("Od", "Oc"), ("\x1b[D", "\x1b[C"), ("b", "f")):
            assert "10 + 320 = 330\n" in terminal.ask(f"10 + 20\x1b{left}3")
            assert "103 + 20 = 123\n" in terminal.ask(f"10 + 20\x1b[1~\x1b{right}3")
        assert "2 + 34 = 36\n" in terminal.ask("100 + 3\x1b[1;5H\x1b[3;5~2\x1b[4~4")


def test_other_keys_type_nothing() -> None:
    with Terminal("nimm.induct") as terminal:
        assert terminal.prompt().startswith("Induct")
        for key in ("[5~", "[6;5~", "[2~", "[15~", "[24;2~", "OP", "[1;2Q", "[Z", "[E", "[[A", "[11^"):
            assert "\n1 + 2 = 3\n" in terminal.ask(f"1 + \x1b{key}2"), key


def test_commands_and_names_are_completed() -> None:
    Path("a.induct").write_text("größe(1) = 5\ngrübel(1)\n", encoding="utf-8")
    with Terminal("a.induct") as terminal:
        terminal.prompt()
        terminal.send("g\t\t")
        choices = terminal.prompt()
        assert "größe" in choices and "grübel" in choices and "derive" not in choices
        assert "größe(1) = 5\n" in terminal.ask("ö\t(1)")
        assert "grübel(1) has 1 derivation" in terminal.ask("cou\t grü\t(1)")


def test_tab_turns_a_latex_name_into_its_symbol() -> None:
    Path("a.induct").write_text("syntax n in Int\njudgment twice: n ⇓ n\nn ⇓ 2 * n\n", encoding="utf-8")
    with Terminal("a.induct") as terminal:
        terminal.prompt()
        reply = terminal.ask("count 4 \\Downarrow\t 8")
        assert "4 ⇓ 8 has 1 derivation" in reply and reply.count("⇓") > 1


def test_a_changed_file_is_loaded_again() -> None:
    Path("a.induct").write_text('use "b.induct"\nf(0) = k\n')
    Path("b.induct").write_text("let k = 1\n")
    with Terminal("a.induct") as terminal:
        terminal.prompt()
        assert "again" not in terminal.ask("f(0)")
        Path("b.induct").write_text("let k = 22\n")
        assert "f(0) = 22\n" in terminal.ask("f(0)")
        Path("a.induct").write_text("f(0) = 2 +* 1\n")
        answer = terminal.ask("f(0)")
        assert "a.induct:1:11:" in answer and "f(0) = 22\n" in answer
        assert "a.induct:1:11:" not in terminal.ask("f(0)")
        assert "a.induct:1:11:" in terminal.ask("reload")
        Path("a.induct").write_text("f(0) = 333\n")
        assert terminal.ask("reload").count("again") == 1
        assert "f(0) = 333\n" in terminal.ask("f(0)")


def test_ctrl_c_stops_the_command_and_not_the_prompt() -> None:
    with Terminal("nimm.induct", "--timeout", "0") as terminal:
        terminal.prompt()
        terminal.send(f"{ENDLESS}\r")
        terminal.expect(PROGRESS)
        terminal.send(CTRL_C)
        assert re.search(r"(?s)\x1b\[K[^\x1b]*unknown", terminal.prompt())
        terminal.ask("N(1 +", then="...> ")
        terminal.send("2")
        terminal.expect("2")
        terminal.send(CTRL_C)
        if terminal.is_silent():  # the signal came between the echo and the next read, faster than a hand could
            terminal.send(CTRL_C)
        terminal.prompt()
        assert "N(100000) = -1\n" in terminal.ask("N(100000)")


def test_ctrl_c_ends_a_run_as_unknown() -> None:
    with Terminal("nimm.induct", "--timeout", "0", ENDLESS) as terminal:
        terminal.expect(PROGRESS)
        terminal.send(CTRL_C)
        status, output = terminal.finish()
        assert status == 3 and "unknown" in output


def test_colour_can_be_turned_off() -> None:
    for variable, value, coloured in (("NO_COLOR", "", True), ("NO_COLOR", "1", False), ("TERM", "dumb", False)):
        with Terminal("nimm.induct", "derive N(3); 2 n", columns=80, **{variable: value}) as terminal:
            assert bool(COLOUR.search(terminal.finish()[1])) == coloured


def test_a_derivation_fits_the_terminal() -> None:
    widths = []
    for columns in (36, 200):
        with Terminal("nimm.induct", "derive N(5)", columns=columns, NO_COLOR="1") as terminal:
            widths.append(max(map(len, terminal.finish()[1].splitlines())))
    assert widths[0] <= 36 < widths[1]


run_tests(globals())
