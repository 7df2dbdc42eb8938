# Exercise sheets: the statements, `sheet` and `rules of`.

$ induct sheets/matches.induct sheet | grep -v '^[─ ]*$' | tail -n 12
(a - 3, w1), (a - 2, w2), (a - 1, w3)
───────────────────────────────────── R4
       (a, max(-w1, -w2, -w3))
  where a >= 3
Exercise 1 (1 point)
Give the layer D2.
Exercise 2 (1 point)
Is 7 a lost position?
Exercise 3 (3 points)
Derive the value of three matches.
Exercise 4 (3 points)
Define the even numbers by rules.

# Neither the key nor a helper is on the sheet, in any format. The solutions have the key, with the set that it needs.
$ for f in text steps json latex typst dot; do induct sheets/matches.induct --format $f sheet > out && grep -q R4 out && ! grep -q 'Step\|Zero\|Helper' out && induct sheets/matches.induct --format $f 'sheet solutions' > out && grep -q OddStep out && grep -q EvenStep out && ! grep -q Helper out || echo $f; done

$ induct sheets/matches.induct 'sheet solutions' | grep -A 1 '^Solution:' | head -n 5
Solution:
D2 = {(0, -1), (1, 1), (2, 1), (3, 1)}
--
Solution:
no

$ induct sheets/matches.induct --format json sheet | python3 -c 'import json, sys; [print(r["number"], r["points"], r["answer"], r["goal"]) for r in json.load(sys.stdin)["results"][2:]]'
1 1 value None
2 1 truth None
3 3 derivation N(3)
4 3 rules even

$ induct sheets/matches.induct 'rules of odd; rules of moves' | sed -n 's/^\(─\)* \([A-Z]\)/\2/p'
OddStep
Helper

$ induct sheets/matches.induct 'rules of nothing'
! there is no set `nothing`
[2]

# Only the declarations that the shown rules use.
$ induct $RULES/types-sheet.induct sheet | grep -o '^syntax [^:]* in [A-Za-z]*\|^judgment [a-z]*'
syntax x, y in String
syntax τ in Type
syntax e in Term
syntax Γ in Map
judgment type

# A constant that only a task names may be its solution; one that the text names is shown.
$ printf 'let secret = 41\nlet k = 3\nexercise "Guess.": secret\nexercise "Double `k`.": 2 * k\n' > s.induct; induct s.induct sheet | grep let
let k = 3

$ printf 'use "bisimulation.induct"\nexercise "A": bisimilar("clock", "tick")\n' > s.induct; induct s.induct sheet | grep coinductive
coinductive bisimilar

# A grammar as printed, with its alphabet.
$ printf 'alphabet Σ = {a, b}\nS → aSb | ε\nT → aT | a\nexercise "Is aabb in `S`?": aabb ∈ S\n' > s.induct; induct s.induct sheet | grep -c 'alphabet\|→'
2

# The key does not become the main set.
$ printf 'use "nimm.induct"\nexercise "N": N(4)\nexercise "D": define lost\nlost(a) where small(a)\nsmall(0)\n' > s.induct; induct s.induct 'N(4); D1'
N(4) = -1
D1 = {(0, -1), (1, 1), (2, 1)}

$ printf 'sheet "Week 3" "One." // comment\r\n  "Two."\r\nexercise "A long"\r\n  "text." 1.5:\r\n  1 +\r\n  1\r\np(1)\r\n' > s.induct; induct s.induct 'sheet solutions; p(1)'
Week 3 – Solutions
~ One. Two.
~ Exercise 1 (1.5 points)
~ A long text.
~ 1 + 1 = 2
~ yes

# The words stay free as names.
$ printf 'exercise(1)\nsheet(n) = n where exercise(n)\nlet mark = 2\ndefine(3)\nexercise "Is it?": define(3)\n' > s.induct; induct s.induct 'sheet(1); mark; mark + 1; exercise(1)'
sheet(1) = 1
mark = 2
mark + 1 = 3
yes

$ printf 'syntax s in String\nsyntax n in Int\njudgment does: exercise s : n\nexercise "situps" : 3\n' > s.induct; induct s.induct 'exercise "situps" : 3'
yes

$ printf 'syntax n in Int\njudgment to: n ⇓ n\nn ⇓ n\nlet sheet = 1\n' > s.induct; induct s.induct 'sheet ⇓ 1'
yes

$ printf 'exercise "A" D2\nexercise "B":\nexercise "C: D2\nexercise “D”: 1\nexercise "E" 99999999999999999999: 1\nsheet "F" 1\nsheet "G"\n' > s.induct; induct s.induct sheet
! s.induct:1:14: error: a colon and the task must come here
! s.induct:2:13: error: the task must follow
! s.induct:3:10: error: this string is never closed
! s.induct:4:10: error:
! s.induct:5:14: error: an exercise has at most 10000 points
! s.induct:6:11: error: `sheet` takes only strings
! s.induct:7:1: error: a file is one sheet
[2]

$ printf 'p(1)\nexercise "A": q(1)\n' > s.induct; induct s.induct sheet
! s.induct:2:15: error:
[2]

$ for task in 'p(1); p(2)' sheet 'mark "s.induct"' 'define q'; do printf 'p(1)\nexercise "A": %s\n' "$task" > s.induct; induct s.induct 'sheet solutions' 2>&1 | grep -o 'error: [^;]*'; done; true
error: an exercise has one task
error: `sheet` cannot be the task of an exercise
error: `mark` cannot be the task of an exercise
error: there is no set `q`

$ induct nimm.induct sheet
! nimm.induct has no exercise
[2]

# An exercise without a solution fails the check, and one without an end costs only its own.
$ printf 'p(1)\nexercise "A": derive p(2)\nexercise "B": p(2)\n' > s.induct; induct --check s.induct
1 passed, 1 failed
! s.induct:2:15: error: this does not hold, so the exercise has no solution
[2]

$ printf 'exercise "A": size({[n] | n in 0..100000000})\nexercise "B": 6 * 7\n' > s.induct; induct s.induct --memory 20M 'sheet solutions'
~ is unknown
~ 6 * 7 = 42
! s.induct:1:15: note: stopped at the memory limit
[3]

# A proof's solution is Induct's. The sheet has the rules of its claim, but not a lemma's text.
$ printf 'use "even.induct"\nlemma Parity: even(n) implies n mod 2 = 0\nexercise "Show it.": prove Parity\nexercise "And this.": prove even(n) implies n >= 0\np(1)\n' > s.induct; induct s.induct sheet | grep -c 'Step$\|mod\|p(1)'; induct s.induct 'sheet solutions' | grep -c '^proved'
2
2

$ printf 'use "even.induct"\nexercise "Show it.": prove even(n) implies n < 9\n' > s.induct; induct --check s.induct > /dev/null
! this does not hold, so the exercise has no solution
[2]

# A no that takes an invariant is marked like any other.
$ sh sheets/points miu.induct 'theorem("MU")' no yes
4 0

# On paper.
$ printf 'sheet "100%% of $x$ & #1 _ \\\\input{x}"\nexercise "[a] *b* @c `{1} union {2}` `%% ) #` ~ <x> ` y": {1}\n' > s.induct; induct s.induct --format latex --standalone 'sheet; sheet solutions' > s.tex && pdflatex -halt-on-error s.tex > /dev/null && induct s.induct --format typst --standalone 'sheet; sheet solutions' > t.typ && typst compile t.typ && for f in s t; do pdftotext $f.pdf - | grep -c '100% of \$x\$ & #1\|\[a\] \*b\* @c'; done
4
4

$ for s in nimm types; do induct $RULES/$s-sheet.induct --format latex --standalone 'sheet; sheet solutions' > s.tex && pdflatex -halt-on-error s.tex > log && ! grep 'Overfull\|Pi_' log s.tex && induct $RULES/$s-sheet.induct --format typst --standalone 'sheet; sheet solutions' > t.typ && typst compile t.typ || echo $s; done

# Even in a fragment, seven short steps are one tree, and sixteen columns one table.
$ induct nimm.induct --format latex 'derive N(4); table N(a) for a in 0..15' | grep -c 'begin{prooftree\|begin{tabular'
2

$ induct $RULES/nimber.induct --format typst 'table mul(a, b) for a in 0..15, b in 0..15' | grep -c 'grid($'
1

$ induct $RULES/hanoi.induct --format latex 'sentences(2)' | grep -c '^\\item\|{enumerate}'
5

$ induct $RULES/hanoi.induct --format typst --standalone 'sentences(3)' > t.typ && typst compile t.typ && pdftotext -layout t.pdf - | grep -c '^ *[1-7]\. '
7

# An axiom among sentences is one more item.
$ printf 'Basis: 0 ∈ E\nStep: If n ∈ E, then n + 2 ∈ E.\n' > s.induct; induct s.induct --format latex rules | grep -o '^.item\|{itemize}\|{prooftree}' | paste -s -d ' ' -
{itemize} \item \item {itemize}
