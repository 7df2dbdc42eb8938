# Derivations as students write and draw them. tests/property/rereading.py reads back those that `derive` prints.

$ for r in '(R4, 1, 2, 3)' '[R4 1,2,3]' 'R4 1 2 3' 'R4: 1, 2, 3' '1, 2, 3 R4' '1–3, r4' 'R4(1, 2, 3)' '(by R4 from 1, 2 and 3)' 'R4 from 1, 2, 3' 'by rule R4 on (1), (2), (3)' 'nach R4 aus 1, 2 und 3' 'R4 1 2 3 since 3 >= 3' '(1, 2, 3)' '   1, 2, 3'; do printf '1. (0, -1) R1\n2. (1, 1) [R2]\n3. N(2) = 1 (R3)\n4. N(3) = 1 %s\n' "$r" > s.txt; induct nimm.induct 'verify "s.txt" for N(3)' > /dev/null || echo "$r"; done

# The reason is checked, and not just passed over.
$ for r in '(R3, 1, 2, 3)' 'R4 1 2' '(R9, 1, 2, 3)' 'R4 1-2'; do printf '1. (0, -1) R1\n2. (1, 1) [R2]\n3. (2, 1) (R3)\n4. (3, 1) %s\n' "$r" > s.txt; induct nimm.induct 'verify "s.txt"' 2> /dev/null; done | uniq -c | tr -s ' '; true
 4 ✗ 1 of 4 steps is wrong: 4

$ printf '3. (1, 1) R2\n1. (3, 1) R4 2 3 4\n4. (2, 1) R3\n2. (0, -1) R1\n' > s.txt; induct nimm.induct 'verify "s.txt" for N(3)'
all 4 steps hold

$ printf '1\t(0, -1)\tR1\n2\t(1, 1)\tR2\n3\t(2, 1)\tR3\n4\t(3, 1)\tR4 1, 2, 3\n' > s.txt; induct nimm.induct 'verify "s.txt" for N(3)'
all 4 steps hold

$ printf '1. path(1, 1) by Trans from 2, 2\n2. path(1, 1) by Trans from 1, 1\n' > s.txt; induct paths.induct 'verify "s.txt"'
✗ 1 of 2 steps is wrong: 2
! it cites step 1, which in turn rests on it
[1]

# A premise is not the conclusion.
$ printf '1. (3, 1) R4 2 3 4\n2. (0, -1)\n3. (1, 1)\n4. (2, 1)\n' > s.txt; induct nimm.induct 'verify "s.txt" for N(1)'
✗ the derivation does not end in N(1)
[1]

# Where terms stand side by side, a rule's name could be one more.
$ printf '1. (λx:bool. x) y ↝ (λx:bool. x) y Beta\n' > s.txt; induct $RULES/stlc.induct 'verify "s.txt"' > /dev/null 2>&1; echo $?; printf '1. (λx:bool. x) true ↝ true Beta\n2. (λx:bool. x) true ⟶ true Context 1\n' > s.txt; induct $RULES/stlc.induct 'verify "s.txt"'
1
all 2 steps hold

# Indented trees.
$ for t in '(3, 1) by R4\n  (0, -1) by R1\n  (1, 1) by R2\n  (2, 1) by R3' '- (3, 1) [R4]\n\t- (0, -1)\n\t- (1, 1)\n\t- (2, 1)' '(3, 1) R4\n|-- (0, -1) R1\n|\n+-- (1, 1) R2\n`-- (2, 1) R3' '    (0, -1)\n    (1, 1)\n    (2, 1)\n(3, 1)'; do printf '%b\n' "$t" > s.txt; induct nimm.induct 'verify "s.txt" for N(3)'; done | uniq -c | tr -s ' '
 4 all 4 steps hold

$ printf '(4, -1)\n  (1, 1)\n  (2, 1)\n  (3, 1)\n    (0, -1)\n    (1, 1)\n  (2, 1)\n' > s.txt; induct nimm.induct 'verify "s.txt"'
✗ 1 of 7 steps is wrong: 4
! s.txt:4:3: error: step 4 is wrong
[1]

$ induct nimm.induct 'derive N(6)' > t.txt; for edit in 's/(4, -1)  see .2./(4, -1)  see [1]/' 's/(3, 1)  see .1./(3, 1)  see [9]/'; do sed "$edit" t.txt > s.txt; induct nimm.induct 'verify "s.txt"' 2>&1 | grep -o 'error: [[n].*' | uniq; done; true
error: [1] is the derivation of another fact
error: no step is marked [9]

$ induct nimm.induct 'derive N(900)' > s.txt; induct nimm.induct 'verify "s.txt"' > /dev/null
! steps are left out here; `derive` with --all writes them all
[2]

$ induct paths.induct 'derive path(1, y)' > s.txt; induct paths.induct 'verify "s.txt"' | grep -c '^all'; induct ambiguous.induct 'derive all "1-1-1"' > s.txt; induct ambiguous.induct 'verify "s.txt"' | grep -c '^all'
1
1

# Trees with bars: out of line, with commas, with names on the left, and with side conditions.
$ for t in '--- R1 --- R2 --- R3\n(0,-1) (1,1)  (2,1)\n---------------R4\n(3, 1)' '(0, -1), (1, 1), (2, 1)\n--- (R4)\n       (3, 1)    where 3 >= 3' '(R1) ----   (R2) ----   (R3) ----\n     (0,-1)      (1,1)       (2,1)\n(R4) ________________________\n   (3, 1)' '(0, -1)\t(1, 1)\t(2, 1)\t3 >= 3\n———————————   R4\nN(3) = 1'; do printf '%b\n' "$t" > s.txt; induct nimm.induct 'verify "s.txt" for N(3)'; done | uniq -c | tr -s ' '
 4 all 4 steps hold

$ printf 'x:bool ∈ x:bool\n--------------- T-Var\nx:bool |- x : bool\n--------------- T-Abs\n|- \\lambda x:bool. x : bool -> bool\n' > s.txt; induct $RULES/stlc.induct 'verify "s.txt" for ∅ ⊢ λx:bool. x : ?τ'
all 2 steps hold

$ printf '(0, -1)   (1, 1)   (2, 1)   3 >= 4\n--- R4\n(3, 1)\n' > s.txt; induct nimm.induct 'verify "s.txt"' > /dev/null
! s.txt:1:29: error:
[2]

# A premise belongs to the bar under it, and to no other.
$ printf '                (0, -1)   (1, 1)\n----- R2  ----  ---------------- R4\n(1, 1)    (2, 1)     (3, 1)\n--------------------------- R4\n(4, -1)\n' > s.txt; induct nimm.induct 'verify "s.txt"'
✗ 1 of 6 steps is wrong: 5
! s.txt:3:22: error: step 5 is wrong: R4 needs the premise (2, _)
[1]

# A tree may take up the conclusion of another, but two cannot rest on each other.
$ printf '(0, -1)   (1, 1)   (2, 1)\n--- R4\n(3, 1)\n\n(1, 1)   (2, 1)   (3, 1)\n--- R4\n(4, -1)\n' > s.txt; induct nimm.induct 'verify "s.txt" for N(4)'
all 7 steps hold

$ printf 'path(4, 4)   path(4, 4)\n--- Trans\npath(4, 4)\n\npath(4, 4)   path(4, 4)\n--- Trans\npath(4, 4)\n' > s.txt; induct paths.induct 'verify "s.txt"' > /dev/null 2>&1
[1]

$ printf '(1, 1)\n--- R2\n\n(0, -1)\n(1, 1)\n' > s.txt; induct nimm.induct 'verify "s.txt"' > /dev/null
! s.txt:2:1: error: this bar has no conclusion
! s.txt:4:1: error: a bar must come under this
[2]

$ induct $RULES/imp.induct 'derive eval(Skip, {})' > s.txt; induct $RULES/imp.induct 'verify "s.txt" for eval(Skip, {})'; induct $RULES/imp.induct 'verify "s.txt"' > /dev/null
the only step holds
! the notation of `show` is read only with `for Q`
[2]
