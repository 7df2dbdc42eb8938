# Claims that are false, or have no meaning, and that a careless prover would prove. Where the counterexample may be
# out of reach, "not proved" will do: a loop prints the claims that are proved, or that give an error.

# A variable that occurs only in the body of a `forall` stands for all values, not for some.
$ induct proofs/traps.induct 'prove forall n in Nat: n + m = n; prove forall n in Nat: n = m; prove forall x in Nat: x > 0 implies (far(x, y) implies y < 0)' | grep -c ^false
3
[1]

$ induct proofs/traps.induct 'prove forall x in Nat: (far(x, y) implies y < 0) and x >= 0' > /dev/null; case $? in 1|3) ;; *) echo wrong;; esac

# A generator's own sort filters a comprehension.
$ induct proofs/traps.induct --raw 'size(nats([-10^20]))'; induct proofs/traps.induct 'prove forall n in Nat: n * n > 10^30 implies nats([-n]) = [-n]' > /dev/null; case $? in 1|3) ;; *) echo wrong;; esac
0

# A variable that only tolerates fractions is listed over the integers.
$ induct proofs/traps.induct 'tiny(1/2); some(1); none(1)'
yes
no
yes
[1]

$ for claim in 'tiny(x) implies some(1)' 'tiny(x) implies not none(1)'; do induct proofs/traps.induct "prove $claim" > /dev/null; case $? in 1|3) ;; *) echo "$claim";; esac; done

# A judgment under `not`, or in one branch of an `or`, is no source of fractions.
$ induct proofs/traps.induct 'half(7); either(7)'
no
no
[1]

$ for set in half either; do induct proofs/traps.induct "prove forall y in Rat: 2 * y = 10^30 + 1 implies $set(2 * y)" > /dev/null; case $? in 1|3) ;; *) echo "$set";; esac; done

# Recursion through a comprehension that has no meaning gives no axioms, from which anything would follow.
$ for claim in 'f(x) = 0' 'not f(x) = 0'; do induct proofs/circular.induct --timeout 1 "prove $claim" > /dev/null; case $? in 2|3) ;; *) echo "$claim";; esac; done

# An inner variable that equals a free one may be a fraction too.
$ induct proofs/traps.induct 'prove x = x implies not (y = x, 0 < y, y < 1); prove x > 0 implies forall y = x: y >= 1; prove tiny(x) implies not (y = x, y > 0)' | grep -c '^false, for x = 1/2'
3
[1]

# An inner `forall` does not capture the variable of an earlier `not`: pair(1, 5000) holds, so this is true.
$ induct proofs/traps.induct 'prove forall x in {1}: (not pair(x, y)) implies forall y in {0}: y > x'
~ proved

# `not not` does not hide a cycle through negation.
$ for claim in 'twice(0)' 'not twice(0)'; do induct proofs/traps.induct "prove $claim" > /dev/null; case $? in 2|3) ;; *) echo "$claim";; esac; done
