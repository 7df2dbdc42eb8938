# Slips that leave a file with another meaning. A `;` stands for a line end, and each case prints the files that it is wrong about.

# A generator that is a mere test.
$ for text in 'letters(c, w) = size([c | c in chars(w)])' 'e(1,2);f(x, y) = size({y | e(x, y)})' 'f(n) = sum([n | n in 1..n])' 'f(n) = sum([1 | n in 1..5])' 'f(x, s) = {(x, y) | x in s, y in s}'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'only tests its one value' said || echo "$text"; done

$ for text in 'f(x,s) = {x | x in s, x > 0} union {1}' 'f(x, y, s) = {x + y | (x, y) in s}' 'let a = 3;e(1,2);f(x) = {a | e(x, a)}' 'e(1,2);f(x,y) where e(x,y), forall e(x, y): y > 0' 'f(s) = {[x | x in s] | x in s}'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'only tests its one value' said || echo "$text"; done

# A row that is written as one name, and text without quotes.
$ for text in 'S ::= aSb | ε' 'S ::= aSb | ab' 'S ::= SS | "a"' 'S ::= AB;A ::= "a";B ::= "b"' 'S ::= Sa | b'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'is one name, so\|is a new constructor' said || echo "$text"; done

$ for text in 'S ::= aS | bS | ""' 'S ::= A B;A ::= a;B ::= b' 'S ::= aXb | ε' 'S ::= aSbS | bSaS | eps' 'S ::= aaSbb | c'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'is one name, so\|is a new constructor' said || echo "$text"; done

$ for text in 'Pal ::= aPala | bPalb | ""' 'S ::= aSb;S ::= ""' 'S ::= aA;A ::= bS | b'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'is one name, so\|is a new constructor' said || echo "$text"; done

# A letter for a digit.
$ for text in 'even(O);even(n + 2) where even(n)' 'f(O) = 1' 'f(O) = O;f(n+1) = 2' 'f(0) = l;f(n+1) = 2 * f(n)' 'fib(0)=0;fib(l) = l;fib(n+2) = fib(n)+fib(n+1)'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'did you mean the number' said || echo "$text"; done

$ for text in 'even(0);even(n + l) where even(n)' 'p(n) where n > O' 'p(n) where n in Nat, n mod 2 = o' 'p(I);p(n + 2) where p(n)' 'p(o);p(n + 2) where p(n)'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'did you mean the number' said || echo "$text"; done

$ for text in '(O, -1);(a, 1) where a in 1..3' 'p(О)'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'did you mean the number' said || echo "$text"; done

# A misspelt conclusion.
$ for text in 'even(0);evn(n + 2) where even(n)' 'even(0);Even(n + 2) where even(n)' 'even(0);eevn(n + 2) where even(n)' 'even(0);evenn(n + 2) where even(n)' 'even(0);ven(n + 2) where even(n)'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'which nothing uses; did you mean' said || echo "$text"; done

$ for text in 'odd(1);od(n + 2) where odd(n)' 'odd(1);odf(n + 2) where odd(n)' 'evn(0);even(n + 2) where even(n)' '0 in Even;n + 2 in Evn where n in Even' 'p(0);P(n+1) where p(n)'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'which nothing uses; did you mean' said || echo "$text"; done

$ for text in 'fact(0) = 1;fcat(n) = n * fact(n - 1) where n > 0' 'edge(1,2);edeg(2,3);edge(3,4)' 'e(1,2);path(x,y) where e(x,y);pth(x,z) where path(x,y), e(y,z)' 'e(1,2);path(x,y) where e(x,y);paht(x,z) where path(x,y), e(y,z);assert path(1,2)' 'even(0);еven(n + 2) where even(n)'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'which nothing uses; did you mean' said || echo "$text"; done

# A misspelt variable.
$ for text in 'even(0);even(m + 2) where even(n)' 'p(0);p(x₁ + 2) where p(x1), x1 > 0' 'p(0);p(х + 2) where p(x), x < 9'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'each occur only once\|looks like' said || echo "$text"; done

# Another language's comment, and a bar that is none.
$ for text in 'f(n) = 2 * n -- n' 'f(n) = 2 * n --n' 'p(0) -- base' '-- base;p(0)' '0;;n;--;n + 1'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'a comment starts with `//`' said || echo "$text"; done

$ for text in '0;;n;- - - -;n + 1' 'let k = 3 -- 4'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'a comment starts with `//`' said || echo "$text"; done

# A range in braces, and Python's division.
$ for text in 'p(x) where x in {1..3}' 'f(n) = sum([1..n])' 'f(n) = n // 2' 'f(a, b) = (a + b)//2 + 1' 'f(n) = m where m = n // 2'; do echo "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'a range is a set already\|write `div`' said || echo "$text"; done

$ printf '%s\n' 'p({(1..3)}, [1..2, 3..4]) // 1' 'f(0) = 1 // 2' 'f(n) = n  // 3' 'g(n) = n // 2 is next' 'T ::= A | B // 2' > a.induct; induct a.induct --raw 0 2>&1
0

# A string keeps what was pasted.
$ for text in 'p("a­b")' 'p("ﬁ")'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'this string keeps' said || echo "$text"; done

# A constant that reads like a variable.
$ for text in 'let a = 3;f(a) = a + 1' 'let a = 3;f(a) = 1 where a > 0' 'let n = 3;even(0);even(n + 2) where even(n)' 'let a = 3;gcd(a, 0) = a;gcd(a, b) = gcd(b, a mod b) where b > 0' 'let a = 3;(0,1);;(a - 1, w);---;(a, -w)'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'not a variable' said || echo "$text"; done

$ for text in 'let a = 3;f(1)=2;g(x) = a where f(x) = a' 'let a = 3;g(x) = a + 1 where a = 2 * x' 'let size = 3;area(size) = size * size' 'let a = 3;le(a, a)' 'let a = 3;e(1,2);p(a, b) where e(a, b)'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'not a variable' said || echo "$text"; done

$ for text in 'Q ::= p | q;d(p,"a") = q;d(q,"a") = q;run(q, "") = q;run(s, "a" ++ w) = run(d(s,"a"), w)' 'Q ::= p | q;d(p,"a") = q;run(s, "") = s;run(q, "a" ++ w) = run(d(q,"a"), w)' 'Q ::= s | q;d(s,"a") = q;reach(s);reach(q) where reach(r), d(r, c) = q' 'Q ::= s | q;d(s,"a") = q;final(q);acc(w) where d(s, w) = q, final(q)' 'Q ::= q | r;d(q,"a",r);acc(r, "");acc(q, c ++ w) where d(q, c, t), acc(t, w)'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'not a variable' said || echo "$text"; done

$ for text in 'F ::= p | q | And(F, F);t(p);t(And(p, q)) where t(p), t(q)' 'F ::= A | B | Imp(F, F);t(Imp(A,A));t(B) where t(A), t(Imp(A, B))' 'F ::= A | B | And(F, F);t(A);t(And(A,B)) where t(A), t(B)' 'State ::= q | Dead;step(q, "a") = Dead;stuck(q) where not step(q, _) = _' 'State ::= q;e(q, 1);p(q, n) where e(q, n)'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'not a variable' said || echo "$text"; done

# A rule that hides an imported set.
$ for text in 'use "nimm.induct";use "even.induct";even(1)' 'use "even.induct";even(n) where n = 7'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -q 'hides the imported one' said || echo "$text"; done

# Honest files that come close to these.
$ for text in 'let k = 3;m(0);m(n + k) where m(n)' 'let n = 8;q(x) where x in 1..n' 'let n = 5;f(n) = 0;f(i) = f(i + 1) + 1 where i < n' 'let e = 0;inv(e) = e;inv(1) = 2'; do tr ';' '\n' <<< "$text" > a.induct; test "$(induct a.induct --raw 0 2>&1)" = 0 || echo "$text"; done

$ for text in 'let start = 0;e(0,1);r(start);r(y) where r(x), e(x,y);p(start, y) where e(start, y)' 'let m = 7;f(x) = x mod m;g(x) = f(x) + m' 'let k = 3;f(x) = x;g(x) = f(k) + k + x' 'Q ::= p | q;d(p,"a") = q;d(q,"a") = q;d(q,"b") = p;final(q);run(s, "") = s;run(s, c ++ w) = run(d(s,c), w);acc(w) where final(run(p, w))'; do tr ';' '\n' <<< "$text" > a.induct; test "$(induct a.induct --raw 0 2>&1)" = 0 || echo "$text"; done

$ for text in 'Q ::= p | q;acc(p, "");acc(q, "a" ++ w) where acc(q, w);acc(q, "b" ++ w) where acc(p, w)' 'Nat ::= z | s(Nat);ack(z, n) = s(n);ack(s(m), z) = ack(m, s(z));lt(z, s(n)) where lt(z, n);lt(z, s(z))' 'Sy ::= a | b;h([]) = [];h([a] ++ w) = [a] ++ h(w);h([b] ++ w) = [b, b] ++ h(w)' 'Sy ::= a | b;pal([]);pal([a] ++ w ++ [a]) where pal(w)'; do tr ';' '\n' <<< "$text" > a.induct; test "$(induct a.induct --raw 0 2>&1)" = 0 || echo "$text"; done

$ for text in 'P ::= L | R;w(L, 0);w(L, n) where n > 0, not w(R, n - 1)' 'V ::= a | b | c;e(a,b);e(b,b);e(a,a);r(a);r(y) where r(x), e(x,y)' 'filter([]) = [];filter([x] ++ xs) = [x | x > 0] ++ filter(xs)' 'i([], _) = [];i([x] ++ xs, s) = [x | x in s] ++ i(xs, s)'; do tr ';' '\n' <<< "$text" > a.induct; test "$(induct a.induct --raw 0 2>&1)" = 0 || echo "$text"; done

$ for text in 'f(x, s) = {y | y in s, x in y}' 'f(k, s) = {v | (k, v) in s}' 'f(s) = {x | x in s} union {x | x in 1..3}' 'f(n) = [0 | _ in 1..n];g(n) = [n | _ in 1..3]'; do tr ';' '\n' <<< "$text" > a.induct; test "$(induct a.induct --raw 0 2>&1)" = 0 || echo "$text"; done

$ for text in 'p(x, s) where x in s, forall x in s: x > 0' 'Com ::= Skip | Seq(Com, Com);S ::= Stop | Go;T ::= True | Tt;E ::= Eq | Ne;N ::= Nil | No' 'Tree ::= emptyTree | EmptyTree | Node(Tree, Tree)' 'D2 ::= Mo | Di | Do;S ::= Sa | So'; do tr ';' '\n' <<< "$text" > a.induct; test "$(induct a.induct --raw 0 2>&1)" = 0 || echo "$text"; done

$ for text in 'L ::= tau | "a" | "b"' 'T ::= Leaf | Node(T,T);left(Node(l, r)) = l;right(Node(l, r)) = r;h(Leaf) = 0;take(0, l) = [];take(n + 1, [x] ++ l) = [x] ++ take(n, l)' 'step(1,2);steps(a,b) where step(a,b)' 'leq(1,2);geq(a,b) where leq(b,a);eq(a,b) where leq(a,b), leq(b,a)'; do tr ';' '\n' <<< "$text" > a.induct; test "$(induct a.induct --raw 0 2>&1)" = 0 || echo "$text"; done

$ for text in 'f1(x) = x;f2(x) = f1(x);sum1(x) = x;sum2(x) = sum1(x);evalA(x) = x;evalB(x) = evalA(x)' 'Tree ::= Lf;tree(t) where t in Tree' 'cat(1);rat(2);bat(3);car(4)' 'foldl(x) = x;foldr(x) = foldl(reverse(x))' 'f(n) = 1;F(n) = f(n) + 1'; do tr ';' '\n' <<< "$text" > a.induct; test "$(induct a.induct --raw 0 2>&1)" = 0 || echo "$text"; done

$ for text in 'won(1);lost(n + 1) where won(n);last(n) where lost(n), n > 1' 'win(1);won(n) where win(n)' 'even(0);odd(n + 1) where even(n);add(n) where odd(n)' 'f(a, b) = a - -b + a--1 - (-a) + -(-b)'; do tr ';' '\n' <<< "$text" > a.induct; test "$(induct a.induct --raw 0 2>&1)" = 0 || echo "$text"; done

$ for text in 'p("👩‍💻❤️（）");show p(x) as "𝑝({x})"' 'O ::= X | Y;p(X)' 'Pl ::= X | O;p(O)' 'f(x₁, x1) = x₁ + x1'; do tr ';' '\n' <<< "$text" > a.induct; test "$(induct a.induct --raw 0 2>&1)" = 0 || echo "$text"; done

$ for text in 'use "even.induct";even(x, y) where x = y'; do tr ';' '\n' <<< "$text" > a.induct; test "$(induct a.induct --raw 0 2>&1)" = 0 || echo "$text"; done

# One equation for all arguments replaces an imported function, and rival imports need a definition.
$ echo 'f(n) = n' > b.induct; echo 'even(0)' > c.induct; printf '%s\n' 'use "b.induct"' 'use "c.induct"' 'use "even.induct"' 'f(n) = 2 where n in Nat' 'even(1)' > a.induct; induct a.induct --raw 'f(7)' 2>&1
2

# The advice gives what was meant.
$ echo 'S ::= aSbb | ε' > a.induct; echo "S ::= $(induct a.induct 0 2>&1 | sed -n 's/.*apart: \(.*\)\. Write.*/\1/p') | ε" > b.induct; induct b.induct --raw D3 2>&1
{"", "abb", "aabbbb"}

# Commands get these warnings too.
$ induct even.induct --raw '4 -- 2'
6
! `//`

$ induct even.induct 'x = 2, n = size([x | x in 1..5])'
x = 2, n = 1
! only tests its one value
