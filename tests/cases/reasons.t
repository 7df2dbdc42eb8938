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

# Each of many rules keeps its own plans.
$ for i in $(seq 0 59); do echo "f$i(x) = if x = $i then 0 else f$((i + 1))(x) + 1"; done > c.induct; echo 'f60(x) = x' >> c.induct; induct c.induct --all 'trace f0(999)' | grep -c '(999) ='
61

$ for i in $(seq 100); do echo "R$i: p(x) where x = $((1000 + i)) or x = $((2000 + i))"; done > c.induct; induct c.induct --all 'why p(0)' | grep -o '✗ x = 2[0-9]* fails' | sort -u | wc -l
100
[1]

# A traced equation is true as printed.
$ printf 'f(0) = 4\nf(1) = 2 * if f(0) > 0 then f(0) + 1 else 0\nf(2) = a ^ f(0) where a = -1\nf(3) = f(0) - (if 0 < 1 then a else f(0)) - if 0 < 1 then 3 - f(0) else 0 where a = -2\n' > c.induct; induct c.induct 'trace f(1); trace f(2); trace f(3)' | grep -v 'f(0) = 4'
f(1) = 2 * (f(0) + 1) = 10
f(2) = (-1)^f(0) = 1
f(3) = f(0) - (-2) - (3 - f(0)) = 7

# Each value of a call is an element.
$ printf 'f(0) = 1\nf(0) = 2\nf(1) = sum([f(k) | k in {0}])\n' > c.induct; induct c.induct 'trace f(1)'
f(1) = sum([f(0), f(0)]) = 3
  f(0) = 1
  f(0) = 2

# Under `not`, a trace has what was asked, also behind a generator, and nothing that a guard kept out.
$ printf 'w(n) where n in Nat, not exists m in n - 2..n - 1: w(m)\nup(n) where not (up(n + 1) and n < 1)\n' > c.induct; induct c.induct 'trace w(3); trace up(1)'
w(3)
  not w(1)
    w(0)
      not w(-2)
      not w(-1)
  not w(2)
    w(0), as above
up(1)

# A goal that fails only by its form denies no fact.
$ printf 'e(1, 2)\nf(1) = 5\n' > c.induct; induct c.induct 'why e(x, x); trace f(1) = (a, b)'
✗ nothing of this form is in e
f(1) = 5
[1]

# Win needs (1, -1), but N(1) is 1.
$ printf 'Lost: (0, -1)\nWin: (a, 1) where a > 0, (a - 1, -1) in D\nLose: (a, -1) where a > 0, (a - 1, 1) in D\n' > c.induct; induct c.induct 'candidates 2' | grep by
  ✗ 1  by Win, which does not apply to these values
  ✓ 1  by Lose

# Both splits of 3 have derivable premises, but f(1) = 1 and f(2) = 0 fit only one.
$ printf 'f(1) = 1\nf(2) = 0\nR: f(r + s) = 7 where f(r) = 1, f(s) = 0\n' > c.induct; induct c.induct 'candidates 3' | grep by
  ✓ (1, 2)  by R
  ✗ (2, 1)  by R, which does not apply to these values

# Between the first a and the last b stands "abba": "" a "bba", or "abb" a "".
$ printf 'S("")\nA: S("a" ++ u ++ "a" ++ v ++ "b") where S(u), S(v)\n' > c.induct; induct c.induct 'why S("aabbab")' | grep -A2 'by A, with'
  by A, with u = "abb", v = "":
    ✗ S(u): S("abb") is not derivable
  by A, with u = "", v = "bba":
    ✓ S("")
    ✗ S(v): S("bba") is not derivable
[1]

$ printf 'R: p(n) where k in 1..9, k * k = n + 1\n' > c.induct; induct c.induct 'why p(1)' | grep -c 'by R, with'; induct c.induct --all 'why p(1)' | grep -c 'by R, with'; induct c.induct 'why p(1)' | grep more
4
9
  5 more ways by R, which --all shows
[1]

# The value is computed again, and not split into all its sums.
$ induct numbers.induct --timeout 5 'trace fib(80)' | head -n 1
fib(80) = fib(79) + fib(78) = 23416728348467685

$ printf 'M ::= Env(Map(String, Int))\n' > c.induct; induct c.induct 'why M(Env({"a" -> 1, "b" -> "c"}))'
✗ M(Env({"a" -> 1, "b" -> "c"})) is not derivable
  by M.1:
    ✗ {"a" -> 1, "b" -> "c"} in Map(String, Int) is not derivable
      ✗ "c" not in Int
[1]
