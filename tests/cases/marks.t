# `mark` and `--mark`. sheets/points prints what each answer gets, of 4 points.

$ induct sheets/matches.induct 'mark "sheets/right.txt"'
sheets/right.txt: 8 of 8 points
✓ Exercise 1: 1 of 1 point
✓ Exercise 2: 1 of 1 point
✓ Exercise 3: 3 of 3 points
✓ Exercise 4: 3 of 3 points

$ sed 's/(3, 1), (2/(3, -1), (2/; s/^no$/perhaps/; s/^1. (3, 1)/1. (3, -1)/; s/^even(2)$/even(4)/' sheets/right.txt > slips.txt; induct sheets/matches.induct 'mark "slips.txt"'
slips.txt: 2 of 8 points, and 1 left to a person
✗ Exercise 1: 0 of 1 point
    (3, -1) does not belong here
    1 element is missing
? Exercise 2: ? of 1 point
    this is neither yes nor no
✗ Exercise 3: 2 of 3 points
    line 10: step 1 is wrong: R4 gives (3, 1) here, so the value is 1, not -1
    3 of the 4 steps that it takes are right
✗ Exercise 4: 0 of 3 points
    2 is in even, but these rules do not derive it
[3]

$ printf 'Exercise 2\nno\nExercise 4\nuse "even.induct"\n' > sly.txt; printf 'Exercise 4\neven(\nExercise 2\nno\n' > broken.txt; : > empty.txt; induct sheets/matches.induct --mark sheets/right.txt slips.txt sly.txt lost.txt broken.txt empty.txt sheets/right.txt
file,1,2,3,4,total
sheets/right.txt,1,1,3,3,8
slips.txt,0,?,2,0,?
sly.txt,0,1,0,0,1
lost.txt,?,?,?,?,?
broken.txt,0,1,0,0,1
empty.txt,0,0,0,0,0
sheets/right.txt,1,1,3,3,8
! cannot read lost.txt
[2]

$ induct sheets/matches.induct 'mark "sly.txt"'
~ line 4: an answer cannot `use` a file
[1]

$ induct sheets/matches.induct --format json --mark slips.txt sly.txt | python3 -c 'import json, sys; [print(m["points"], m["open"], m["most"], [(e["verdict"], e["points"]) for e in m["exercises"]]) for line in sys.stdin for m in json.loads(line)["results"]]'
2 1 8 [('wrong', 0), ('open', None), ('partly', 2), ('wrong', 0)]
1 0 8 [('missing', 0), ('right', 1), ('missing', 0), ('wrong', 0)]

$ for name in =1+1.txt @a 007 'a,"b".txt' 'x;=1.txt' "$(printf 'two\nlines')"; do cp sly.txt "$name"; induct sheets/matches.induct --mark "$name" | sed -n 's/,0,1,0,0,1$//p'; done
./=1+1.txt
./@a
./007
"a,""b"".txt"
"x;=1.txt"
two\u{A}lines

$ induct sheets/matches.induct --mark
! --mark needs a sheet, and then the files
[2]

$ induct nimm.induct --mark sly.txt sly.txt 2>&1 | grep -c 'has no exercise'; true
1

# A pipe among the files is not waited for.
$ mkfifo pipe.txt; induct sheets/matches.induct --mark pipe.txt sly.txt 2> /dev/null | tail -n 2; true
pipe.txt,?,?,?,?,?
sly.txt,0,1,0,0,1

# Files as they are saved.
$ python3 -c 't = "Müller\n" + open("sheets/right.txt").read(); [open(e, "wb").write(t.replace("\n", n).encode(e)) for e, n in [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]]; open("pdf", "w").write("%PDF-1.4\nExercise 2\nno\n")'; induct sheets/matches.induct --mark utf-8-sig utf-16 cp1252 pdf | tail -n 4
utf-8-sig,1,1,3,3,8
utf-16,1,1,3,3,8
cp1252,1,1,3,3,8
pdf,?,?,?,?,?

$ for h in 'Exercise 2: no' '## exercise 2\nno' '**Aufgabe 2 (1 Punkt)**\nNein.' '=== Übung 2 ===\n\n```\nno\n```' '// Ex. 2\nno // since N(7) = 1' 'Exercise 2 (1 point)\nIs 7 a lost position?\nno' 'Exercise 2 no'; do printf '%b\n' "$h" > a.txt; induct sheets/matches.induct --mark a.txt | tail -n 1; done | uniq -c | tr -s ' '
 7 a.txt,0,1,0,0,1

# An answer that may be there is not missing.
$ for h in 'Exercise 1\n{}\nExcercise 2\nno' '1) {}\n2) no' 'Exercise 2\nno\nExercise 2\nyes' 'Exercise 2\nno\nExercise 5\n1'; do printf '%b\n' "$h" > a.txt; induct sheets/matches.induct --mark a.txt | tail -n 1; done
a.txt,?,?,0,0,?
a.txt,?,?,?,?,?
a.txt,0,?,0,0,?
a.txt,?,1,?,?,?

# What looks like a heading inside an answer does not cut it short, and a fence does not swallow it.
$ for h in 'Exercise 4\nEx1: even(0)\nEx2: even(n + 2) where even(n)' 'Exercise 2\nno\nExercise 4\neven(0)\n// Exercise 2: see there\neven(n + 2) where even(n)' 'Exercise 1\nSolution 2: (0, -1)' 'Solution 1\n{}\nSolution 2\nno' 'Exercise 1\n{}\n2. Aufgabe\nno' 'Aufgabe Nr. 2\nnein' 'Exercise 2\n```no```'; do printf '%b\n' "$h" > a.txt; induct sheets/matches.induct --mark a.txt | tail -n 1; done
a.txt,?,?,0,3,?
a.txt,0,1,0,3,4
a.txt,?,?,0,0,?
a.txt,0,1,0,0,1
a.txt,?,?,0,0,?
a.txt,0,1,0,0,1
a.txt,0,1,0,0,1

# Values: right in any spelling, then wrong, then for a person.
$ sh sheets/points nimm.induct D1 '(0,-1), (1,1), (2,1)' 'D1 = {(2, 1), (1, 1), (0, −1), (1, 1)}.' 'D₁ = {(0, -1),\n (1, 1),\n (2, 1)}' '(0, -1)\n(1, 1)\n(2, 1)' '{(0, -1); (1, 1); (2, 1)}' '{(0, -1), (1, 1)}' '{}' D1 '[(0, -1), (1, 1), (2, 1)]' 'the three atoms'
4 4 4 4 4 0 0 ? ? ?

$ sh sheets/points nimm.induct 'N(4)' -1 'N(4) = -1' 'Answer: −1' '$-1$' 1 '+1' 'no value' 'N(4)' '(4, -1)' '-1 or 1' lost '0 - 1'
4 4 4 4 0 0 0 ? ? ? ? ?

$ sh sheets/points nimm.induct 'N(7) = -1' No. false 'no, since N(7) = 1' n yes 'Ja!' 'no idea' 'no, or rather yes' 'N(7) = 1'
4 4 4 4 0 0 ? ? ?

$ sh sheets/points nimm.induct 'K(8)' '(5, 6, 7)' '{(5,6,7)}' '{(7, 6, 5)}' '{5, 6, 7}'
4 4 0 ?

$ sh sheets/points nimm.induct 'table N(a) for a in 0..4' '-1, 1, 1, 1, -1' '-1 1 1 1 -1' 'a | 0 | 1 | 2 | 3 | 4\n--|--\nN(a) | -1 | 1 | 1 | 1 | -1' "$(induct nimm.induct 'table N(a) for a in 0..4')" '[-1, 1, 1, 1, 1]' '-1, 1'
4 4 4 4 0 ?

$ sh sheets/points nimm.induct '1/2 + 1/4' 3/4 6/8 1/4 1 0.75 '1/2 + 1/4'; sh sheets/points nimm.induct '"a" ++ "b"' '"ab"' ab '"ba"'; sh sheets/points nimm.induct 'N(-1)' undefined 1
4 4 0 0 ? ?
4 4 0
4 0

$ sh sheets/points paths.induct 'edge(3, y)' 'y = 1\ny = 4' 'y = 4 or y = 1' '4, 1' 'y ∈ {1, 4}' 'y = 1' none yes; sh sheets/points paths.induct 'edge(x, y), x > 2' 'x = 3, y = 1; y = 4, x = 3' '{(3, 4), (3, 1)}' 'x = 1, y = 3\nx = 4, y = 3' 'x = 3'
4 4 4 4 0 0 ?
4 4 0 ?

# A bullet or a minus; a word that only starts with no; pairs that do not say which variable comes first.
$ sh sheets/points nimm.induct '{1, 2}' '- 1\n- 2'; sh sheets/points nimm.induct 'N(7) = -1' non-trivial 'no - it is won'; sh sheets/points nimm.induct 'w = N(a), a in 0..1' '(0, -1), (1, 1)' '(0, 1), (1, 1)'
?
? 4
? 0

# Bound names and logic variables may be others.
$ sh sheets/points $RULES/stlc.induct '(λx:bool. λy:bool. x) true ⟶ ?e' 'λy:bool. true' 'e = \\lambda z:bool. true' '(λx:bool. λy:bool. x) true ⟶ λa:bool. (true)' 'λy:bool. y'; sh sheets/points $RULES/combinators.induct 'K : ?τ' '?p → (?q → ?p)' '?p → ?p → ?p' 'α → β → α'
4 4 4 0
4 0 ?

$ sh sheets/points nimm.induct 'why N(4) = 1' 'R4 gives -1.' ''
? 0

$ printf 'use "nimm.induct"\nexercise "Show it." 4: prove N(a) = w implies (w = -1 iff a mod 4 = 0)\n' > s.induct; echo 'By induction.' > a.txt; : > empty.txt; induct s.induct --mark a.txt empty.txt; induct s.induct sheet | grep -c ' R[1-4]$'
file,1,total
a.txt,?,?
empty.txt,0,0
4

# Derivations. N(4) takes five steps; other right steps earn nothing, and a slip costs only its own.
$ A='1. (0, -1) R1\n2. (1, 1) R2\n3. (2, 1) R3\n'; sh sheets/points nimm.induct 'derive N(4)' "${A}4. (3, 1) R4 1-3\n5. (4, -1) R4 2-4" "${A}4. (3, -1) R4 1-3\n5. (4, 1) R4 2-4" "$A" "${A}4. (2, 1) R3\n5. (2, 1) R3\n6. (4, -1) R4 1-5" '1. (4, -1) by R4' '1. (4, -1) by R4 from 1' "${A}4. (3, 1) R4 1-3\n5. (4, -1) R4 2-4\n6. (5, 5) R1"
4 3 2 2 0 0 3.5

$ A='1. (0, -1) R1\n2. (1, 1) R2\n3. (2, 1) R3\n'; sh sheets/points nimm.induct 'derive N(3)' "${A}4. (3, 1) by Recursion from 1, 2, 3" "${A}4. (3, 1) R4" "${A}and so three is won" "${A}4. (3, N(3)) R4 1 2 3"
? ? ? ?

# Another derivation than Induct's is as good; with a slip in it, it cannot be measured against that.
$ A='1. path(1, 2) Step\n2. path(2, 3) Step\n3. path(3, 1) Step\n4. path(1, 3) Trans 1 2\n5. path(1, 1) Trans 4 3\n'; sh sheets/points paths.induct 'derive path(1, 2)' "${A}6. path(1, 2) Trans 5 1" "${A}6. path(1, 2) Trans 5 2"
4 ?

# A tree that is upside down, or so far out of line that its premises cannot be placed.
$ sh sheets/points nimm.induct 'derive N(3)' '(3, 1)\n--- R4\n(0, -1)'; sh sheets/points nimm.induct 'derive N(4)' '(0, -1)   (1, 1)   (2, 1)\n--- R2   --- R3   --- R4\n(1, 1)   (2, 1)   (3, 1)\n--- R4\n(4, -1)' '(0, -1)   (1, 1)   (2, 1)\n                            --- R2   --- R3   --- R4\n                            (1, 1)   (2, 1)   (3, 1)\n--- R4\n(4, -1)'
?
3 ?

# A chain must show its steps. A derivation under other bound names is not wrong.
$ echo 'S → aSb | ε' > g.induct; sh sheets/points g.induct 'derive aabb ∈ S' 'S ⇒ aSb ⇒ aaSbb ⇒ aabb' 'S ⇒* aabb' 'S ⇒ aSb ⇒+ aabb' 'S ⇒ aabb'; sh sheets/points $RULES/stlc.induct 'derive ∅ ⊢ λx:bool. x : ?τ' '1. y:bool ⊢ y : bool by T-Var\n2. ⊢ λy:bool. y : bool → bool by T-Abs from 1'
4 ? ? ?
?

# Bare elements are those of the set that is asked about, unless that needs the main set.
$ printf 'Base: P(0, 0)\nNext: P(m + 2, n + 1) where P(m, n)\nS → aSb | ε\nmain S\n' > p.induct; sh sheets/points p.induct 'derive (2, 1) ∈ P' '1. (0, 0) by Base\n2. (2, 1) by Next from 1' '1. (0, 0) by Base\n2. (2, 2) by Next from 1'
4 2

# The rules of a closure are on no sheet, so single steps lose nothing for lack of them.
$ sh sheets/points paths.induct 'derive edge*(1, 3)' '1. edge(1, 2)\n2. edge(2, 3)' "$(induct paths.induct --format steps 'derive edge*(1, 3)')"
? 4

# Feedback speaks as the exercise does.
$ printf 'f(0) = 1\nf(n + 1) = 2 * f(n)\nexercise "A": f(2) = y\nexercise "B": define f\n' > s.induct; printf 'Exercise 1\n5\nExercise 2\nf(0) = 1\n' > a.txt; induct s.induct 'mark "a.txt"' | grep '^ '; true
    the answer is not 5
    f(1) = 2 holds, but these rules do not derive it

# A derivation cannot ask about the key.
$ { sed 's|\.\./||' sheets/matches.induct; printf 'let secret = 4711\nexercise "Guess.": secret\n'; } > s.induct; printf 'Exercise 3\n1. (secret, 1) R1\n2. even(2) EvenStep\n3. (size({n | n in 0..9, even(n)}), 1) R1\n' > a.txt; induct s.induct 'mark "a.txt"' | grep -A 3 'Exercise 3'; true
? Exercise 3: ? of 3 points
    line 2: this speaks of something that is not on the sheet
    line 3: this speaks of something that is not on the sheet
    line 4: this speaks of something that is not on the sheet

# An answer without an end costs only its own exercise.
$ printf 'Exercise 3\n1. (size({[n] | n in 0..100000000}), 1)\nExercise 2\nno\n' > a.txt; induct sheets/matches.induct --memory 20M --mark a.txt sheets/right.txt
file,1,2,3,4,total
a.txt,0,1,?,0,?
sheets/right.txt,1,1,3,3,8

# Rules: right in other words; wrong, if only far out; and for a person.
$ sh sheets/points even.induct 'define even' 'even(0)\neven(n + 2) where even(n)' 'even(2 * n) where n in Nat' '0\n\nn\n-----\nn + 2' 'gerade(0)\nIf gerade(n), then gerade(n + 2).' 'even(n) where n in Nat, n mod 2 = 0' 'even(n) where n in Nat' 'even(2 * n) where n in 0..20' 'even(0)\neven(n + 2) where even(n), n != 100'
4 4 4 4 4 0 0 0

$ sh sheets/points even.induct 'define even' 'Zero is even, and so is two more than an even number.' 'even(2 * n) where n in 0..100000' 'even(n) where odd(n + 1)' 'g(0)\ng(n + 1) where u(n)\nu(n + 1) where g(n)' 'even(0)\neven(n + 2) where even(n), n < 5000' 'even(n) where n = 2 ^ 2 ^ 2 ^ 99' 'even(0)\neven(n + 2) where even(n), n != 50 * 50'
? ? ? ? ? ? ?

# Grammars: a difference in a longer word; a set that has the name of one on the sheet; one that breaks off; a letter that is meant as a variable.
$ printf 'alphabet Σ = {a, b}\nS → aSb | ε\nexercise "A": ab ∈ S\nexercise "B": define Eq\nEq → aEqb | bEqa | EqEq | ε\n' > s.induct; for a in 'X → aXbX | bXaX | ε' 'X → aXb | bXa | abX | baX | Xab | Xba | aaXbbbbXaa | bbXaaaaXbb | ε' 'S → aSb | ε' 'S → aSb |'; do printf 'Exercise 2\n%s\n' "$a" > a.txt; induct s.induct 'mark "a.txt"' | grep 'Exercise 2\|/sheet'; done; true
✓ Exercise 2: 1 of 1 point
✗ Exercise 2: 0 of 1 point
✗ Exercise 2: 0 of 1 point
✗ Exercise 2: 0 of 1 point

$ printf 'alphabet Σ = {a, b}\nTree ::= Leaf | Node(Tree, Tree)\nh(Leaf) = 0\nh(Node(l, r)) = 1 + max(h(l), h(r))\n' > h.induct; sh sheets/points h.induct 'define h' 'h(Leaf) = 0\nh(Node(a, b)) = 1 + max(h(a), h(b))' 'h(Leaf) = 0\nh(Node(l, r)) = 1 + min(h(l), h(r))'
? 0

# An answer may build on what the sheet shows, and on nothing else.
$ printf 'Exercise 5\norder(bool) = 0\norder(τ → τ2) = max(order(τ) + 1, order(τ2))\n' > a.txt; sed 's/ + 1, order(τ2))/, order(τ2)) + 1/' a.txt > b.txt; induct $RULES/types-sheet.induct --mark a.txt b.txt | cut -d , -f 6
5
2
0

$ printf 'use "even.induct"\nexercise "A": even(2)\nexercise "B": define four\nfour(n) where secret(n)\nsecret(4 * n) where n in Nat\n' > s.induct; for a in 'four(2 * n) where even(n)' 'four(n) where secret(n)' 'four(0)\nfour(even + 4) where four(even)' 'four(0)\n use  "s.induct"'; do printf 'Exercise 2\n%b\n' "$a" > a.txt; induct s.induct --mark a.txt | tail -n 1; done
a.txt,0,1,1
a.txt,0,?,?
a.txt,0,1,1
a.txt,0,0,0

$ printf 'syntax n in Int\nsyntax e in Term ::= n | e + e [left 1]\njudgment eval: e ⇓ n\nexercise "Define evaluation.": define eval\nn ⇓ n\ne1 + e2 ⇓ n where e1 ⇓ n1, e2 ⇓ n2, n = n1 + n2\n' > s.induct; printf 'Num: n ⇓ n\n\ne1 ⇓ n1   e2 ⇓ n2\n--- Add\ne1 + e2 ⇓ n2 + n1\n' > a.txt; sed 's/n2 + n1/n2 * n1/' a.txt > b.txt; induct s.induct --mark a.txt b.txt; induct s.induct sheet | grep -c ⇓
file,1,total
a.txt,1,1
b.txt,0,0
1

# A heading in words, or a number with the answer behind it, may be meant for the exercise that has none.
$ printf 'exercise "a": 1 < 2\nexercise "b": 2 < 1\n' > two.induct; printf 'Exercise 1\nyes\nExercise two\nno\n' > w.txt; printf 'Exercise 1\nyes\n2. no\n' > n.txt; printf 'Exercise 1\nYes, it is not so\nExercise 2\nno\n' > d.txt; printf 'Exercise 1\nYes, since 2 is not smaller\n' > r.txt; induct two.induct --mark w.txt n.txt d.txt r.txt
file,1,2,total
w.txt,?,?,?
n.txt,?,?,?
d.txt,?,1,?
r.txt,1,0,1
