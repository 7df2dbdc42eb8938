# What `why`, `trace` and `verify` look at: little memory for large ranges and rules, and no blame in a rule that does not fit.

# The round that fails is found without keeping those before it.
$ printf 'q(n) where forall x in 1..n: x < n\nv(n) where forall x in 1..n: x > 0\np(n) where x in 1..n, x * x = n\n' > r.induct; induct r.induct --memory 8M 'why q(300000)'
✗ q(300000) is not derivable
  by q.1:
    ✗ forall x in 1..n: x < n fails for n = 300000 at x = 300000
      ✗ x < n fails for x = 300000, n = 300000
[1]

# Each comprehension is ordered in a rule of 3,000 variables.
$ { printf 'c(x) = sum([0'; for i in $(seq 1000); do printf ', size({y | y in 1..x})'; done; echo '])'; } > c.induct; induct c.induct --memory 20M 'c(2)'
c(2) = 2000

$ induct r.induct --memory 8M 'trace v(300000); trace p(300000)'
v(300000)
not p(300000)
[1]

$ printf 'B: b((x, 0)) where x > 5\nI: i(w ++ w) where w in {"a", "b"}, w != "a"\n' > f.induct; induct f.induct 'why b((1, 1)); why i("ab")'
✗ b((1, 1)) is not derivable
  B: the conclusion does not match
✗ i("ab") is not derivable
  I: the conclusion does not match
[1]

$ echo '1. i("ab") by I' > s.txt; induct f.induct 'verify "s.txt"' > /dev/null
! I concludes i(w ++ w), which does not fit
[1]

# All the levels of a long string share one effort for trying every split.
$ induct terms.induct --memory 100M "why term(\"$(printf '(2+%.0s' $(seq 2000))x$(printf ')%.0s' $(seq 2000))\")" | tail -1 | grep -o 'd in.*'
d in chars("0123456789") fails for d = "x"
[1]
