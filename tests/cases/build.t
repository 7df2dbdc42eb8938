# `build`, with its replies from a pipe. tests/property/building.py has the library's rules.

# By hand: 3 matches win, since taking all leaves a lost pile. Conditions wait, and a fact is derived once.
$ printf 'R4\n3 r4\nR1\nR2\nR3\nagain\nagain\n' | induct nimm.induct 'build N(4)' > out; grep -m1 where out; sed '1,/complete/d' out | tee d.txt; induct nimm.induct 'verify "d.txt" for N(4)'
where ?a = max(-?b, -?c, -?d)
1. (0, -1)  by R1
2. (1, 1)  by R2
3. (2, 1)  by R3
4. (3, 1)  by R4 from 1, 2, 3
5. (4, -1)  by R4 from 2, 3, 4
all 5 steps hold

# Why a rule does not fit: its conclusion, a side condition, a sort, a condition that has waited.
$ printf 'R1\nR4\nagain\nundo\n' | induct nimm.induct 'build N(2)' | grep ✗
✗ R1 does not fit (2, ?a), since it concludes (0, -1).
✗ R4 does not fit (2, ?a), since a >= 3 fails for a = 2.
✗ No fact that is derived in full fits (2, ?a).
✗ There is no move to take back.

$ echo Beta | induct "$RULES/stlc.induct" 'build (λx:bool. x) (y y) ↝ ?e' | grep ✗
~ v stands for a member of Value, and y y is none

$ printf 'R4\nR1\nR2\nR3\nhint\n' | induct nimm.induct 'build (3, -1)' | tail -n 3 | grep -v Rules
✗ R3 does not fit together with -1 = max(1, -1, -?c).
What is to be built has no derivation.

# A hint counts the moves back to the slip.
$ printf '∨I1\n∧I\nhint\nundo\nundo\nhint\n' | induct "$RULES/deduction.induct" 'build q ⊢ p ∧ p ∨ q' | grep 'Try\|Undo'
This cannot be finished. Undo the last 2 moves.
Try ∨I₂.

# Ways, and the values of unknowns.
$ printf 'e(1, 2)\ne(1, 3)\nHere: to(x, x)\nGo: to(x, z) where e(x, y), to(y, z)\n' > a.induct; printf 'Go\nhint\n9\n2\nHere\n' | induct a.induct 'build to(1, 3)' 2>&1 | grep '^[0-9]\|Try\|error'
1) to(2, 3)
2) to(3, 3)
Try way 2.
reply:1:1: error: there is no such way; the last is 2
1. to(3, 3)  by Here
2. to(1, 3)  by Go from 1
[2]

$ printf '∧E1\n?z = p\n?a\n?a = 7\n?a = ?a ∧ p\n?a = q ∨ ?n\n?b = r\n' | induct "$RULES/gentzen.induct" 'build ⊢ p' 2>&1 | grep 'error\|✗\|goal 1' | tail -n 6
error: this derivation has no unknown `?z`
error: an unknown is filled in as `?a = VALUE`
✗ ?a = 7 does not fit: the unknown cannot stand for such a value.
✗ ?a = ?a ∧ p does not fit: the unknown cannot stand for such a value.
  ⊢ p ∧ (q ∨ ?b)  goal 1  <--
  ⊢ p ∧ (q ∨ r)  goal 1  <--
[2]

# An unknown in a context that is a set.
$ printf '∨E\n2 ∨I2\nAx\n∨I1\nAx\nAx\n' | induct "$RULES/gentzen.induct" 'build p ∨ q ⊢ q ∨ p' > out; grep -m1 'goal 2' out; sed '1,/complete/d' out > d.txt; induct "$RULES/gentzen.induct" 'verify "d.txt" for p ∨ q ⊢ q ∨ p'
  {p ∨ q, ?a} ⊢ q ∨ p  goal 2
all 6 steps hold

# Unknowns that nothing decides stay, with their conditions; others get values at the end.
$ printf 'A: any(x)\nB: top(0) where x != 0, x in Nat\nany(x)\n--- C where x != 0\ntop(1)\n\nany(x)\n--- E where x in Nat, x * x = 49\ntop(2)\n' > a.induct; for r in '1 C' '2 E'; do printf '%s\nA\n' "${r#* }" | induct a.induct "build top(${r% *})" | sed '1,/complete/d' | tee d.txt; induct a.induct 'verify "d.txt"' > /dev/null; done
where ?a != 0
1. any(?a)  by A
2. top(1)  by C from 1
1. any(7)  by A
2. top(2)  by E from 1

# Premises that depend on an unknown appear once it is decided.
$ printf 'Two: n(2)\nOk: ok(x) where x in 0..9\nn(k), forall i in 1..k: ok(i)\n--- All\nfine(0)\n' > a.induct; printf 'All\nTwo\nOk\nOk\n' | induct a.induct 'build fine(0)' | sed '1,/complete/d'
1. n(2)  by Two
2. ok(1)  by Ok
3. ok(2)  by Ok
4. fine(0)  by All from 1, 2, 3

# A goal means its value under any bound names.
$ printf 'T-TAbs\nT-Abs\nT-Var\nbound.1\n' | induct books/pierce-systemf.induct 'build ∅ ⊢ id : ∀Y. Y → Y' | sed '1,/complete/d' > d.txt; induct books/pierce-systemf.induct 'verify "d.txt" for ∅ ⊢ id : ∀Y. Y → Y'
all 4 steps hold

# A rule's name may end in an operator, and the reply with it.
$ printf 'R→\n1\nAx\n' | induct books/gentzen.induct 'build ⇒ p → p' | sed '1,/complete/d'
1. p ⇒ p  by Ax
2. ⇒ p → p  by R→ from 1

# Only a greatest set may go round in a circle.
$ echo 'Turn: on(x) where x in 0..1, on(1 - x)' > a.induct; printf 'Turn\nTurn\nagain\n' | induct a.induct 'build on(0)' | grep -c 'No fact'; echo 'coinductive on' >> a.induct; printf 'Turn\nTurn\nagain\n' | induct a.induct 'build on(0)' | sed '1,/complete/d' | tee d.txt; induct a.induct 'verify "d.txt" for on(0)'
1
1. on(1)  by Turn from 2
2. on(0)  by Turn from 1
all 2 steps hold

# Of many rules, those that fit are named.
$ seq 200 | sed 's/.*/n(&)/' > a.induct; induct a.induct 'build n(170)' < /dev/null | tail -n 1
Rules: n.170

$ printf 'Z: n(0)\nwide(0) where forall i in 1..600: wide(i)\n' > a.induct; echo wide.1 | induct a.induct 'build wide(0)' 2>&1 | tail -n 1
error: a derivation that is built has at most 500 steps
[2]

$ printf 'R4\n7\nR9\n' | induct nimm.induct 'build N(3)' 2>&1 | grep error
reply:1:1: error: there is no such goal; the last is 3
reply:1:1: error: D has no such rule; `rules` shows them, and `quit` leaves
[2]

$ printf 'f(0) = 1\nf(0) = 2\np(1)\n' > a.induct; induct a.induct 'build p(f(0)); build p(f(1))' 2>&1 < /dev/null | grep -o 'an expression.*'
an expression in this goal has several values
an expression in this goal has no value
[2]

# It is still a name, in a file that has it as one.
$ printf 'use "stlc.induct"\nlet build = λx:bool. x\n' > a.induct; induct a.induct 'build true ⟶ ?e'; echo 'build(1)' > a.induct; induct a.induct 'build(x)'
e = true
x = 1
