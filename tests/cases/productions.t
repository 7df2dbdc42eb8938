# Grammars as printed.

$ induct paper/grammar.induct 'aab ∈ R; aba ∈ R; T ⇒ aba; T ⇒* aba; T ⇒* XXX; X ⇒* aba; S ⇒* ε'
yes
no
no
yes
yes
no
no
[1]

$ induct paper/grammar.induct 'derive R ⇒* aab; derive XT ⇒* aXX; derive T ⇒+ ε; derive S ⇒ aTb; T ⇒* T; T ⇒+ T; X ⇒ w'
R ⇒ S ⇒ aTb ⇒ aXb ⇒ aab
XT ⇒ aT ⇒ aXTX ⇒ aXX
T ⇒ ε
S ⇒ aTb
yes
no
w = a
w = b
[1]

# Operators and brackets are letters, in commands too.
$ induct paper/expr.induct 'a+a*a ∈ E; (a + a) * a ∈ E; (a ∈ E; E ⇒ E+T => T+T; E ⇒ T ⇒ a; derive E ⇒* a*a; count a+a; D4'
yes
yes
no
yes
no
E ⇒ T ⇒ T*F ⇒ F*F ⇒ a*F ⇒ a*a
a+a has 1 derivation
D4 = {a, a*a, a+a, a+a*a}
[1]

$ induct paper/expr.induct --format steps 'derive (a)+a' > s.txt; induct paper/expr.induct 'verify "s.txt"; rules'
~ steps hold
~ E → E + T | T
~ T → T * F | F
~ F → (E) | a

$ induct paper/lists.induct '(((a,a),^,(a)),a) ∈ S; a,a ∈ T; derive S ⇒* (a,^)'
yes
yes
S ⇒ (T) ⇒ (T,S) ⇒ (S,S) ⇒ (a,S) ⇒ (a,^)

$ induct paper/dyck.induct '(() ∈ S; ∀ w ∈ D3: (w) ∈ S; count (); why S ⇒* )('
~ no
~ yes
~ () has infinitely many derivations
~ ✗ ")(" ∈ S is not derivable
[1]

# The two leftmost derivations of a sum of three.
$ echo 'E -> E+E | a.' > a.induct; induct a.induct 'derive all E ⇒* a+a+a' | sort
E ⇒ E+E ⇒ E+E+E ⇒ a+E+E ⇒ a+a+E ⇒ a+a+a
E ⇒ E+E ⇒ a+E ⇒ a+E+E ⇒ a+a+E ⇒ a+a+a

# Longer names.
$ induct paper/english.induct 'the girl likes a flower ∈ ⟨SENTENCE⟩; derive <NOUN-PHRASE> =>* a boy'
yes
⟨NOUN-PHRASE⟩ ⇒ ⟨ARTICLE⟩ ⟨NOUN⟩ ⇒ a ⟨NOUN⟩ ⇒ aboy

$ induct paper/bnf.induct '-109 ∈ <signed integer>; 109 ∈ <signed integer>; |{d | d ∈ <digit>}|; rules'
~ yes
~ no
~ = 10
~ ⟨digit⟩ ::= 0 | 1 | ... | 9
[1]

$ printf '%s\n' "S → S₁ | S1 | S'" 'S₁ → λ' 'S1 → "S" "|"' "S' → λx" '   → S₁1' > a.induct; induct a.induct 'members up to 2'
ε
1
"S|"
λx

# Several productions on a line, or in braces.
$ induct paper/german.induct 'derive S ⇒* abba; rules'
~ S ⇒ aB ⇒ abS ⇒ abbA ⇒ abba
~ P = {S → aB | bA, A → a | aS | bAA, B → b | bS | aBB}

# Rules and grammars speak of each other, also across files.
$ printf 'use "paper/grammar.induct"\nY → RcZ\nw ∈ Z if w ∈ X\n' > a.induct; induct a.induct 'abca ∈ Y; Y ⇒* aTbcZ; members up to 4' | xargs
yes yes abca abcb baca bacb

$ printf 'use "paper/grammar.induct"\nS → cR\n' > a.induct; induct a.induct "cab ∈ S; derive S ⇒* cab"
yes
S ⇒ cR ⇒ cS' ⇒ caTb ⇒ cab

# Slips.
$ for text in 'S → aT' 'Sum → Term | Trem;Term → 1' 'S → aS | eps' 'alphabet Σ = {a};S → b' 'S → aSBC | aBC;CB → BC;aB → ab' 'S → a |' 'S → "a' 'S → a ... z'; do tr ';' '\n' <<< "$text" > a.induct; induct --check a.induct 2>&1 | grep -m1 '^a.induct' | cut -d';' -f1; done
a.induct:1:6: warning: `T` has no production, so it yields no word
a.induct:1:14: warning: `Trem` has no production, so it yields no word
a.induct:1:10: warning: this is a word of 3 letters
a.induct:2:5: warning: `b` is not in the alphabet Σ
a.induct:2:1: error: `CB` looks like 2 symbols, but only context-free grammars are read
a.induct:1:8: error: an alternative must come here
a.induct:1:5: error: this string is never closed
a.induct:1:7: error: to make a letter of this, put it in straight quotes
[2]

$ echo 'S → aT | b' > a.induct; induct a.induct 'members up to 9; induction T' 2> /dev/null
b
T has no rule, so it is empty and there is nothing to prove

$ induct paper/grammar.induct 'R ⇒* abc' 2>&1 | head -1 | cut -d';' -f1
command:1:1: error: `c` is neither a letter nor a set of the grammar
[2]

# What had a reading keeps it: entries of a map, a rule's name, a judgment, and an implication.
$ printf 'f(x) = {\n  x -> 1,\n  2 -> x\n}\nE->I: p(1)\n' > a.induct; induct a.induct 'f(1); p(1)'
f(1) = {1 -> 1, 2 -> 1}
yes

$ printf 'syntax n in Int\njudgment step: n → n\nn → 0\n' > a.induct; induct a.induct '5 → ?n'
n = 0

$ induct paper/grammar.induct 'ab ∈ S ⇒ ab ∈ R; S(ab) ⇒ R(ab); a ∈ X ⇒ a ∈ S'
yes
yes
no
[1]

# A letter that looks like a variable has a warning, unless it is quoted or its place evidently holds words.
$ printf 'E → E+x | x\ndouble(x) = 2\n' > a.induct; induct a.induct 'double(x)' 2>&1
a.induct:2:8: warning: `x` is a letter in this file, so the rule is about that letter alone; give a variable another name, or write "x" if the letter is meant
  double(x) = 2
         ^
double(x) = 2

$ for r in 'long(x) where x ∈ E, |x| > 2' 'len([x] ++ r) = 1 + size(r)' '(x, 1)' 'x ∈ T if x ∈ E'; do printf 'E → E+x | x\n%s\n' "$r" > a.induct; induct a.induct '1 + 1' 2>&1 | grep warning | cut -d, -f1; done
a.induct:2:6: warning: `x` is a letter in this file
a.induct:2:6: warning: `x` is a letter in this file
a.induct:2:2: warning: `x` is a letter in this file
a.induct:2:1: warning: `x` is a letter in this file

$ printf 'E → E+x | x\nsyntax u in E\nval(x) = 1\nval(u+x) = val(u) + 1\nprice("x") = 5\n' > a.induct; induct a.induct 'val(x+x); price(x)' 2>&1
val(x+x) = 2
price(x) = 5

$ printf 'alphabet Σ = {a, b}\nh(a) = a\nh(b) = ab\nvowel(a)\nsame(b, b)\n' > a.induct; induct a.induct 'h(b)' 2>&1 | cut -d, -f1 | grep -v '^ '
a.induct:5:6: warning: `b` is a letter in this file
h(b) = ab

# So has a semicolon, if every production ends in one.
$ for g in 'S → a; | b\nT → (S)   | a;' 'S → aSb | ab;\nT → a;'; do printf "$g\nS → c;\n" > a.induct; induct a.induct '1 + 1' 2>&1 | grep warning | cut -c1-68; done
a.induct:3:6: warning: the `;` that each line ends in is read as a l

$ printf 'S → AB\nAB → BA\nA → a\nB → b\n' > a.induct; induct a.induct 'members up to 2' 2>&1 | grep -v '^ ' | cut -d, -f1,2
a.induct:2:1: warning: `AB` looks like 2 symbols, but is taken as one name
ba

# Letters of a declared alphabet after a set make no name of their own.
$ printf 'alphabet Σ = {a, b}\nEq → aEqb | ε\nL → aLb | aLbb | ε\n' > a.induct; induct a.induct 'abb ∈ L' 2>&1
yes
