# Exercises from textbooks, typed in as they stand there. None of them is in rules/.

# Regular expressions. The words with no two a's in a row are counted by Fibonacci's numbers.
$ induct textbook/regex.induct --raw '[size({w | w in words("ab", n), size(w) = n, matches(w, noAA)}) | n in 0..8]' | xargs
1 2 3 5 8 13 21 34 55

# Brzozowski's theorem.
$ induct textbook/regex.induct 'forall r in D(3, Re), w in words("ab", 3): matches(w, r) iff nullable(ders(w, r))'
yes

$ induct textbook/regex.induct 'matches(w, Cat(Alt(Chr("a"), Eps), Chr("b")))'
w = "b"
w = "ab"

# A star may match the empty word any number of times.
$ induct textbook/regex.induct --raw 'count matches("a", Star(Star(Chr("a"))))'
infinite

# Hopcroft and Ullman's example of the CYK algorithm; the counts by length are from a CYK table.
$ induct textbook/cyk.induct --raw 'S("baaba"); count S("baaba"); S("aab")'
yes
2
no
[1]

$ induct textbook/cyk.induct --raw '[size({w | w in words("ab", n), size(w) = n, S(w)}) | n in 1..7]' | xargs
0 2 2 5 9 17 34

$ induct textbook/grammars.induct --raw 'E("x+x*(x+x)"); count E("x+x*x+x"); E("x+")'
yes
1
no
[1]

# A sum of five has the fourth Catalan number of readings, and there are 2^4 palindromes of length 7.
$ induct textbook/grammars.induct --raw 'count Amb("x+x+x+x+x"); size({w | w in words("ab", 7), size(w) = 7, Pal(w)})'
14
16

# Binary trees: by height (OEIS A003095), by nodes (A000108), and AVL trees by height (A029758).
$ induct textbook/trees.induct --raw '[size(D(n)) | n in 0..5]; [size({t | nodes(t) = n}) | n in 0..6]' | xargs
0 1 2 5 26 677 1 1 2 5 14 42 132

$ induct textbook/trees.induct --raw '[size({t | t in D5, avl(t, h)}) | h in 0..4]' | xargs
1 1 3 15 315

$ induct textbook/trees.induct 'forall t in D5: leaves(t) = nodes(t) + 1 and leaves(t) <= 2^height(t) and mirror(mirror(t)) = t'
yes

$ induct textbook/trees.induct 'mirror(t) = Node(Leaf, Node(Leaf, Leaf))'
t = Node(Node(Leaf, Leaf), Leaf)

# Subtyping: an arrow is contravariant on the left, and transitivity does not keep a "no" from ending.
$ induct textbook/subtyping.induct 'sub(Arrow(Real, Whole), Arrow(Whole, Top)); sub(Arrow(Whole, Whole), Arrow(Real, Whole)); sub(Real, Whole)'
yes
no
no
[1]

# Top, and a pair of any of Whole's three supertypes with either of Bool's two.
$ induct textbook/subtyping.induct --raw 'size({T | sub(Pair(Whole, Bool), T)})'
7

# Relations run backwards.
$ induct textbook/peano.induct 'plus(x, y, num(2))'
x = Z, y = S(S(Z))
x = S(Z), y = S(Z)
x = S(S(Z)), y = Z

$ induct textbook/peano.induct 'plus(x, x, num(4)); times(num(2), num(3), num(n)); plus(x, x, num(5))'
x = S(S(Z))
n = 6
no
[1]

$ induct textbook/peano.induct 'append(x, y, [1, 2])'
x = [], y = [1, 2]
x = [1], y = [2]
x = [1, 2], y = []

$ induct textbook/peano.induct --raw 'size({p | perm([1, 2, 3, 4], p)}); size({p | perm(p, [1, 2, 3, 4])})'
24
24

# A stack machine runs compiled code to the expression's value, in one step for each instruction.
$ induct textbook/machine.induct 'steps((comp(Mul(Add(Num(1), Num(2)), Num(4))), []), ([], s))'
s = [12]

$ induct textbook/machine.induct --raw 'size({y | steps((comp(Mul(Add(Num(1), Num(2)), Num(4))), []), y)})'
6

# Wythoff's game is lost at the pairs (OEIS A000201, A001950); its Grundy values are A004481.
$ induct textbook/wythoff.induct --raw '{(a, b) | a, b in 0..20, a <= b, lost((a, b))}'
{(0, 0), (1, 2), (3, 5), (4, 7), (6, 10), (8, 13), (9, 15), (11, 18), (12, 20)}

$ induct textbook/wythoff.induct --raw '[G((3, b)) | b in 0..9]' | xargs
3 4 5 6 2 0 1 9 10 12

# Pascal's triangle, McCarthy's 91 function, Levenshtein's distance and Hamming's numbers (OEIS A051037).
$ induct textbook/recurrences.induct --raw 'choose(30, 15); {M(n) | n in -20..101}; dist("kitten", "sitting"); {n | n in 1..20, hamming(n)}'
155117520
{91}
3
{1, 2, 3, 4, 5, 6, 8, 9, 10, 12, 15, 16, 18, 20}

# Jugs of 3 and 5 litres measure 4 in six pourings, and one of them is always full or empty.
$ induct textbook/recurrences.induct --raw 'layer(jugs(3, 4)) - 1; jugs(1, 1)'
6
no
[1]

# CCS: two processes move alone or together. a|b is bisimilar to a.b + b.a, but t.(a + b) is not to t.a + t.b.
$ induct textbook/ccs.induct --raw '{x | trans(Par(Pre(In("a"), Nil), Pre(Out("a"), Nil)), x, _)}'
{Tau, In("a"), Out("a")}

$ induct textbook/ccs.induct 'forall a = Pre(In("a"), Nil), b = Pre(In("b"), Nil): bisim(Par(a, b), Sum(Pre(In("a"), b), Pre(In("b"), a))) and not bisim(Pre(Tau, Sum(a, b)), Sum(Pre(Tau, a), Pre(Tau, b)))'
yes

# Surreal numbers, whose order recurses through negation.
$ induct textbook/surreal.induct 'eq(plus(half, half), one); eq(half, one)'
yes
no
[1]

# The automaton needs 2^2 subsets, and accepts half of all words.
$ induct textbook/nfa.induct --raw '{S | subsets(S)}; size({w | w in words("ab", 6), size(w) = 6, accepts(w)})'
{{0}, {0, 1}, {0, 2}, {0, 1, 2}}
32

# Natural deduction proves the axioms K and S, though the elimination rules leave a formula open.
$ induct textbook/deduction.induct 'nd({}, Imp(A, Imp(B, A))); nd({}, Imp(Imp(A, Imp(B, C)), Imp(Imp(A, B), Imp(A, C))))'
yes
yes

$ induct textbook/deduction.induct --format steps 'derive nd({}, Imp(And(A, B), And(B, A)))' 2> /dev/null | grep -o 'by [^ ]*' | LC_ALL=C sort | xargs
by Hyp by →I by ∧E1 by ∧E2 by ∧I
