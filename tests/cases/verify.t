# `verify`: reading what students write, and blaming only the wrong step.

$ printf '1. (0, -1)\n2. (1, 1)\n3. (2, 1)\n4. (3, -1) by R4 from 1, 2, 3\n5. (4, 1) by R4 from 2, 3, 4\n' > s.txt; induct nimm.induct 'verify "s.txt"'
✗ 1 of 5 steps is wrong: 4
! s.txt:4:4: error: step 4 is wrong: R4 gives (3, 1) here, so the value is 1, not -1
[1]

$ printf '1. (0, -1)\n2. (2, 1)\n3. (3, 1) by R4 from 1, 2\n' > s.txt; induct nimm.induct 'verify "s.txt"' > /dev/null
! R4 needs the premise (1, _), which this step does not cite
[1]

$ printf '1. (2, 1) by R4\n' > s.txt; induct nimm.induct 'verify "s.txt"' > /dev/null
! R4 fails at the side condition a >= 3, with a = 2; the step holds by R3
[1]

$ printf '1. (1, 1) by R9\n2. (1, 1) from 2\n3. (1, 1) from 4\n4. (1, 1) from 3\n5. (1, 1) from 7\n' > s.txt; induct nimm.induct 'verify "s.txt"'
✗ 4 of 5 steps are wrong: 1, 2, 4, 5
! D has no rule R9
! s.txt:2:16: error: step 2 is wrong: it cites itself
! step 4 is wrong: it cites step 3, which in turn rests on it
! it cites step 7, and there is no such step
[1]

$ printf '1. (0, -1)\n2. (1, 1) by R2 from 1\n' > s.txt; induct nimm.induct 'verify "s.txt"'
all 2 steps hold
! s.txt:2:22: warning: step 2 holds, but R2 does not use step 1

# A byte-order mark, CRLF, tabs, no-break spaces, a pasted minus sign, and other ways to write the parts.
$ printf '\xef\xbb\xbf// mine\r\n\r\n(10)\t(0,\xc2\xa0\xe2\x88\x921)\tBy [R1]\r\n 20: N(1) = 1, by R2. // easy\r\n30) (2, 1) in D\r\n40.(3,1) from 30 10 and 20, by R4' > s.txt; induct nimm.induct 'verify "s.txt" for N(3)'
all 4 steps hold

$ for goal in '(3, 1)' 3 'N(x) = 1' 'N(2)' '(3, -1)' '(x, x)'; do induct nimm.induct "verify \"s.txt\" for $goal" > /dev/null 2>&1; echo $?; done
0
0
0
1
1
1

# `by`, `from` and `//` inside a string are text, and a rule's name may hold any symbol.
$ printf '(→I): p("a by // b")\n' > odd.induct; printf '1. p("a by // b") by →I\n' > s.txt; induct odd.induct 'verify "s.txt"'
the only step holds

# A line that cannot be read is an error, and spares the rest.
$ printf '1. (0, -1)\n2. (1, x)\n3. (2 1)\n(3, 1)\n# note\n4. (3, 1) from 1, 2, 3\n5. (1, -1)\n5. (1, 1) by R2 or R3\n6. (3, N(3))\n' > s.txt; induct nimm.induct 'verify "s.txt"'
✗ 1 of 7 steps is wrong: 5
✗ not every line could be checked
! s.txt:2:4: error: a step states one whole fact
! s.txt:3:7: error: two operands
! s.txt:4:1: error: a step stands on one line
! s.txt:5:1: error: a comment starts with `//`
! s.txt:8:17: error: after its fact
! s.txt:8:1: error: there is already a step 5
! s.txt:9:8: error: write the value itself
[2]

$ echo '// nothing' > s.txt; induct nimm.induct 'verify "s.txt"'
! there is no step here
[2]

$ induct nimm.induct 'verify "missing.txt"'
! cannot read missing.txt
[2]

# A fact may use the file's constants and helpers.
$ printf '1. G({}) = 0\n2. G(board(1, 2)) = 1 from 1\n' > s.txt; induct cram.induct 'verify "s.txt" for G(board(1, 2))'
all 2 steps hold

# Numbers start again where `derive` prints several derivations, and do not reach back.
$ induct paths.induct --format steps 'derive path(1, x)' > s.txt; induct paths.induct 'verify "s.txt"' | grep -c 'steps hold'
1

$ printf '1. (0, -1)\n2. (1, 1)\n3. (2, 1)\n1. (3, 1) from 2, 3\n' > s.txt; induct nimm.induct 'verify "s.txt"' > /dev/null
! it cites step 2, and there is no such step
[1]

$ for goal in 'count(4)' 'flip(5)' 'safe(3)' 'Tree(Node([Leaf, Node([]), Leaf]))'; do induct enclosed.induct --format steps "derive $goal" > s.txt; induct enclosed.induct "verify \"s.txt\" for $goal" > /dev/null || echo "$goal"; done

# A premise cannot be made to vanish by not citing it: 0 is good, so count(1) is 1, and flip(1) is 0.
$ printf '1. count(1) = 0\n2. flip(1) = 1\n3. count(1) = 1\n' > s.txt; induct enclosed.induct 'verify "s.txt"'
✗ 3 of 3 steps are wrong: 1, 2, 3
! step 1 is wrong: Count needs the premise good(0)
! step 2 is wrong: Flip needs the premise flip(0) = 1
! step 3 is wrong: Count needs the premise good(0)
[1]

# The body of a `forall` may hold in either way, but each round needs one.
$ printf '1. safe(0)\n2. mid(1) from 1\n3. safe(1) from 1\n4. safe(2) from 1, 2\n5. safe(2) from 1, 3\n6. safe(2) from 1\n' > s.txt; induct enclosed.induct 'verify "s.txt"'
✗ 1 of 6 steps is wrong: 6
! safe(k) or mid(k), with k = 1
[1]

$ printf '1. Tree(Leaf)\n2. Tree(Node([Leaf, Node([])])) from 1\n3. Tree(Node([Leaf, Leaf])) from 1\n4. Tree(Node(Leaf)) from 1\n' > s.txt; induct enclosed.induct 'verify "s.txt"'
✗ 2 of 4 steps are wrong: 2, 4
! Tree.2 needs the premise Tree(Node([]))
! needs Leaf to be a List(Tree)
[1]

# From G(0) = 0 and the wrong G(1) = 2, the mex of {2, 0 xor 0} is 1: step 3 follows, and step 4 lacks G(0).
$ printf '1. G(0) = 0\n2. G(1) = 2 from 1\n3. G(2) = 1 from 1, 2\n4. G(2) = 1 from 2\n' > s.txt; induct kayles.induct 'verify "s.txt"'
✗ 2 of 4 steps are wrong: 2, 4
! step 4 is wrong: G.1 needs the premise G(0) = 0
[1]

# A rule with no end of instances.
$ printf 'p(0)\nUp: p(n + 1) where p(n), k in Nat, k > n\n' > up.induct; printf '1. p(0)\n2. p(1) from 1\n3. p(2) from 1, 2\n' > s.txt; induct up.induct 'verify "s.txt"'
all 3 steps hold
! step 3 holds, but Up does not use step 1

# A step on which a rule meets an error spares the others.
$ printf 'f(x) = x + x\n' > add.induct; printf '1. f("a") = "aa"\n2. f(1) = 3\n' > s.txt; induct add.induct 'verify "s.txt"'
✗ 1 of 2 steps is wrong: 2
✗ not every line could be checked
! so step 1 could not be judged
[2]

$ induct nimm.induct --timeout 0 --format steps 'derive N(100000)' > long.txt; induct nimm.induct --timeout 0 --memory 200M 'verify "long.txt"'
all 100001 steps hold

$ sed 's/  by.*//' long.txt > s.txt; induct nimm.induct --timeout 0 'verify "s.txt"' 2> errors | grep -c '99998 of 100001 steps are wrong.*99948 more'; grep -c error: errors
1
50

# Fractions, and steps of a greatest set that cite ahead.
$ printf '1. Q(1)\n2. Q(2/4) by Q.2 from 1\n3. Q(3/2) from 2\n' > s.txt; induct rationals.induct 'verify "s.txt"'
all 3 steps hold

$ printf '1. bisim(1, 3) from 2\n2. bisim(1, 2) by bisim.1 from 1\n' > s.txt; induct bisimilar.induct 'verify "s.txt" for bisim(1, 2)'
all 2 steps hold
