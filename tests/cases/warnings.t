# Text that loads, but probably means something else.

$ for f in *.induct "$RULES"/*.induct; do induct "$f" 0 2>&1 | grep warning; done; echo silent
silent

# A variable that occurs once.
$ printf '%s\n' 'Com ::= Skip | Halt' 'run(skip, s) = s' > a.induct; induct --check a.induct >/dev/null
! a.induct:2:5: warning: `skip`
! did you mean `Skip`?

$ printf '%s\n' 'f(state) = stat + 1' > a.induct; induct --check a.induct >/dev/null
! did you mean `state`?

$ printf '%s\n' 'parent(tom, "ann")' > a.induct; induct --check a.induct >/dev/null
! `Name ::= tom | ...`

$ printf '%s\n' 'p(1)' 'assert p(typo)' > a.induct; induct a.induct 0 2>&1 | grep -Eo '^[a-z.]+:[0-9]+:[0-9]+: [a-z]+'
a.induct:2:10: warning

# Short names, digits, primes and a leading _ are meant; letters count, not bytes.
$ printf '%s\n' 'p(ab, x123, w'\'''\'', _env, _, αβ)' > a.induct; induct a.induct --raw 0 2>&1
0

$ printf '%s\n' 'p(αβγ)' > a.induct; induct a.induct 0 2>&1 | grep -Eo '^[a-z.]+:[0-9]+:[0-9]+: [a-z]+'
a.induct:1:3: warning

# Two scopes, so two variables.
$ printf '%s\n' 'p(x) where x in 1..2, not p(abc + 1), not p(abc + 2)' > a.induct; induct a.induct 0 2>&1 | grep -Eo '^[a-z.]+:[0-9]+:[0-9]+: [a-z]+'
a.induct:1:29: warning
a.induct:1:45: warning

$ printf '%s\n' 'Com ::= Skip | Halt' 'stops(Halt)' > a.induct; induct a.induct 'stops(skip)'
skip = Halt
! did you mean `Skip`?

# No way to start: once for each recursion, and not for the sets that only use it.
$ printf '%s\n' 'p(n + 1) where p(n)' 'q(n) where p(n)' 'T ::= Node(T, T)' 'e(n) where o(n)' 'o(n) where e(n)' 'f(n) = f(n - 1)' > a.induct; induct a.induct 0 2>&1 | grep -Eo '^[a-z.]+:[0-9]+:[0-9]+: [a-z]+'
a.induct:1:1: warning
a.induct:3:1: warning
a.induct:4:1: warning
a.induct:6:1: warning

$ printf '%s\n' '(a - 1, w)' '---' '(a, w)' > a.induct; induct --check a.induct >/dev/null
! `D` has no way to start

$ printf '%s\n' 'r(n) where n = 0 or r(n - 1)' 'g(n) = if n = 0 then 1 else g(n - 1)' 'w(n) where not w(n - 1)' 'G(n) = mex({G(m) | m in 0..n-1})' 't(n) where forall m in 0..n-1: t(m)' 'T ::= Node(List(T))' > a.induct; induct a.induct --raw 0 2>&1
0

$ printf '%s\n' 'r(n) where r(n - 1) or (exists m in 0..n: r(m))' > a.induct; induct a.induct 0 2>&1 | grep -Eo '^[a-z.]+:[0-9]+:[0-9]+: [a-z]+'
a.induct:1:1: warning

# Equal values merge.
$ printf '%s\n' 't(n) = sum({x mod 2 | x in 1..n})' > a.induct; induct a.induct --raw 't(4)'
1
! a.induct:1:12: warning: equal values merge

$ induct even.induct --raw 'nimsum({x mod 2 | x in 1..4})'
1
! warning: equal values merge

$ printf '%s\n' 'sum(s) = size(s)' 't(n) = sum({x | x in 1..n}) + nimsum([x | x in 1..n])' > a.induct; induct a.induct --raw 0 2>&1
0

$ printf '%s\n' 'assert sum({x mod 2 | x in 1..4}) = 2' > a.induct; induct --check a.induct 2>&1 | grep -c warning
1
[1]

# A domain beside constants; the warning also explains the error that follows.
$ printf '%s\n' 'Ty ::= Nat | Bool' 'typeof(0) = Nat' > a.induct; induct a.induct 0 2>&1 | grep -Eo '^[a-z.]+:[0-9]+:[0-9]+: [a-z]+'
a.induct:1:8: warning
a.induct:2:13: error
[2]

$ printf '%s\n' 'Ty ::= Bool | List(Ty)' > a.induct; induct a.induct 0 2>&1 | grep -Eo '^[a-z.]+:[0-9]+:[0-9]+: [a-z]+'
a.induct:1:15: warning

$ printf '%s\n' 'V ::= Int | true | false' 'E ::= Int | Plus(E, E)' 'Nat ::= Z | S(Nat)' 'U ::= Nat | Top' > a.induct; induct a.induct --raw 0 2>&1
0

$ printf '%s\n' 'E ::= x | E "+" E' > a.induct; induct --check a.induct >/dev/null
! a.induct:1:7: warning
! "x"

# A constant left of a generator.
$ printf '%s\n' 'let k = 3' 'P ::= A | B' 'f(k) = 1 where k in Nat' 'g(n) = {k | k in 1..n}' 'h(s) = [k | (k, _) in s]' 'assert forall A in P: A = A' > a.induct; induct a.induct 0 2>&1 | grep -Eo '^[a-z.]+:[0-9]+:[0-9]+: [a-z]+'
a.induct:3:16: warning
a.induct:4:13: warning
a.induct:5:14: warning
a.induct:6:15: warning

$ printf '%s\n' 'let k = 3' 'P ::= A | B' 'f(s) where A in s, k in s' 'g(t) = {s | s in t, k in s}' 'h(m) = {v | (k, v) in m}' 'assert A in P, k in 1..5' > a.induct; induct a.induct --raw 0 2>&1
0

$ printf '%s\n' 'run(skip, s) = s' 'p(n) where p(n)' > b.induct; printf '%s\n' 'use "b.induct"' > a.induct; induct a.induct --raw 0 2>&1
0

$ seq 100000 | sed 's/.*/p(name&)/' > a.induct; induct a.induct 0 2>&1 | grep -c 'warning:\|more warnings'
21
