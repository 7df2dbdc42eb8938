# Definitions as they stand in lecture notes on semantics and logic.

# Cases under a declared function, and `if` beside a bar. The loop works out 3!.
$ induct notation/natural.induct '⟨y := 1; while ¬(x = 1) do (y := y ⋆ x; x := x − 1), [x ↦ 3]⟩ → ?s'
s = {"x" -> 1, "y" -> 6}

$ induct notation/natural.induct --raw 'ℬ⟦1 = 2⟧{}; ℬ⟦true ∧ 2 ≤ 1⟧{}; ℬ⟦true /\ 1 <= 2⟧{}'
ff
ff
tt

# Cases under a judgment with no `=`, with commas, and with values that are terms.
$ printf 'syntax n in Int\nsyntax s in Sign ::= zero | up n | down n\njudgment sign: n ⇓ s\nn ⇓ up n if n > 0,\n    down n if n < 0,\n    zero otherwise.\n' > a.induct; induct a.induct '2 ⇓ ?s; 0 ⇓ ?s; -1 ⇓ down -1; -1 ⇓ zero'
s = up 2
s = zero
yes
no
[1]

$ printf 'syntax e in Exp ::= z | s e\nparity(e) = z if e = z\n            s z otherwise\n' > a.induct; induct a.induct 'parity(s s z)'
parity(s s z) = s z

# A case that is not indented, and an `otherwise` that would cover the equation above the cases.
$ printf 'syntax n in Int\nsyntax t in {tt, ff}\njudgment v: ⟦n⟧ = t\n⟦n⟧ = tt if n > 0\nff if n < 1\n' > a.induct; induct a.induct 1
! a.induct:5:1: error: is this one more case of the equation above?
[2]

$ printf 'syntax n in Int\nsyntax t in {tt, ff}\njudgment v: ⟦n⟧ = t\n⟦0⟧ = tt\n⟦n⟧ = tt if n > 5\n      ff otherwise\n' > a.induct; induct a.induct 1
! a.induct:6:10: error: rules have no order
[2]

# After a bar, `if` starts conditions, unless it is all of the name.
$ printf -- '----- if n in 1..2\np(n)\n\n----- falls\np(7)\n\n----- if where n = 9\nq(n)\n' > a.induct; induct a.induct --format steps 'derive p(2); derive p(7); derive q(9); p(3)'
1. p(2)  by p.1
1. p(7)  by falls
1. q(9)  by if
no
[1]

# A name too close to its rule.
$ printf 'syntax t in Term ::= 0 | pred t\njudgment step: t → t\npred 0 → 0 (E-PredZero)\n[Twice] pred pred 0 → 0\n' > a.induct; induct a.induct 1
! a.induct:3:12: error: if this is the rule's name, put three spaces or a tab between it and the rule
! a.induct:4:1: error: if this is the rule's name
[2]

# A comparison that the grammar has too, and a negative numeral after an operator that is a term.
$ printf 'syntax n in Int\nsyntax b in {true, false}\nsyntax op in Op ::= + | ≥\nsyntax e in Exp ::= n | b | e op e\njudgment step: e → e\nn1 ≥ n2 → b where b = (n1 ≥ n2)\n' > a.induct; induct --check a.induct
0 passed, 0 failed
! a.induct:6:23: warning: this builds a term of Exp, so it never equals `b`

$ printf 'syntax n in Int\nsyntax b in {true, false}\nsyntax op in Op ::= + | ≥\nsyntax e in Exp ::= n | b | e op e\njudgment step: e → e\nn1 ≥ n2 → b where b = (if n1 ≥ n2 then true else false)\n' > a.induct; induct a.induct '0 ≥ -1 → ?e'
e = true

# The grammar's `∧` joins no conditions.
$ printf 'syntax n, m in Int\nsyntax b in Bexp ::= true | n = n [2] | b ∧ b [left 1]\nboth(b1, b2) where b1 = true ∧ b2 = true\n' > a.induct; induct --check a.induct
0 passed, 0 failed
! a.induct:3:25: warning: this is one term of Bexp, in a chain of two comparisons; to join them, write `and`

$ printf 'syntax n, m in Int\nsyntax b in Bexp ::= true | n = n [2] | b ∧ b [left 1]\nboth(n, m) where n = 1 ∧ m = 2\n' > a.induct; induct a.induct 1
! so join conditions with `and` or `or`
[2]

# An index is no hole, and a bar parts alternatives.
$ printf 'syntax T in Type ::= unit\nsyntax e in Exp ::= u | inl_T e | "inr_T" e\n' > a.induct; induct --check a.induct 2>&1 | grep warning
a.induct:2:25: warning: `inl_T` is one token, with no hole for `T`; write `inl[T]` for a hole, or put it in quotes

$ printf 'syntax x, y in String\nsyntax e in Exp ::= x | case e of l x ⇒ e1 | r y ⇒ e2 [bind x in e1, bind y in e2]\n' > a.induct; induct a.induct 1
! error: the alternative `r y ⇒ e2` has no such hole; a `|` that is one of its tokens stands in quotes
[2]

# The letters of a regular expression need no spaces, and a star takes only the last.
$ induct notation/matching.induct 'abb ~ ab*; abab ∼ ab*; abab ∼ (ab)*; abbaa ∼ (ab+ba)*a; ?w ∼ ab + bba'
yes
no
yes
yes
w = ab
w = bba
[1]

$ sed 's/{a, b}/{0, 1}/' notation/matching.induct > a.induct; induct a.induct '0101 ∼ 01*; 110 ∼ (0+1)*10'
no
yes
[1]

$ induct notation/matching.induct 'ab ∼ ab +'
! command:1:10: error:
[2]

# Every word matches endlessly many expressions, which `why` need not list.
$ induct notation/matching.induct 'why ab ∼ a*' | grep -F 'v ∼ r*'
    ✗ v ∼ r*: b ∼ a* is not derivable
[1]

# Slips in a written derivation.
$ printf '1. p ⇒ p by Ax\n2. p ⇒ p ∨ q by R∨ from 1\n3. p ∧ q ⇒ p by L∧ from 1\n' > d.txt; induct notation/two-sided.induct 'verify "d.txt"'
✗ 2 of 3 steps are wrong: 2, 3
! step 2 is wrong: R∨ needs a premise Γ ⇒ Δ, A, B that fits this conclusion, and this step cites none
! step 3 is wrong: L∧ needs a premise A, B, Γ ⇒ Δ that fits this conclusion
[1]

$ printf '1. p ⇒ p   (Ax)\n' > d.txt; induct notation/two-sided.induct 'verify "d.txt"'
the only step holds

$ printf -- '----- Ax\np ⇒ p\n' > d.txt; induct notation/two-sided.induct 'verify "d.txt"'
the only step holds

# A quiz asks only what the grammar has: 0 is its one numeral.
$ for s in 1 2 3; do induct notation/processes.induct --seed $s 'quiz questions'; done | grep -o '> .*derivable' | grep -o '[0-9]' | sort -u
0

# The fact in a message is set as in a derivation.
$ printf 'syntax p in String\nsyntax A, B in Form ::= p | A ∧ B\nsyntax Γ in Set(Form)\njudgment nd: Γ ⊢ A\nAx: Γ, A ⊢ A\nI: Γ ⊢ A ∧ B where Γ ⊢ A, Γ ⊢ B\n' > a.induct; printf '1. p, q ⊢ p by Ax\n2. p, q ⊢ p ∧ q by I from 1\n' > d.txt; induct a.induct 'verify "d.txt"'
✗ 1 of 2 steps is wrong: 2
! p, q ⊢ p ∧ p
[1]
