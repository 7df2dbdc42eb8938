# Claims from exercise sheets; only the verdicts are checked. Each false claim is a true one with a small change.

# Sums, inequalities and divisibility.
$ induct coursework/numbers.induct 'prove forall n in Nat: 6 * sq(n) = n * (n + 1) * (2 * n + 1)'
~ proved

$ induct coursework/numbers.induct 'prove forall n in Nat: cubes(n) = (n * (n + 1) / 2)^2'
~ proved

$ induct coursework/numbers.induct 'prove forall n in Nat: geo(n) = 2^(n + 1) - 1'
~ proved

$ induct coursework/numbers.induct 'prove forall n in Nat, n >= 4: fact(n) > 2^n'
~ proved

$ induct coursework/numbers.induct 'prove forall n in Nat: 3 | n^3 - n'
~ proved

$ induct coursework/numbers.induct 'prove forall n in Nat: 3 | 4^n - 1'
~ proved

$ induct coursework/numbers.induct 'prove forall n in Nat: sum([2 * i - 1 | i in 1..n]) = n^2'
~ proved

$ induct coursework/numbers.induct 'prove forall n in Nat: sum([i * fact(i) | i in 1..n]) = fact(n + 1) - 1'
~ proved

$ induct coursework/numbers.induct 'prove forall n in Nat, n >= 3: fact(n) > 2^n'
~ false, for n = 3
[1]

$ induct coursework/numbers.induct 'prove forall n in Nat: 4 | n^3 - n'
~ false, for n = 2
[1]

# Recurrences.
$ induct coursework/numbers.induct 'prove forall n in Nat: fsum(n) = fib(n + 2) - 1'
~ proved

$ induct coursework/numbers.induct 'prove forall n in Nat: fsq(n) = fib(n) * fib(n + 1)'
~ proved

$ induct coursework/numbers.induct 'prove forall n in Nat: fib(n) < 2^n'
~ proved

$ induct coursework/numbers.induct 'prove forall n in Nat: a(n) = 2^n + 3^n'
~ proved

$ induct coursework/numbers.induct 'prove forall x in Int, m, n in Nat: pow(x, m + n) = pow(x, m) * pow(x, n)'
~ proved

$ induct coursework/numbers.induct 'prove forall n in Nat: tf(n, 1) = fact(n)'
~ proved

$ induct coursework/numbers.induct 'prove forall n in Nat: ack(1, n) = n + 2'
~ proved

$ induct coursework/numbers.induct 'prove forall n, k in Nat, k > n: C(n, k) = 0'
~ proved

$ induct coursework/numbers.induct 'prove forall n in Nat: fsum(n) = fib(n + 2)'
~ false, for n = 0
[1]

# Sets of numbers.
$ induct coursework/numbers.induct 'prove forall n in Nat: win(n) iff n mod 3 != 0'
~ proved

$ induct coursework/numbers.induct 'prove stamp(n) implies exists i, j in Nat: n = 3 * i + 5 * j'
~ proved

$ induct coursework/numbers.induct 'prove stamp(n) and stamp(m) implies stamp(n + m)'
~ proved

$ induct coursework/numbers.induct 'prove even(n) implies n mod 2 = 0'
~ proved

$ induct coursework/numbers.induct 'prove even(n) implies not odd(n)'
~ proved

$ induct coursework/numbers.induct 'prove forall n in Nat, n >= 7: stamp(n)'
~ false, for n = 7
[1]

# Fractions.
$ induct coursework/fractions.induct 'prove forall n in Nat: h(n) = n / (n + 1)'
~ proved

$ induct coursework/fractions.induct 'prove forall n in Nat, n > 0: q(n) <= 2 - 1/n'
~ proved

$ induct coursework/fractions.induct 'prove Q(r) implies r > 0'
~ proved

$ induct coursework/fractions.induct 'prove forall n in Nat: x(n) < 2'
~ proved

$ induct coursework/fractions.induct 'prove forall n in Nat, n > 0: q(n) < 2 - 1/n'
~ false, for n = 1
[1]

# Lists and trees.
$ induct coursework/lists.induct 'prove forall xs, ys in List(Int): len(app(xs, ys)) = len(xs) + len(ys)'
~ proved

$ induct coursework/lists.induct 'prove forall xs, ys in List(Int): rev(xs ++ ys) = rev(ys) ++ rev(xs)'
~ proved

$ induct coursework/lists.induct 'prove forall xs in List(Int): rev(rev(xs)) = xs'
~ proved

$ induct coursework/lists.induct 'prove forall xs in List(Int): total(double(xs)) = 2 * total(xs)'
~ proved

$ induct coursework/lists.induct 'prove forall xs in List(Int): sorted(isort(xs))'
~ proved

$ induct coursework/lists.induct 'prove forall t in Tree: nodes(t) <= 2^height(t) - 1'
~ proved

$ induct coursework/lists.induct 'prove forall t in Tree: flat2(t, []) = flat(t)'
~ proved

$ induct coursework/lists.induct 'prove forall xs in List(Int): len(pos(xs)) <= len(xs)'
~ proved

$ induct coursework/lists.induct 'prove forall xs, ys in List(Int): rev(xs ++ ys) = rev(xs) ++ rev(ys)'
~ false
[1]

$ induct coursework/lists.induct 'prove forall t in Tree: nodes(t) = 2^height(t) - 1'
~ false
[1]

# Terms and relations.
$ induct coursework/terms.induct 'prove forall e in Exp: val(swap(e)) = val(e)'
~ proved

$ induct coursework/terms.induct 'prove forall p in F: size(vars(p)) <= sz(p)'
~ proved

$ induct coursework/terms.induct 'prove forall p in F, A in Set(String): sat(A, dual(p)) iff not sat(A, p)'
~ proved

$ induct coursework/terms.induct 'prove forall t in Rose: cnt(t) > 0'
~ proved

$ induct coursework/terms.induct 'prove path(x, y) and path(y, z) implies path(x, z)'
~ proved

$ induct coursework/terms.induct 'prove forall e in Exp: swap(e) = e'
~ false
[1]

$ induct coursework/terms.induct 'prove path(x, y) implies path(y, x)'
~ false
[1]

# Words.
$ induct coursework/words.induct 'prove back(uv) = back(v) back(u)'
~ proved

$ induct coursework/words.induct 'prove w ∈ L implies exists n in Nat: w = a^n b^n'
~ proved

$ induct coursework/words.induct 'prove δ*(q0, w) = q0 iff #a(w) mod 2 = 0'
~ proved

$ induct coursework/words.induct 'prove w ∈ B implies #a(w) = #b(w)'
~ proved

$ induct coursework/balanced.induct 'prove w ∈ S implies #a(w) = #b(w)'
~ proved

$ induct coursework/words.induct 'prove back(uv) = back(u) back(v)'
~ false
[1]

$ induct coursework/words.induct 'prove w ∈ B implies w ∈ L'
~ false
[1]

# Invariants.
$ induct coursework/invariants.induct 'prove n ∈ S implies 3 | n'
~ proved

$ induct coursework/invariants.induct 'prove (a, b) ∈ T implies a ≤ 2b'
~ proved

$ induct coursework/invariants.induct 'prove n ∈ U implies n ≡ 1 (mod 4)'
~ proved

$ induct coursework/invariants.induct 'prove jug(x, y) implies 3 | x and 3 | y'
~ proved

$ induct coursework/invariants.induct 'prove not robot(1, 0)'
~ proved

$ induct coursework/invariants.induct 'prove not cham(r, 0, 0)'
~ proved

$ induct coursework/invariants.induct 'prove (a, b) ∈ T implies a ≤ b'
~ false, for a = 2, b = 1
[1]

$ induct coursework/invariants.induct 'prove not robot(1, 1)'
~ false
[1]

$ induct coursework/terms.induct 'prove forall e in Exp, s in List(Int): exec(comp(e), s) = [val(e)] ++ s'
~ proved
