# The second pass: the steps for what is known.

# Forwards.
$ passes order Trans search ku < rules.induct
fine, from %3
let %3 -> x
CALL path/ku x -> %4
let %4 -> y
CALL path/ku y -> %5
let %5 -> z
UNEQUAL x z
REPORT %3 z
FAIL

# Backwards, the same rule starts at its second premise.
$ passes order Trans search uk < rules.induct
fine, from %3
let %3 -> z
CALL path/uk z -> %4
let %4 -> y
CALL path/uk y -> %5
let %5 -> x
UNEQUAL x z
REPORT x %3
FAIL

# A layer starts at the newest rows.
$ passes order Trans layer2 uu < rules.induct
fine, from
SCAN path/uu [new rows] -> %3 %4
let %3 -> y
let %4 -> z
SCAN path/uk [old rows] y -> %5 %6
let %5 -> x
UNEQUAL x z
REPORT x z
FAIL

# K solves the first premise, since nothing else fixes y.
$ passes order Trans candidates kk < rules.induct
fine, from %3 %4
let %3 -> x
let %4 -> z
UNEQUAL x z
CALL path/ku x -> %5
let %5 -> y
NOT_BELOW x
NOT_BELOW y
NOTE x y
NOT_BELOW y
NOT_BELOW z
NOTE y z
REPORT
FAIL

# K solves the inner call for the outer one's argument, and only notes the outer.
$ passes order Nested candidates ku < rules.induct
fine, from %3
FACTOR %3 2 -> %4
let %4 -> n
NOT_BELOW n
NOTE n _
CALL g/ku n -> %5
let %5 -> %1
NOT_BELOW %1
NOTE %1 _
REPORT
FAIL

# K solves nothing for a value. A round below a lower bound rules out the candidate.
$ passes order Value candidates ku < rules.induct
fine, from %3
let (- %3 9) -> n
NOT_BELOW n
NOTE n _
loop
  EACH {1, 2} -> %4
  let %4 -> k
  require
    let (+ n k) -> %5
    NOT_BELOW %5
    NOTE %5 _
  KEEP
  FAIL
REPORT
FAIL

# The guard comes first, and a range or an element without a value ends the comprehension.
$ passes order Mex search ku < rules.induct
fine, from %6
let %6 -> n
LESS 0 n
COLLECT -> %7
loop
  require
    let (- n 1) -> %4
    IN_DOMAIN %4 _
  RANGE 0 %4 -> %8
  let %8 -> k
  require
    CALL g/ku k -> %9 [negative]
    let %9 -> %2
    let %2 -> %3
  YIELD %7 %3
COLLECTED %7 -> %10
let %10 -> %5
REPORT %6 %5
FAIL

# t <= n is written last, and runs before the call that it guards.
$ passes order Win search k < rules.induct
fine, from %2
let %2 -> n
IN_DOMAIN n _
RANGE 1 2 -> %3
let %3 -> t
AT_MOST t n
if
  let (- n t) -> %4
  CALL win/k %4 [negative]
branch
  FAIL
branch
REPORT %2
FAIL

# A sum is split between its lower bounds.
$ passes order Sum search k < rules.induct
fine, from %2
RANGE 0 (- %2 0) -> %3
let %3 -> r
let (- %2 %3) -> s
CALL win/k r
CALL win/k s
REPORT %2
FAIL

# Each way for a test's premises to hold is recorded.
$ passes order Choice record k < rules.induct
fine, from %1
let %1 -> n
soft if
  let (- n 1) -> %2
  CALL win/k %2 [negative]
  NOTE %2
branch
  LESS 3 n
branch
  EQUAL n 0
REPORT %1
FAIL

# The first piece ends where a prefix does.
$ passes order Plus search k < rules.induct
fine, from %2
OPEN %2 -> %3 %4 %5 %6
PEEL_FRONT %3 %4 %5 "(" -> %7
PEEL_BACK %3 %7 %5 ")" -> %8
CALL term/p %3 %6 %7 -> %9
AT_MOST %9 %8
SLICE %3 %7 %9 -> %10
let %10 -> a
PEEL_FRONT %3 %9 %8 "+" -> %11
SLICE %3 %11 %8 -> %12
let %12 -> b
CALL term/k b
REPORT %2
FAIL

# For dead ends every split is tried, and each part has a watch.
$ passes order Plus watch k < rules.induct
fine, from %2
WATCH %2 _ _
OPEN %2 -> %3 %4 %5 %6
WATCH %2 _ _
PEEL_FRONT %3 %4 %5 "(" -> %7
WATCH %2 _ _
PEEL_BACK %3 %7 %5 ")" -> %8
WATCH %2 _ _
RANGE %7 %8 -> %9
WATCH %2 _ _
PEEL_FRONT %3 %9 %8 "+" -> %10
WATCH %2 _ _
SLICE %3 %7 %9 -> %11
let %11 -> a
WATCH %2 a _
SLICE %3 %10 %8 -> %12
let %12 -> b
WATCH _ a b
CALL term/k a
WATCH _ a b
CALL term/k b
WATCH _ a b
FAIL

# If a is 0, b comes from the judgment and not from all the integers.
$ passes order Product search ku < rules.induct
fine, from %4
CALL edge/uu -> %5 %6
let %5 -> a
let %6 -> %2
or -> %9
branch
  EQUAL a 0
  EQUAL %4 a
  CALL path/uu -> %7 %8
  let %7 -> b
  let %8 -> %3
  let (* b 1) -> %9
branch
  UNEQUAL a 0
  FACTOR %4 a -> %10
  let %10 -> %9
let %9 -> b
CALL path/ku b -> %11
let %11 -> %3
REPORT %4 a
FAIL

# Nothing fixes y.
$ passes order Loose search ku < rules.induct
stuck, from %3
let %3 -> x
CALL edge/ku x -> %4
let %4 -> %2
STUCK

# A walk has no end.
$ passes order Walk search u < rules.induct
endless, from
WALK _ _ -> %1
let %1 -> n
let (* n n) -> %2
REPORT %2
FAIL
