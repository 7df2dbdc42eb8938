# `why` and `trace`. Each explanation is the one that reading the rules by hand gives.

$ induct nimm.induct 'why (4, 1)'
✗ N(4) is -1, not 1
  R1, R2, R3: the conclusion does not match
  by R4:
    ✓ a >= 3 for a = 4
    ✓ (1, 1)
    ✓ (2, 1)
    ✓ (3, 1)
    ✗ it concludes (4, -1)
[1]

$ induct even.induct 'why even(1)'
✗ even(1) is not derivable
  Zero: the conclusion does not match
  by EvenStep:
    ✗ odd(n): odd(0) is not derivable
      the rules conclude nothing below 1
[1]

# Of all the splits, it follows the one whose other half is a term.
$ induct terms.induct 'why term("((x+1)+2)")'
~ term(T1): term("(x+1)") is not derivable
~ d in chars("0123456789") fails for d = "x"
[1]

$ induct imp.induct 'why eval(Assign("y", Var("x")), {})'
~ s[x] has no value for s = {}, x = "x"
[1]

$ induct loopy.induct 'why won(5)'
~ forall q in moves(p): won(q) fails for p = 6 at q = 5
~ go round in a circle
[1]

$ induct negation.induct 'why win(2)'
~ ✗ not win(n - t) fails for n = 2, t = 1
~ ✓ win(1)
[1]

$ printf 'p(n) where n = 1 or n > 5\nq(n) where if n > 0 then p(n) else n = 0\n' > a.induct; induct a.induct 'why q(3)'
~ p(3) is not derivable
~ n = 1 fails for n = 3
~ n > 5 fails for n = 3
[1]

$ printf 'f(n) = {6 div k | k in 0..n}\ng(n) = [k | k in h(n)]\nh(1) = {2}\n' > a.induct; induct a.induct 'why f(2); why g(2)'
~ at k = 0
~ 6 div k has no value for k = 0
~ h(2) has no value
[1]

$ printf 'E ::= Num(Int) | Sum(List(E))\n' > a.induct; induct a.induct 'why E(Sum([Num(1), Num("x")]))'
~ "x" not in Int
[1]

$ printf 'ok(0)\nok(n) where n > 0, forall k in 0..n-1: ok(k) and k != 2\n' > a.induct; induct a.induct 'why ok(3)'
~ k != 2 fails for k = 2
[1]

$ induct ambiguous.induct 'why N("1-2-3") = 0'
~ N("1-2-3") has the values -4, 2, not 0
[1]

$ induct nimm.induct 'why N(1 div 0)'
~ no value
[1]

# A long chain keeps its first cause.
$ induct even.induct 'why even(2001)' > out; test $? = 1 && test $(wc -l < out) -lt 120 && cat out
~ lines are left out
~ odd(0) is not derivable

$ induct nimm.induct 'why N(3)'
~ (3, 1)
~ R4

$ induct nimm.induct 'trace N(4)'
N(4) = max(-N(1), -N(2), -N(3)) = -1
  N(1) = 1
  N(2) = 1
  N(3) = max(-N(0), -N(1), -N(2)) = 1
    N(0) = -1
    N(1) = 1
    N(2) = 1

$ induct takeaway.induct 'trace N(2)'
N(2) = max({-N(0), -N(1)}) = 1
  N(0) = -1
  N(1) = max({-N(0)}) = 1
    N(0) = -1

$ induct numbers.induct 'trace ack(1, 1); trace gcd(12, 8); trace fib(4)'
ack(1, 1) = ack(0, ack(1, 0)) = 3
  ack(1, 0) = ack(0, 1) = 2
    ack(0, 1) = 2
  ack(0, 2) = 3
gcd(12, 8) = gcd(8, 4) = 4
  gcd(8, 4) = gcd(4, 0) = 4
    gcd(4, 0) = 4
fib(4) = fib(3) + fib(2) = 3
  fib(3) = fib(2) + fib(1) = 2
    fib(2) = fib(1) + fib(0) = 1
      fib(1) = 1
      fib(0) = 0
    fib(1) = 1
  fib(2) = 1, as above

$ induct negation.induct 'trace win(5); trace win(2)'
win(5)
  not win(2)
    win(1)
      not win(0)
not win(2)
  win(1)
    not win(0)
[1]

# It follows the lowest derivation, not the cycle through 4.
$ induct loopy.induct 'trace won(3)'
won(3)
  lost(2)
    won(1)
      lost(0)

$ induct nimm.induct 'trace N(1000)' > out && test $(wc -l < out) -lt 210 && cat out
~ --all

# r is at least 3 and s is more, so no split of 6 is tried.
$ printf '3\n5\n\nr, s\n---\nr + s where r < s\n' > a.induct; induct a.induct 'why 6'
~ r + s is more than 6
[1]
