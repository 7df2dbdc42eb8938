# Faults that tests/property found.

# A list follows the order of its generators, also where a later one is cheaper to walk.
$ printf 'f(0)\nf(n + 1) where f(n), n < 2\n' > a.induct; induct a.induct --raw '[(x, y) | f(x), y in [7, 8]] = [(0, 7), (0, 8), (1, 7), (1, 8), (2, 7), (2, 8)]'
yes

# A forall has a premise for each turn, even if two are the same fact.
$ printf 'A: ok(1)\nB: ok(1)\nR: ok(2) where forall q in {3, 5}: ok(q mod 2)\n' > a.induct; induct a.induct --raw 'K(2); count ok(2)'
{(1, 1)}
4

# K walks a forall's range, here an empty one, although the body does not use its variable.
$ printf 'g(w ++ "a") where g(w), size(w) < 3\np(0) = 1\np(n + 1) = p(n) where forall g(v): p(n) <= 4\n' > a.induct; induct a.induct 'K(1)'
K(1) = {0}

# The goal is matched before any premise is asked: no rule concludes w({}), so there is no cycle.
$ printf 'let bags = {{}, {0}, {1}, {0, 1}}\nw(S union {p}) = 1 where S in bags, S union {p} in bags, w(S) = v\nw(S union {p}) = 2 where S union {p} in bags, not w(S minus {p}) = 5\n' > a.induct; induct a.induct --raw 'w({0})'
1
2

# A set of tuples gives each of its places a lower bound.
$ printf 'f(a) = b where (a, b) in {(1, 1), (2, 5)}\nf(r + s + 2) = 0 where f(r) = v, f(s) = w\n' > a.induct; induct a.induct 'f(5)'
f(5) = 0

# A premise below its lower bound rules out the candidate, also in a `forall`; a filter's only its round.
$ printf 'h(3)\nh(n) where n in 0..5, h(n), forall k in n - 2..n - 1: h(k)\n' > a.induct; induct a.induct --raw 'K(4); K(5)'
{}
{(5, 3, 4)}

$ printf 'f(0) = 0\nf(n) = size({k | k in -2..n-1, f(k) = 0}) where n > 0\n' > a.induct; induct a.induct 'K(2)'
K(2) = {(0, 1)}

# K solves no premise for a value that only other values need.
$ printf 'f(0) = 1\nf(n + 2) = 1 where f(n) = v, forall k in [1, 2]: f(n) = v\n' > a.induct; induct a.induct 'K(3)'
K(3) = {(1, 1, 1)}

$ printf 'f(0) = 1\nf(n + 2) = max({v + f(k) | k in {n}}) where f(n) = v\n' > a.induct; induct a.induct 'K(3)'
K(3) = {(1, 1)}

$ printf 'g("") = 1\ng(w ++ "b") = m where g(w) = v, m in 0..2, m = v * mex({k | k in [1]})\n' > a.induct; induct a.induct 'K("b")'
K("b") = {""}

# A recursive grammar generates only if nothing else can.
$ printf 'Tree ::= Leaf | Un(Tree)\np(Leaf)\np(Un(t)) where p(t), t = Leaf\n' > a.induct; induct a.induct 't in Tree, p(t)'
t = Leaf
t = Un(Leaf)

# A semicolon ends a premise, so only k is in the range.
$ printf '10\n\nn; k in 1..2\n---\nn + k\n' > a.induct; induct a.induct D2
D2 = {10, 11, 12}

# K takes a forall's rounds from its range, also where the body has more arguments known.
$ printf 'p(1)\np(n) where p(n)\nq(1, 0) where forall p(n): q(0, n)\nq(0, 5)\n' > a.induct; induct a.induct 'K(1, 0)'
K(1, 0) = {(0, 1)}

# A round whose collection cannot be had is no round less: there is no such instance.
$ printf 'g(0) = {0}\np(0)\np(n + 1) where p(n), forall k in g(n): p(k)\ng(n) = {} where p(n), n > 9\n' > a.induct; induct a.induct --raw 'K(p(1)); K(p(2))'
{(0, g(0), 0)}
{}

# A call that an equation shows stands under it, also if it comes from a side condition.
$ printf 'g(n) = n + 1\nf(n) = 2 * y where y = g(n)\n' > a.induct; induct a.induct 'trace f(3)'
f(3) = 2 * g(3) = 8
  g(3) = 4

$ printf 'g(n) = n + 1\nf(n) = sum([g(k) | k in 1..n])\n' > a.induct; induct a.induct 'trace f(2)'
f(2) = sum([g(1), g(2)]) = 5
  g(1) = 2
  g(2) = 3

# An equation is not ticked before its comprehension is worked out.
$ printf 'q(r) where r = [n | k in {0}], n in {0}\n' > a.induct; induct a.induct 'why q([1])'
✗ q([1]) is not derivable
  by q.1:
    ✓ n in {0} for n = 0
    ✗ [n | k in {0}] is [0], which does not match
[1]

# The value that a rule needs is not given as one that the expression has.
$ printf 'g(1) = 1\nf(x, n) where x = max({g(k) | k in {n}})\nh(x, n) where x = (if n > 0 then 1 else 2)\n' > a.induct; induct a.induct 'why f(5, 2); why h(5, 2)'
~ ✗ max({g(k) | k in {n}}) has no value for n = 2 at k = 2
~ ✗ (if n > 0 then 1 else 2) does not match 5 for n = 2
[1]

# No condition is blamed in a rule whose conclusion does not match.
$ printf 'q(2 * n + 1) where n in 0..9, 1 > 2\nh(w ++ w) where w ++ w in words("ab", 3), w = "b"\n' > a.induct; induct a.induct 'why q(4); why h("ab")'
✗ q(4) is not derivable
  q.1: the conclusion does not match
✗ h("ab") is not derivable
  h.1: the conclusion does not match
[1]

# {0, 2} union {1} is {0, 1, 2}, whichever member is first taken for the mex.
$ printf 'q({0, 2}) = 0\nq(S union {mex(S)}) = n where q(S) = n, S union {mex(S)} in {{0, 1, 2}}\n' > a.induct; induct a.induct 'why q({0, 1, 2}) = 5' | grep -c 'it concludes\|does not match {0, 1, 2}' | cat; true
1

# The instance with a = 0 has no premises, which ticks no other candidate.
$ printf 'f(a + b) = size({f(k + 9) | k in 1..a}) where a in 0..1, b in 0..1\n' > a.induct; induct a.induct 'candidates 1' | grep 'by f'
  ✗ 10  by f.1

# A match that had to wait shows the values for which it fails.
$ printf 'h(1)\np(0) where max(t, t) in {2}, h(t)\n' > a.induct; induct a.induct 'why p(0)'
~ for t = 1
[1]

# A call in the element of a comprehension is traced, also outside the conclusion.
$ printf 'f(0) = 1\nf(1) = w where w = max({f(k) | k in {0}})\n' > a.induct; induct a.induct 'trace f(1)'
f(1) = 1
  f(0) = 1
