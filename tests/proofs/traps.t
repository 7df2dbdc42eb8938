# False claims of shapes that the random ones seldom have. Only the search for a proof gets them, so no counterexample
# can hide a wrong reading of the rules. Each line ends with how many proofs the checker has refused.

# A variable without a range is not a witness to choose: m = 1 refutes both.
$ search 4000000 'p(0)' 'prove forall n in Nat: n + m = n' 'prove forall n in Nat: n = m' | grep ^outcome | tr '\t' ' '
outcome open 0
outcome open 0

# A generator's own condition counts: nats([-1]) is empty.
$ search 4000000 'nats(A) = [x | x in Nat inter A]' 'prove forall n in Nat: nats([-n]) = [-n]' | grep ^outcome | tr '\t' ' '
outcome open 0

# tiny(1/2) holds, but a search lists only integers.
$ search 4000000 "$(cat tiny.induct)" 'prove tiny(x) implies some(1)' 'prove tiny(x) implies not (y = x, y > 0)' | grep ^outcome | tr '\t' ' '
outcome open 0
outcome open 0

# This definition goes round in a circle, through a comprehension, so it must give no axioms.
$ search 4000000 'f(x) = sum([if f(y) = 0 then 1 else (if y != y then f(y) else 0) | y in [x]])' 'prove f(x) = 0' 'prove not f(x) = 0' | grep ^outcome | tr '\t' ' '
outcome open 0
outcome open 0

# Likewise through `not`.
$ search 4000000 'p(n) where n in Nat, not p(n)' 'prove p(0)' 'prove not p(0)' | grep ^outcome | tr '\t' ' '
outcome open 0
outcome open 0

# Rule induction shows that the least set is empty. The greatest one has every number.
$ for kind in '' 'coinductive p'; do search 4000000 "$(printf '%s\n' 'p(n) where n in Nat, p(n + 1)' "$kind")" 'prove p(n) implies n < 0'; done | grep ^outcome | tr '\t' ' '
outcome proved 0
outcome open 0

# f(n) = n has one exception, far out; and there is no g(1), so the `forall` is false.
$ search 4000000 "$(cat gaps.induct)" 'prove forall n in Nat: f(n) = n' 'prove forall n in Nat: forall x in g(n): x = x' | grep ^outcome | tr '\t' ' '
outcome open 0
outcome open 0
