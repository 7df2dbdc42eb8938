# Short names that were meant as a constructor, a digit or another set. A `;` stands for a line end, and each loop prints the files that it is wrong about.

$ for text in 'Q ::= q0 | q1;d(q0, "a") = q1;d(ql, "b") = q1' 'Q ::= q0 | q1;d(q0, "a") = ql' 'Q ::= q0 | q1;d(q0, "a") = q1;d(ql, "a") = ql' 'Q ::= q0 | q1;d(q0, "a") = q1;d(Q1, "a") = q0'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -qF -- 'did you mean `q1`' said || echo "$text"; done

$ for text in 'Q ::= q0 | q1;d(qO, "b") = q0' 'Q ::= q0 | q1;d(q0, "a") = q1;ok(w) where d(qO, w) = q1'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -qF -- 'did you mean `q0`' said || echo "$text"; done

$ for text in 'Q ::= q0 | q1;d(q2, "a") = q0' 'Q ::= q0 | q1;d(q0, "a") = q2' 'Q ::= q0 | q1;d(q0, "a") = q1;d(q2, "a") = q2' 'Q ::= q₀ | q₁;final(q₂)'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -qF -- 'is not declared as' said || echo "$text"; done

$ for text in 'T ::= Z | S(T);add(z, n) = n' 'T ::= Z | S(T);add(z, n) = n;add(S(m), n) = S(add(m, n));one(S(Z))' 'T ::= Z | S(T);twice(z) = z;twice(S(m)) = S(S(twice(m)))' 'T ::= Z | S(T);len([]) = z'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -qF -- 'did you mean `Z`' said || echo "$text"; done

$ for text in 'f(o) = 1;f(n) = n * f(n - 1) where n > 0' 'f(l) = 1;f(n) = 2 * f(n - 1) where n > 1'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -qF -- 'did you mean the number' said || echo "$text"; done

$ for text in 'f(0) = 1;F(n) = n * f(n - 1) where n > 0' 'f(0) = 1;F(n + 1) = 2 * f(n)'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -qF -- 'did you mean `f`' said || echo "$text"; done

$ for text in 'f(x, n) = xⁿ'; do tr ';' '\n' <<< "$text" > a.induct; induct a.induct 0 > /dev/null 2> said; grep -qF -- '`x^n`' said || echo "$text"; done

# Variables and sets that are meant.
$ for text in 'Q ::= q0 | q1;d(q0, "a") = q1;d(q, "b") = q0' 'Q ::= q0 | q1;e(q0, q1);r(q2, q3) where e(q2, q3);same(q2, q2)' 'P ::= X | O;snd(x, y) = y' 'W ::= L | R;T ::= Leaf | Node(T, T);left(Node(l, r)) = l' 'T ::= Z | S(T);first(x, y, z) = x'; do tr ';' '\n' <<< "$text" > a.induct; test "$(induct a.induct --raw 0 2>&1)" = 0 || echo "$text"; done

$ for text in 'E ::= X | Neg(E);simp(Neg(Neg(x))) = x;simp(x) = x' 'T ::= A | F(T);eq(a, a);eq(F(x), F(y)) where eq(x, y)' 'T ::= Z | S(T);add(Z, z) = z;add(S(x), z) = S(add(x, z))' 'U ::= x0;V ::= W(V) | Any' 'K ::= T1 | T2;snd(t1, t2) = t2'; do tr ';' '\n' <<< "$text" > a.induct; test "$(induct a.induct --raw 0 2>&1)" = 0 || echo "$text"; done

$ for text in 'g(l, 0) = 0;g(l, r) = l + r where r > 0' 'f(1) = 2;f(2) = 3;F(n) = sum([f(i) | i in 1..n])' 'f(0) = 1;f(n) = 2 where n > 0;F(n) = f(n + 1)' 'f(xⁱ) = xⁱ'; do tr ';' '\n' <<< "$text" > a.induct; test "$(induct a.induct --raw 0 2>&1)" = 0 || echo "$text"; done
