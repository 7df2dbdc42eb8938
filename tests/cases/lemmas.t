# The statement `lemma`. In a loop, `;` stands for a line end, and what it is wrong about is printed.

$ for lemma in 'lemma Five: even(n) implies n >= 0' 'lemma plus-zero: n + 0 = n.' 'lemma 2.1: even(n), n > 0 by induction on n.' 'lemma [L] :even(0)' 'lemma A:;  even(n) implies;  n >= 0;  by induction on even(n)' 'lemma A: |n| ≥ 0, by induction;on |n|' 'lemma A: -1 < n by induction on;n + 1' 'lemma A: forall n in Nat: even(2n) by induction on n' 'lemma A: by = on' 'lemma R1: even(0)'; do tr ';' '\n' <<< "even(0);$lemma;even(n + 2) where even(n)" > a.induct; test "$(induct a.induct D2 2>&1)" = 'D2 = {0, 2}' || echo "$lemma"; done

# Mistakes have their place.
$ printf 'even(0)\nlemma A: even(0)\nlemma A: even(2)\n' > a.induct; induct a.induct D1 
! a.induct:3:7: error: the lemma in line 2 is named A already; give each lemma its own name
[2]

$ printf 'even(0)\nlemma A: evn(0)\nlemma B: even(n) by induction on m\nlemma C: even(n) by induction on odd(n)\n' > a.induct; induct a.induct D1 2>&1 | grep -o '^a.induct[^`]*`[a-z]*`' | sed 's/error.*`\(.*\)`/\1/'
a.induct:2:10: evn
a.induct:3:34: m
a.induct:4:34: odd
[2]

$ for lemma in 'lemma A:' 'lemma A: by induction on n' 'lemma A: even(n) by induction on' 'lemma A: even(n) by induction on n, m' 'lemma even(0)' 'Lemma 1: even(0)'; do printf 'even(0)\n%s\n' "$lemma" > a.induct; grep -q '^a.induct:2:.*error' <<< "$(induct a.induct D1 2>&1)" || echo "$lemma"; done

# An imported lemma has the names of its own file, and its name may come again.
$ printf 'f(0) = 1\nlemma A: f(n) > 0\n' > b.induct; printf 'use "b.induct"\nf(0, 0) = 2\nlemma A: f(n, n) > 0\n' > a.induct; induct a.induct 'f(0, 0)'
f(0, 0) = 2

# A fraction in a lemma does not bring fractions to the rules.
$ printf 'small(x) where 0 < x < 3\nstep(0, 1)\nlemma A: small(1/2), step*(x, y), xs in List(Rat)\n' > a.induct; induct a.induct 'small(x); step*(0, y)'
x = 1
x = 2
y = 0
y = 1

# In a notation, and over an alphabet.
$ printf 'syntax n in Int\nsyntax e in Exp ::= n | e + e\njudgment ev: e ⇓ n\nn ⇓ n\nlemma One: e ⇓ n1 and e ⇓ n2 implies\n  n1 = n2\n  by induction on e ⇓ n1.\nlemma Two: e1 + e2 ⇓ n by induction on e1\nlemma Three: 1 ⇓ 1.\n' > a.induct; induct a.induct '3 ⇓ n'
n = 3

$ printf 'alphabet Σ = {a, b, y}\nε ∈ L\nawb ∈ L where w ∈ L\nlemma Even: w ∈ L implies #a(w) = #b(w) by induction on w\nlemma ab: aawbb ∈ L by induction on w ∈ L\n' > a.induct; induct a.induct 'aabb ∈ L'
yes

# The word is not reserved.
$ printf 'lemma(1)\nlemma: lemma(2)\n' > a.induct; printf 'lemma + 1 in S where lemma in {1}\n' > b.induct; induct a.induct 'lemma(x)'; induct b.induct D1
x = 1
x = 2
D1 = {2}

$ printf 'syntax n in Int\njudgment claims: lemma n : n\nlemma 1: 2\nlemma 2: 3 if lemma 1: 2\nlemma Up: lemma n1 : n2 implies n1 < n2\n' > a.induct; induct a.induct 'lemma n1 : n2'
n1 = 1, n2 = 2
n1 = 2, n2 = 3
