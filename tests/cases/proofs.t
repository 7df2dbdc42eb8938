# `prove`, lemmas, and answers that rest on a proof. In a loop, a claim with a wrong verdict is printed.

$ induct "$RULES/nimm.induct" 'prove N(a) = w implies (w = -1 iff a mod 4 = 0)'
~ proved
~ R1
~ R4

$ induct "$RULES/nimm.induct" 'prove forall a in Nat: N(4 * a) = -1' | grep -o ^proved
proved

$ induct "$RULES/hanoi.induct" 'prove forall n in Nat, n > 0: moves(n) = 2^n - 1; prove hanoi(n, s, o, t) = ms implies size(ms) = 2^n - 1' | grep -c ^proved
2

$ for claim in 'S(a, b) implies (a + b) mod 5 = 0' 'E(n) implies n mod 2 = 0' 'R(m, n, o) implies m + n = o' 'forall t in Tree: leaves(t) = inner(t) + 1' 'forall t in Tree: mirror(mirror(t)) = t' 'forall t in Tree: leaves(t) <= 2^height(t)' 'forall n in Nat: 2 * gauss(n) = n * (n + 1)' 'rev(xs) = ys implies size(ys) = size(xs)' 'rev(xs) = ys implies onto(xs, []) = ys' 'forall n in Nat: E(2 * n)'; do induct proofs/claims.induct "prove $claim" > /dev/null || echo "$claim"; done

$ induct dyck.induct 'prove w in Dyck implies size(w) mod 2 = 0' | grep -o ^proved
proved

$ induct "$RULES/miu.induct" 'prove theorem(w) implies occurrences("I", w) mod 3 != 0' | grep -o ^proved
proved

$ induct proofs/words.induct 'prove w ∈ S implies #a(w) = 2 * #b(w)' | grep -o ^proved
proved

$ induct notation/peano.induct 'prove n plus Z is n; prove n1 plus n2 is n3 and n1 plus n2 is n4 implies n3 = n4; prove n1 plus n2 is n3 implies n2 plus n1 is n3' | grep -c ^proved
3

$ induct proofs/claims.induct 'prove forall n in 0..9: gauss(n) < 50'
proved, by computing every case

# A smallest counterexample.
$ induct proofs/claims.induct 'prove S(a, b) implies a <= b + 3'
~ false, for a = 12, b = 8
~ S(9, 6)
[1]

$ induct proofs/claims.induct 'prove forall t in Tree: mirror(t) = t'
~ false
[1]

# A variable without a range stands for every value.
$ induct proofs/claims.induct 'prove 0 < x implies 1 <= x'
~ false, for x = 1/2
! a variable without a range
[1]

$ induct proofs/claims.induct 'prove rev(rev(xs)) = xs'
~ has no value
[1]

# A call with no value, or with two, and a claim that fails only far out.
$ induct proofs/claims.induct 'prove forall n in Nat: odd(n) = odd(n)'
~ false, for n = 3
[1]

$ induct proofs/claims.induct 'prove odd(n) = v and odd(n) = w implies v = w'
~ false, for n = 5
[1]

$ induct proofs/claims.induct 'prove forall n in Nat: late(n)' > /dev/null; case $? in 1|3) ;; *) echo wrong;; esac

# The user chooses the induction.
$ induct proofs/claims.induct 'prove forall m, n in Nat: 2 * gauss(m) + n >= m * m by induction on m; prove S(a, b) implies 2 * a <= 3 * b by induction on S(a, b); prove forall xs in List(Int): size(rev(xs)) = size(xs) by induction on size(xs)' | grep ^proved
proved, by induction on m
proved, by rule induction on S(a, b)
proved, by induction on the length of xs

# The cases alone. The other variables are generalised.
$ induct proofs/claims.induct 'induction forall t, u in Tree: leaves(Node(t, u)) > 1 by induction on u'
~ structural induction on u
~ To show: leaves(Node(t, Leaf)) > 1
~ forall t' in Tree: leaves(Node(t', u1)) > 1

$ induct proofs/claims.induct 'induction S(a, b) implies a + b >= 0' | grep -o '^Case S..\|^proved\|by arithmetic'
Case S.1
Case S.2
Case S.3

# An open claim, with values that break the step; a stronger lemma settles it.
$ induct proofs/squares.induct 'prove P(n, s) implies s mod 7 != 3'
~ not proved
~ (open)
~ The hypotheses allow
~ may need strengthening
[3]

$ (cat proofs/squares.induct; echo 'lemma Square: P(n, s) implies s = n * n') > l.induct; induct l.induct 'prove P(n, s) implies s mod 7 != 3'
~ lemma Square

# Lemmas.
$ (cat proofs/claims.induct; echo 'lemma Five: S(a, b) implies (a + b) mod 5 = 0'; echo 'lemma Wrong: E(n) implies n >= 0') > l.induct; induct --check l.induct
~ 1 passed, 1 failed
! Wrong
[1]

$ induct l.induct 'prove Five; prove Wrong' | grep -o '^proved\|^false, for n = -2'
proved
false, for n = -2
[1]

# Missing follows from Below, and nothing relies on that while it is open.
$ induct --check --let 'last=10^9 - 1' proofs/far.induct
2 passed, 0 failed

$ induct --check proofs/far.induct
~ 0 passed, 2 failed
! lemma Below is not proved
! lemma Missing is not proved
[1]

$ induct proofs/far.induct --timeout 0.5 'C(10^9)'
~ C(10^9) is unknown
[3]

# An invariant that nobody stated. language.t has MU.
$ induct proofs/claims.induct 'R(2, 2, 6)'
no
[1]

$ induct proofs/claims.induct 'why E(3)'
~ invariant
~ E(n) implies n mod 2 = 0
[1]

# A `forall` over an infinite range.
$ (cat proofs/claims.induct; echo 'assert forall t in Tree: leaves(t) > inner(t)'; echo 'assert forall n in Nat: gauss(n) < 50') > l.induct; induct --check l.induct
~ 1 passed, 1 failed
! fails for n = 10
[1]

$ induct proofs/claims.induct 'forall t, u in Tree: leaves(t) = leaves(u) implies t = u'
no
[1]

# Mistakes have their place.
$ induct proofs/claims.induct prove
! command:1:1: error: a claim must come here
[2]

$ induct proofs/claims.induct 'prove evn(n)'
! command:1:7: error: there is no set, function or constructor `evn`
[2]

$ induct proofs/claims.induct 'prove E(n) by induction n'
! command:1:25: error: `on` must come here
[2]

$ induct proofs/claims.induct 'prove E(n) by induction on'
! command:1:27: error: a variable or a judgment must come here
[2]

$ induct proofs/claims.induct 'prove E(n) implies n > 0 by induction on m'
! command:1:42: error: the claim has no induction on this
[2]

$ induct proofs/claims.induct 'induction 1 = 1'
! command:1:11: error: this claim has nothing to do an induction on
[2]

$ induct proofs/claims.induct 'prove Five'
! command:1:7: error:
[2]

$ induct proofs/claims.induct 'prove E(n), n > 0 implies n > 1' > /dev/null
! command:1:7: note: a comma makes this a claim of its own
[1]

# Formats.
$ induct proofs/claims.induct --format json 'prove E(n) implies n mod 2 = 0; prove E(n) implies n >= 0; induction E(n) implies n mod 2 = 0' | python3 -c 'import json, sys; [print(a["status"], p["verdict"], p["variables"], [v["text"] for v in p["values"]], [l["label"] for l in p["lines"] if l["kind"] == "case"]) for a in map(json.loads, sys.stdin) for p in a["results"][:1]]'
0 proved [] [] ['Case E.1', 'Case E.2', 'Case E.3']
1 false ['n'] ['-2'] []
0 None [] [] ['Case E.1', 'Case E.2', 'Case E.3']
[1]

$ induct proofs/far.induct --format json 'prove Below' | python3 -c 'import json, sys; p = json.load(sys.stdin)["results"][0]; print(p["verdict"], [l["label"] for l in p["lines"] if l["open"]])'
open ['Case C.2']
[3]

$ induct proofs/claims.induct --format dot 'prove E(n) implies n mod 2 = 0'
! error: --format dot draws
[2]

$ induct proofs/claims.induct --format latex --standalone 'prove forall t in Tree: leaves(t) = inner(t) + 1' > p.tex && pdflatex -halt-on-error p.tex > /dev/null

# What a proof says is true for a reader who has not denied the goal.
$ induct proofs/telling.induct 'prove few(n) implies n in Nat' | grep -c '^Case'
2

$ induct proofs/telling.induct 'prove forall n in Nat: even(n) or even(n + 1)' | grep -A1 Suppose
  Suppose that even(k + 1) or even(k + 2) fails.
  From even(k) or even(k + 1) we get even(k).

$ induct proofs/telling.induct 'prove step(t, u) implies t not in Numeral'
~ Induction hypothesis: t' not in Numeral
~ Suppose that S(t') in Numeral.

$ induct proofs/telling.induct 'prove up(n) and n in Nat implies twice(n) = 2 * n'
~ Induction hypothesis: n' in Nat implies twice(n') = 2 * n'

$ induct proofs/telling.induct 'prove forall n in Nat: 2^100000 < n' > out; head -1 out; ! grep 'no value' out
false, for n = 0

$ induct proofs/telling.induct 'prove forall n in Nat: divisors(n) <= n'
~ {k' | k' in 1..(k + 1), (k + 1) mod k' = 0}
[3]

# The hypothesis is a link of its own in a chain.
$ induct proofs/telling.induct 'prove forall n in Nat, n >= 5: 2^n > n^2' | grep -o '> 2 \* k^2 *by the induction hypothesis$' | wc -l
1

$ induct proofs/telling.induct 'prove forall n in Nat: twice(n) = m' > /dev/null
! `m` occurs only here

$ induct proofs/telling.induct 'prove forall n in Nat: n < 0 or forall k in Nat: k + m = k'
~ false
[1]

$ induct proofs/telling.induct 'prove Nosuch'
! there is no lemma `Nosuch`
[2]

# In a claim a metavariable is a variable, also where a question would take it for a name.
$ induct proofs/formulas.induct 'length(φ) = 1; prove length(φ) = 1' | grep -o '^yes\|^false'
yes
false
[1]

$ (cat proofs/formulas.induct; echo 'lemma Short: length(φ) = 1') > short.induct; induct --check short.induct
0 passed, 1 failed
! lemma Short is false
[1]

$ induct proofs/formulas.induct 'prove length(φ) > 0 by induction on φ'
~ Case: φ in String
~ Case: φ = φ1 ∧ φ2

$ induct "$RULES/stlc.induct" 'prove Γ ⊢ e : τ1 and Γ ⊢ e : τ2 implies τ1 = τ2'
~ proved, by rule induction
~ Case T-App: e = e1 e2, where Γ ⊢ e1 : τ1' → τ1, Γ ⊢ e2 : τ1'

$ induct "$RULES/while.induct" "prove not ⟨while true do skip, σ⟩ ⇓ σ'"
~ Induction hypothesis: not ⟨while true do skip, σ''⟩ ⇓ σ'

# The solutions of a sheet prove the lemmas that they use.
$ (cat "$RULES/nimm.induct"; echo 'exercise "Prove it.": prove Bachet') > s.induct; induct s.induct 'sheet solutions' | grep -o 'Lemma Values: .*'; induct s.induct 'prove Bachet' | grep 'use lemma'
Lemma Values: N(a) = w implies w in {-1, 1}
We use lemma Values: N(a) = w implies w in {-1, 1}
