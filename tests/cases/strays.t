# Lines that become rules of D by accident. A `;` stands for a line end, and each loop prints the files that it is wrong about.

# A line that is broken before a minus.
$ for text in 'f(0) = 1;f(n) = f(n-1);-1 where n > 0' 'fib(0) = 0;fib(n) = fib(n-1);  −fib(n-2) where n > 1' 'N(0) = 1;N(n) = N(n-1);-1 where n > 0' '0;2 * n;-1 where n in D' 'let k = 5;-1;p(k)' 'f(n, m) = 1 where n > m;-1'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -qF -- 'no space follows this minus' said || echo "$text"; done

# The meaning stays, and the advice gives the other one.
$ printf '%s\n' 'f(0) = 1' 'f(n) = n' '-1 where n > 0' > a.induct; induct a.induct --raw 'f(5)'; sed 's/^-/- /' a.induct > b.induct; induct b.induct --raw 'f(5)' 2>&1
5
4
! a.induct:3:1: warning

# A page number.
$ for text in 'even(0);3;even(n + 2) where even(n)' 'even(0);;12;;even(n + 2) where even(n);13' 'S ::= "a" | S S;7'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -qF -- 'which so becomes the main set' said || echo "$text"; done

# Bullets.
$ for text in '- even(0);- even(n + 2) where even(n)' '- even(0)' 'even(0);- even(2)' '- 3;- 5' '- f(0) = 1' '− 0 in E;− n + 2 in E where n in E'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -qF -- 'not a bullet' said || echo "$text"; done

# Rules of D that are meant.
$ for text in '1;-1' '0;-1;n + 2 where n in D' 'f(x) = 2 * x;-1;f(n) + 1 where n in D' 'double(n) = 2 * n;-n where n in D;1' 'let k = 3;k;-n where n in D, n < k' '0 in E;-1 in E' 'f(x) = x;;-1'; do tr ';' '\n' <<< "$text" > a.induct; test "$(induct a.induct --raw 0 2>&1)" = 0 || echo "$text"; done

$ for text in '3' '7;q(1)' 'f(x) = x;3;5' '3;5;f(x) = x' 'even(0);3 in D' 'even(0);R: 3' '3;big(n) where n in D' 'f(x) = x;3;main D' 'f(x) = x;3;;n;---;g(n)' 'T ::= Z | S(T);0;S(Z)' '1;;- n where n in D' 'f(0) = 1;f(n) = f(n - 1);  - 1 where n > 0' 'g(x) = x;g(3);- 1'; do tr ';' '\n' <<< "$text" > a.induct; test "$(induct a.induct --raw 0 2>&1)" = 0 || echo "$text"; done
