# The files of rules/.

# Every assertion holds, and nothing is warned about.
$ induct --check $RULES/*.induct 2>&1 | sed -E 's/^[0-9]+ passed/all passed/'
all passed, 0 failed

# Prints the commands of the opening comments that do not succeed.
$ grep -h '^//   induct rules/' $RULES/*.induct | sed 's|^//   induct rules|induct "$RULES"|' > tried && test -s tried && while read -r line; do bash -c "$line" > /dev/null 2>&1 < /dev/null || echo "$line"; done < tried

# Prints the files whose opening comment draws no derivation.
$ for f in $RULES/*.induct; do grep -q "^//   induct rules/${f##*/} 'derive " $f || echo $f; done

# The theorem about take-away games holds for other k too.
$ for k in 1 2 7; do induct --check --let k=$k $RULES/takeaway.induct; done
3 passed, 0 failed
3 passed, 0 failed
3 passed, 0 failed

# The assertions notice a wrong rule. Prints the mistakes that pass.
$ wrong() { sed "$2" $RULES/$1.induct > wrong.induct; induct --check wrong.induct > /dev/null 2>&1; test $? = 1 || echo "$1: $2"; }; wrong nimm 's/^R2: (1, 1)/R2: (1, -1)/'; wrong hanoi 's/^hanoi(n - 1, s, t, o)/hanoi(n - 1, s, o, t)/'; wrong lambda 's/type(G, u) = S$/type(G, u) = _/'; wrong arith 's/type(t2) = T, type(t3) = T/type(t2) = T, type(t3) = _/'; wrong logic 's/^proves(G union {a, b}, H)/proves(G union {a}, H)/'; wrong hackenbush 's/ or (v, u) in g//'; wrong redblue 's/standing(before ++ after)/before/'; wrong bisimulation 's/^coinductive simulated, /coinductive /'

# The invariant of MIU fails once a rule breaks it.
$ sed 's/"III"/"II"/' "$RULES/miu.induct" > a.induct; induct --check a.induct 2>&1
~ lemma Thirds is false
[1]
