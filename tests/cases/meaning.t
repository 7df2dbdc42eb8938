# Premises, K, missing values, the order of a list, and lower bounds.

# Above the bar a judgment is a premise; after `where`, only if it is recursive.
$ printf '%s\n' 'p(0)' '' 'p(n)' '---' 'q(n)' '' 'r(n) where p(n)' > a.induct; induct a.induct --raw 'layer(q(0)); layer(r(0)); K(q(0)); K(r(0))'
2
1
{p(0)}
{}

# A helper is a premise only as a whole side of `=`.
$ printf '%s\n' 'g(x) = x + 1' 'f(0) = 0' '' 'g(n) = m, g(m) > 0, f(n - 1) + 1 = w' '---' 'f(n) = w where n > 0' > a.induct; induct a.induct --raw 'K(2); K(f(2) = _); K(2) = {(g(2), 1)}; layer(f(2))'
{(g(2), 1)}
{(g(2), 1)}
yes
3

# A call comes after the calls in its arguments: ack(1, 0) is 2.
$ induct numbers.induct --raw 'K(ack(1, 1) = _); K(ack(0, 0) = _); K(gcd(12, 8) = _); K(gcd(4, 0) = _); layer(gcd(12, 8))'
{((1, 0), (0, 2))}
{}
{(8, 4)}
{}
3

# A comprehension's facts come once each, at their first use.
$ printf '%s\n' 'F(n) = sum([F(m) | t in [1, 2, 1], m = n - t, m >= 0]) + 1 where n in Nat' > a.induct; induct a.induct --raw 'K(3); F(2)'
{(2, 1)}
8

$ printf '%s\n' 't(0)' 't(n) where n in 1..5, forall m in 0..n-1: t(m)' > a.induct; induct a.induct --raw 'K(3); layer(t(3))'
{(0, 1, 2)}
4

$ printf '%s\n' 't(0)' 't(n) where n in 1..5, exists m in 0..n-1: t(m)' > a.induct; induct a.induct --raw 'K(3); layer(t(3))'
{0, 1, 2}
2

$ printf '%s\n' 't(0)' 't(n) where n in 1..5, t(n - 1) or t(n - 2)' > a.induct; induct a.induct --raw 'K(3); K(1); layer(t(3))'
{1, 2}
{0}
3

$ printf '%s\n' 'win(p) where p in Nat, q in {p - 1, p - 2}, q >= 0, not win(q)' > a.induct; induct a.induct --raw 'K(4); layer(win(4))'
{}
1

$ printf '%s\n' 'p(x) where not p(x)' > a.induct; induct a.induct --raw 'p(1)'
! depends on itself
[2]

$ printf '%s\n' 'f(n) = size({x | x in 0..1, f(n) = x})' > a.induct; induct a.induct --raw 'f(1)'
! depends on itself
[2]

# A call with several values contributes each.
$ printf '%s\n' 'f(1) = 2' 'f(1) = 3' > a.induct; induct a.induct --raw '{f(1) + f(1) | _ in 1..1}; f(1) != f(1); 1 < f(1) < 3; [f(x) | x in 1..1] = [2, 3]'
{4, 5, 6}
yes
yes
yes

# A missing value makes a comparison false, and its negation true.
$ printf '%s\n' 'f(1) = 2' > a.induct; induct a.induct --raw 'f(2) != 1; f(2) not in {1}; 1 not in f(2); 1 div 0 not in 1..3; 1 not in 1..#; forall x in f(2): 1 = 1; not f(2) = 1'
no
no
no
no
no
no
yes
[1]

$ printf '%s\n' 'f(1) = 2' > a.induct; induct a.induct --raw 'if f(2) = 1 then 1 else 0; if 1 = 1 then 5 else f(2); 1 = 1 or f(2) = 1; {x | x in 1..2, f(x) > 0}'
0
5
yes
{1}

$ printf '%s\n' 'f(1) = 2' > a.induct; induct a.induct '{f(x) | x in 1..2}; {x | x in f(2)}; [x | x in 1..(1 div 0)]; max({}); # + 1' | grep -c 'has no value$'
5
[1]

$ printf '%s\n' 'f(x) = 6 div x where x in 0..2' > a.induct; induct a.induct --raw 'D1'
{(1, 6), (2, 3)}

# Lists follow their generators.
$ printf '%s\n' 'p(1, 3)' 'p(1, 2)' 'p(0, 9)' > a.induct; induct a.induct --raw '[y | p(_, y)] = [9, 2, 3]; [x | x in [3, 1, 3]] = [3, 1, 3]; [x | x in [1, 2], x in [1, 1, 2]] = [1, 2]; [1 | _ in 1..3] = [1, 1, 1]; [(x, y) | x, y in [2, 1]] = [(2, 2), (2, 1), (1, 2), (1, 1)]'
yes
yes
yes
yes
yes

# Lower bounds end a search that would fall for ever.
$ printf '%s\n' 'e(-5)' 'e(n + 2) where e(n)' > a.induct; induct a.induct --raw 'e(0); e(1); K(-4)'
no
yes
{}
[1]

$ printf '%s\n' 'e(1)' 'e(2 * n) where e(n)' 'e(n + 3) where e(n)' > a.induct; induct a.induct --raw 'e(3); e(10)'
no
yes
[1]

$ printf '%s\n' 'let k = 2' 'e(0)' 'e(n) where e(m), n = m + k' > a.induct; induct a.induct --raw 'e(3); e(4)'
no
yes
[1]

$ printf '%s\n' 'e(0)' 'e(n) where t in {4, 6}, e(n - t)' > a.induct; induct a.induct --raw '{n | n in 0..10, e(n)}'
{0, 4, 6, 8, 10}

$ printf '%s\n' 'let starts = 3..4' 'e(n) where n in starts or n = 1' 'e(n) where e(n - 5)' > a.induct; induct a.induct --raw '{n | n in -9..9, e(n)}'
{1, 3, 4, 6, 8, 9}

$ printf '%s\n' 'e(0)' 'e(a) where a = b + 1, b = c + 1, c = d + 1, d = f + 1, f = g + 1, e(g)' > a.induct; induct a.induct --raw 'e(7); e(10)'
no
yes
[1]

$ printf '%s\n' 'let edges = {(1, 2, 4), (2, 3, 1), (3, 1, 2)}' 'cost(x, x, 0) where x in 1..3' 'cost(x, z, c + d) where (x, y, c) in edges, cost(y, z, d)' > a.induct; induct a.induct --raw 'cost(1, 3, 5); cost(1, 3, 12); cost(1, 3, 6)'
yes
yes
no
[1]

# A bound must not cut off a fact: here it falls, and one branch is lower than the other.
$ printf '%s\n' 'e(0)' 'e(n - 1) where e(n), n > -20' 'p(x) where x = 5 or x = -7' 'q(x) where if x > 3 then x in 4..5 else x in -9..-8' > a.induct; induct a.induct --raw 'e(-20); p(-7); q(-9)'
yes
yes
yes

# An endless branch hides nothing.
$ printf '%s\n' 'p(n) where p(n + 1)' 'p(n) where q(n)' 'q(3)' > a.induct; induct a.induct --raw 'p(0)'
yes

# The bound cuts what is printed, and no answer.
$ printf '%s\n' 'e(0)' 'e(n + m) where e(n), m in Nat' > a.induct; induct a.induct --bound 3 'D2; 100 in D2; 100 in D1; size(D2)'
D2 = {0, 1, 2}  (partial)
yes
no
size(D2) is unknown
[3]
