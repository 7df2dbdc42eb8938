# `use`.

$ printf '%s\n' 'T ::= Z | S(T)' 'let k = 2' 'f(x) = x + k' '(1, 2)' 'assert 1 = 2' > b.induct; printf '%s\n' 'use "b.induct"' '(0, S(Z))' > a.induct; induct a.induct --raw 'f(1); k; D1' && induct --check a.induct
3
2
{(0, S(Z))}
0 passed, 0 failed

# A file's own names hide imported ones, which keep their meaning at home.
$ printf '%s\n' 'T ::= Z | S(T)' 'let k = 2' 'f(x) = x + k' 'p(1)' > b.induct; printf '%s\n' 'use "b.induct"' 'let k = 10' 'p(2)' 'S(x) = k' > a.induct; induct a.induct --raw 'f(1); {x | p(x)}; S(0)'
3
{2}
10

$ printf '%s\n' 'let k = 2' 'let j = 0' 'f(x) = x + k + j' > b.induct; printf '%s\n' 'use "b.induct"' 'let k = 10' > a.induct; induct a.induct --raw --let k=20 --let j=100 'k; f(1)'
20
103

# A diamond, and one file under four names.
$ printf '%s\n' 'f(x) = x + 1' > b.induct; printf '%s\n' 'use "b.induct"' 'g(x) = f(f(x))' > c.induct; printf '%s\n' 'use "c.induct"' 'use "./b.induct"' 'use "link.induct"' > a.induct; ln -sf b.induct link.induct; echo "use \"$PWD/b.induct\"" >> a.induct; induct a.induct --raw 'f(1); g(1)'
2
3

# Equal text with other imports is another file.
$ mkdir -p x y; for d in x y; do printf 'use "k.induct"\nf(n) = k\n' > $d/f.induct; echo "let k = \"$d\"" > $d/k.induct; printf 'use "f.induct"\n%s(n) = f(n)\n' $d > $d/top.induct; done; printf 'use "x/top.induct"\nuse "y/top.induct"\n' > a.induct; induct a.induct --raw 'x(0); y(0)'
x
y

# Rival names are an error only where one is used, and not defined.
$ printf '%s\n' 'f(x) = 1' 'g(x) = 1' 'T ::= Z' > b.induct; printf '%s\n' 'f(x) = 2' 'g(x) = 2' 'U ::= Z | W' > c.induct; printf '%s\n' 'use "b.induct"' 'use "c.induct"' 'f(x) = 7' > a.induct; induct a.induct --raw 'f(0); Z in T, Z in U; g(0)'
7
yes
! both c.induct and b.induct define `g`
[2]

$ printf '%s\n' 'T ::= Z | S(T)' 'p(1)' > b.induct; printf '%s\n' 'use "b.induct"' 'V ::= Wrap(T, p)' > a.induct; induct a.induct --raw 'D2; K(Wrap(Z, 1))'
{Wrap(Z, 1)}
{(T(Z), p(1))}

$ printf '%s\n' 'p(1)' > b.induct; printf '%s\n' 'use "b.induct"' 'main p' > a.induct; induct a.induct --raw 'D1'
{1}

# Beside the file first, then the library; a file may use the library's file of its own name.
$ mkdir -p own; printf 'use "nimm.induct"\nuse "nimber.induct"\n' > own/nimber.induct; echo 'let mine = 1' > own/nimm.induct; induct own/nimber.induct --raw 'mine; mul(2, 2)'
1
3

$ printf '%s\n' 'use "./a.induct"' > a.induct; induct --check a.induct >/dev/null
! cycle
[2]

$ printf '%s\n' 'use "nimber"' > a.induct; induct --check a.induct >/dev/null
! with `.induct`
[2]

$ printf '%s\n' 'p(1)' 'q(x) where pp(x)' > b.induct; printf '%s\n' 'use "b.induct"' 'r(x) where q(x)' > a.induct; induct a.induct 0 2>&1 | grep -Eo '^[a-z.]+:[0-9]+:[0-9]+: [a-z]+'
b.induct:2:12: error
[2]
