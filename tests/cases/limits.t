# Each limit of docs/limits.md, from both sides where that is quick.

$ head -c 68000000 /dev/zero | tr '\0' ' ' > a.induct; induct --check a.induct >/dev/null
! limit of 64 MB
[2]

$ for n in 9999 10000; do python3 -c "print('p(' + '[' * $n + 'x' + ']' * $n + ') where x in 1..2')" > a.induct; induct a.induct --raw 'size({y | p(y)})'; done
2
! limit of 10000
[2]

$ for n in 11900 12100; do python3 -c "print('f(x) = ' + ' + '.join(['x'] * $n))" > a.induct; induct a.induct --raw 'f(1)'; done
11900
! limit of 12000
[2]

$ for n in 500 501; do python3 -c "print('f(x) =', *(f'if x = {i} then {-i} else' for i in range($n)), 0)" > a.induct; induct a.induct --raw 'f(499)'; done
-499
! limit of 500
[2]

$ for n in 500 501; do python3 -c "print('T ::= F(' + 'List(' * $n + 'Int' + ')' * $n + ')')" > a.induct; induct a.induct 'F([]) in T'; done
yes
! limit of 500
[2]

$ echo 'p(1)' > u0.induct; for n in $(seq 101); do echo "use \"u$((n - 1)).induct\"" > u$n.induct; done; induct u100.induct 'p(1)'; induct u101.induct 'p(1)'; s=$?; rm u[0-9]*.induct; exit $s
yes
! limit of 100
[2]

$ for n in 100 101; do python3 -c "print('let s = \"q' + chr(0x301) * $n + '\"')" > a.induct; induct a.induct --raw 'size(s)'; done
101
! limit of 100
[2]

$ induct even.induct --raw '2 ^ (2 ^ 24) mod 3; 2 ^ (2 ^ 26) mod 3'
1
unknown
! 33554432 bits
[3]

$ induct even.induct --raw '2 ^ 31 in 1..2 ^ 40; list(1..2 ^ 31)'
yes
unknown
! 1073741824 items
[3]

$ seq 30 | sed 's/.*/p(x) where q&(x)/' > a.induct; induct a.induct 0 2>&1 | grep -c error:
20
[2]

$ induct numbers.induct --raw --timeout 0.1 'climb(1); fact(3)'
unknown
6
! time limit of 0.1 s
[3]

$ induct numbers.induct --raw --memory 1M 'size(upto(100000))'; induct numbers.induct --raw --memory 0 'size(upto(100000))'
unknown
100000
! memory limit of 1M

$ printf '%s\n' 'p(0)' 'p(n + m) where p(n), m in Nat' > a.induct; for b in '' '--bound 40'; do induct a.induct $b D2 2>/dev/null | tr -cd , | wc -c; done
15
39

$ for n in '' 12; do induct even.induct layers $n 2>/dev/null | grep -o '^D[0-9]*' | tail -n 1; done
D10
D12

$ printf '%s\n' 'p(n) where n in 1..60' > a.induct; for all in '' --all; do induct a.induct $all layers 1 | grep -c ' by '; done
50
60

$ printf '%s\n' 'f(0) = 0' 'f(n + 1) = f(n) + 1' > a.induct; test $(induct a.induct 'trace f(300)' | wc -l) -lt 210 && induct a.induct --all 'trace f(300)' | grep -c 'f([0-9]*) ='
301

$ printf 'p(-5)\np(n) where n > 0, p(n - 1)\n' > a.induct; test $(induct a.induct 'why p(300)' | wc -l) -le 200 && test $(induct a.induct --all 'why p(300)' | wc -l) -gt 300

$ seq 1100 | sed 's/.*/p(&)/' > a.induct; for all in '' --all; do induct a.induct $all rules | grep -c 'p('; done
1000
1100

$ induct nimm.induct quiz 1001
! from 1 to 1000
[2]

# Loading is linear: at these sizes a quadratic pass would run into the time limit.
$ python3 -c "print('p0(0)\np0(x) where p30000(x), x < 5', *(f'p{i + 1}(x + 1) where p{i}(x)' for i in reversed(range(30000))), sep='\n')" > a.induct; induct a.induct 'p30000(30000)'
yes

$ python3 -c "print(*(f'let k{i + 1} = k{i} + 1' for i in reversed(range(100000))), 'let k0 = 0', sep='\n')" > a.induct; induct a.induct --raw k100000
100000

$ python3 -c "print('let s =', set(range(300000)), *(f'\np({i}, x) where x in s' for i in range(30000)))" > a.induct; induct a.induct 'p(5, 7)'
yes

$ python3 -c "print('p(x) where', ' or '.join(f'x = {i}' for i in range(10000)))" > a.induct; induct a.induct --raw 'size({x | p(x)})'
10000

# Constants that double are worked out only when they are asked for.
$ python3 -c "print('let k0 = 2', *(f'let k{i + 1} = k{i} * k{i}' for i in range(100)), sep='\n')" > a.induct; induct a.induct --raw k3
256
