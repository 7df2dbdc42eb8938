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
