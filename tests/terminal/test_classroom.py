"""A quiz and a game, as a student at a terminal meets them. Answers come from Bachet's theorem."""
import re
from pathlib import Path

from terminal import Terminal, run_tests

REPLY = "reply> "
CTRL_C, CTRL_D = "\x03", "\x04"


def worth(pile: int) -> int:
    return 1 if pile % 4 else -1


def layer(number: int) -> set[tuple[int, int]]:
    return {(pile, worth(pile)) for pile in range(number + 2)}


def question_in(screen: str) -> tuple[str, list[int]]:
    question = re.findall(r"\d+ of \d+\. (.*)", screen)[-1]
    return question, [int(number) for number in re.findall(r"-?\d+", question)]


def right_answer(screen: str) -> str:
    question, numbers = question_in(screen)
    if "new elements" in question:
        return str(layer(numbers[0]) - layer(numbers[1]))
    if "the layer" in question:
        return ",".join(str(pair).replace(" ", "") for pair in sorted(layer(numbers[0]), reverse=True))
    if "candidate" in question:
        return f"K({numbers[0]}) = {{ {tuple(range(numbers[0] - 3, numbers[0]))} }}"
    if "value" in question:
        return str(worth(numbers[0]))
    if "derivable" in question:
        return "Yes" if numbers[0] >= 0 and worth(numbers[0]) == numbers[1] else "no"
    return str(max(1, numbers[0] - 1))


def test_right_answers_in_any_order_and_spacing() -> None:
    for seed in "123":
        with Terminal("nimm.induct", "--seed", seed, "quiz") as terminal:
            screen = terminal.prompt(REPLY)
            for _ in range(7):
                screen = terminal.ask(right_answer(screen), REPLY)
                assert "Right." in screen, screen
            terminal.send(right_answer(screen) + "\r")
            status, rest = terminal.finish()
            assert status == 0 and "8 of 8 right." in rest, rest


def test_a_wrong_answer_is_told_why() -> None:
    with Terminal("nimm.induct", "--seed", "7") as terminal:
        terminal.prompt()
        terminal.ask("quiz", REPLY)
        assert "must be written out" in terminal.ask("D2", REPLY)
        screen = terminal.ask("{(0, -1), (1, 1), (3, -1), (40, -1)}", REPLY)
        assert "missing (2, 1): it is first in D1, by R3" in screen, screen
        assert "extra (3, -1): it is not derivable" in screen and "N(3) is 1, not -1" in screen, screen
        assert "extra (40, -1): it is first in D39, by R4 from (37, 1), (38, 1), (39, 1)" in screen, screen
        pile = question_in(screen)[1][0]
        screen = terminal.ask(str((pile - 1, pile - 2, pile - 3)), REPLY)
        assert "in the order in which R4 has them" in screen, screen
        pile = question_in(screen)[1][0]
        screen = terminal.ask("5", REPLY)
        assert f"Wrong. The solution: N({pile}) = {worth(pile)}" in screen, screen
        assert "`yes` or `no`" in terminal.ask("perhaps", REPLY)
        screen = terminal.ask("y" if right_answer(screen) == "no" else "n", REPLY)
        assert "Wrong" in screen and "by R" in screen or "─ R" in screen, screen
        assert "is first in layer" in terminal.ask("skip", REPLY)
        assert "0 of 5 right." in terminal.ask("quit")
        assert "N(8) = -1\n" in terminal.ask("N(8)")


def test_logic_variables_may_have_other_names() -> None:
    Path("k.induct").write_text("T ::= O | Fn(T, T)\nC ::= K\ntype(K) = Fn(a, Fn(b, a))\n", encoding="utf-8")
    for reply, verdict in (("Fn(?x, Fn(?a, ?x))", "Right."), ("Fn(?a, Fn(?a, ?a))", "all the values"),
                           ("Fn(?a, Fn(?b, ?c))", "all the values"), ("O", "Wrong.")):
        with Terminal("k.induct", "--seed", "1", "quiz") as terminal:
            assert "Give the value type(K)" in terminal.prompt(REPLY)
            screen = terminal.ask(reply, REPLY)
            assert verdict in screen, screen


def test_premises_of_a_comprehension_have_no_order() -> None:
    Path("mex.induct").write_text("G(n) = mex({G(n - t) | t in 1..3, t <= n}) where n in Nat\n", encoding="utf-8")
    for order, verdict in [((1, 2, 3), "Right."), ((2, 3, 1), "Right."), ((1, 2, 2), "Wrong.")]:
        with Terminal("mex.induct", "--seed", "7", "quiz for G(9)") as terminal:
            screen = terminal.prompt(REPLY)
            while "candidate" not in question_in(screen)[0] or question_in(screen)[1][0] < 3:
                screen = terminal.ask("skip", REPLY)
            pile = question_in(screen)[1][0]
            assert verdict in terminal.ask(str(tuple(pile - taken for taken in order)), REPLY)


def test_a_quiz_in_notation_takes_its_solutions_as_answers() -> None:
    Path("sums.induct").write_text(
        "syntax n in Int\nsyntax e in Exp ::= n | e + e [left 1]\njudgment step: e → e\n"
        "n1 + n2 → n where n = n1 + n2\ne1 + e → e2 + e where e1 → e2\nassert 1 + 2 + 3 + 4 → 3 + 3 + 4\n",
        encoding="utf-8")
    with Terminal("sums.induct", "--seed", "7", "quiz for 1 + 2 + 3 + 4 → ?e") as terminal:
        screen, marked = terminal.prompt(REPLY), 0
        while marked < 2:
            question, numbers = question_in(screen)
            answer = "skip"
            if "gap" in question:
                answer = " + ".join(map(str, [numbers[0] + numbers[1]] + numbers[2:]))
            elif "candidate" in question:
                answer = " + ".join(map(str, numbers[:-1]))
            screen = terminal.ask(answer, REPLY)
            assert answer == "skip" or "Right." in screen, screen
            marked += answer != "skip"


def test_a_seed_gives_the_same_quiz_on_a_sheet() -> None:
    with Terminal("nimm.induct", "--seed", "7") as terminal:
        terminal.prompt()
        sheet = re.findall(r"\d\. (.*?[.?])", terminal.ask("quiz questions"))
        asked = [question_in(terminal.ask(reply, REPLY))[0] for reply in ["quiz"] + 7 * ["skip"]]
        assert asked == sheet, (asked, sheet)


def test_a_game_at_the_prompt() -> None:
    with Terminal("takeaway.induct") as terminal:
        terminal.prompt()
        assert "a) to 7\n" in terminal.ask("play 10", REPLY)
        assert "You can force a win: b) to 8" in terminal.ask("hint", REPLY)
        assert "Induct moves: to 8\n" in terminal.ask("9", REPLY)
        assert "Position: 10\n" in terminal.ask("undo", REPLY)
        terminal.send(CTRL_C)
        terminal.prompt(REPLY)
        Path("takeaway.induct").write_text("p(1)\n", encoding="utf-8")
        assert "Position: 5\n" in terminal.ask("b", REPLY)
        assert "no move here" in terminal.ask("1", REPLY)
        assert "Position: 1\n" in terminal.ask("4", REPLY)
        assert "You win." in terminal.ask("a")
        assert "yes\n" in terminal.ask("p(1)")


def test_the_end_of_input_leaves_a_game() -> None:
    with Terminal("takeaway.induct", "play 10") as terminal:
        assert "lists the commands" not in terminal.prompt(REPLY)
        assert "Induct moves: to 8\n" in terminal.ask("swap", REPLY)
        terminal.send(CTRL_D)
        assert terminal.finish()[0] == 0


def test_marking_a_class_shows_its_progress() -> None:
    Path("sheet.induct").write_text('exercise "Add.": 1 + 1\n', encoding="utf-8")
    Path("a.txt").write_text("Exercise 1\n2\n", encoding="utf-8")
    with Terminal("sheet.induct", "--mark", "a.txt", "a.txt") as terminal:
        terminal.expect("marking 1 of 2")
        terminal.expect("a.txt,1,1")
        terminal.expect("marking 2 of 2")
        assert terminal.finish()[0] == 0


run_tests(globals())
