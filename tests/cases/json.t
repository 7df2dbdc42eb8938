# jq 1.6 reads 256 levels, where an array counts once and an object twice.

$ printf 'U ::= Z | S(U)\nu(0) = Z\nu(n + 1) = S(u(n))\np(Z)\np(S(x)) where p(x)\n' > a.induct; printf '%s\n' 'import json, sys' 'def depth(x):' '    if not isinstance(x, (list, dict)): return 0' '    own, parts = (1, x) if isinstance(x, list) else (2, x.values())' '    return own + max(map(depth, parts), default=0)' 'print(max(depth(json.loads(line)) for line in sys.stdin))' > depth.py

# The deepest place of all is an argument of a candidate's premise.
$ for n in 78 79 80 81 82 300; do induct a.induct --format json --all "u($n); x = u($n); layers $n of p; candidates p(u($n)); derive p(u($n)); why p(u($n)); trace u($n); table u(n) for n in {$n}"; done | python3 depth.py
256
