# The command line, standard input, and what the program does with files and pipes.

$ induct
~ induct --help
~ nimm.induct

$ induct --version | grep -cE '^induct [0-9]+\.[0-9]+\.[0-9]+$'
1

$ induct nimm.induct -h
~ Usage: induct
~ --timeout

# Options stand anywhere, and a command may start with a minus sign.
$ induct nimm.induct -7 div --raw 2
-4

$ induct --format=text nimm.induct '-N(8);' 'N(-1 + 1)' --timeout 5
-N(8) = 1
N(-1 + 1) = -1

$ cp nimm.induct ./--odd.induct; induct --raw -- --odd.induct '--N(8)'
-1

$ induct nimm.induct --colour 'N(8)'
! --colour is not an option
[2]

$ induct -v
! -v is not an option
[2]

$ induct nimm.induct --timeout
! --timeout needs a value
[2]

$ induct nimm.induct --raw=yes 'N(8)'
! takes no value
[2]

# Prints the values that were not refused.
$ for option in format=pdf timeout=soon timeout=-1 timeout=nan memory=2X memory= bound=-1 bound=1x seed=x let=k; do induct nimm.induct --$option 'N(8)' > /dev/null 2>&1; test $? = 2 || echo $option; done

$ induct --check
! a rule file is missing
[2]

# An error spares the commands around it, and the highest status counts.
$ induct nimm.induct 'N(-1); N(8; N(9)'
N(-1) has no value
N(9) = 1
! never closed
[2]

$ printf 'p(0)\nassert p(0)\n' > good.induct; printf 'p(0)\nassert p(1)\n' > bad.induct; induct --check bad.induct good.induct good.induct | tail -n 1
2 passed, 1 failed
[1]

$ induct --check missing.induct good.induct
~ 1 passed
! missing.induct
[2]

# Standard input.
$ printf '\xef\xbb\xbfN(8)\r\n\r\n// a note\r\nmax(1,\r\n  2) +\r\n3; N(9)' | induct nimm.induct --raw
-1
5
1

$ printf 'N(8)\nquit\nN(9)\n' | induct nimm.induct
N(8) = -1

$ printf 'N("8)\nN(9)\n\xff\nN(8\nN(10)\n' | induct nimm.induct --raw
1
1
! UTF-8
[2]

$ induct nimm.induct < /dev/null

$ induct nimm.induct < .
! cannot read the commands
[2]

# Each command is answered before the next one is written.
$ coproc induct nimm.induct; for n in 8 9; do echo "N($n)" >&${COPROC[1]}; read -r line <&${COPROC[0]}; echo "$line"; done
N(8) = -1
N(9) = 1

$ (echo 'sum(['; seq -f '%.0f,' 199999; echo '200000])'; echo 'N(8)') | induct nimm.induct --raw
20000100000
-1

# Files.
$ mkdir -p empty && cd empty && induct terms.induct 'N("(9+2)")'
N("(9+2)") = 11

$ mkdir -p own && cd own && echo '(8, 42)' > nimm.induct && induct nimm.induct 'N(8)'
N(8) = 42

$ cd empty && induct ./terms.induct 'N("9")'
! terms.induct
[2]

$ induct <(echo 'f(n) = 2 * n') 'f(4)'
f(4) = 8

$ induct empty 'N(8)'
! directory
[2]

$ induct /dev/zero 'N(8)'
! 64 MB
[2]

$ induct nimm.induct < /dev/zero
! 64 MB
[2]

# A rule file cannot make the program wait for a pipe.
$ mkfifo pipe; echo 'use "pipe"' > waits.induct; induct --check waits.induct > /dev/null
! pipe
[2]

# Output.
$ induct nimm.induct 'N(8)' > /dev/full
! cannot write
[2]

$ induct --help > /dev/full
! cannot write
[2]

$ induct nimm.induct --raw 'list(1..1000000); N(8)' 2> errors | head -n 1 && cat errors
1

# The status is the mark, whoever reads the output. `unread` starts a command whose reader has gone.
$ echo 'unread() { rm -f gone; mkfifo gone; (exec 3<> gone 4> gone 3<&-; "$@" >&4 2> errors); echo $?; }' > unread.sh

$ . ./unread.sh; echo '1. (0, 1) by R1' > wrong.txt; for format in text steps json latex typst; do unread induct nimm.induct --format $format --standalone 'verify "wrong.txt"'; done | xargs
1 1 1 1 1

$ . ./unread.sh; echo '1. (0, -1) by R1' > right.txt; echo '(0, 1)' > other.induct; for commands in 'verify "right.txt"' 'compare "nimm.induct"' 'compare "other.induct"' 'N(8); N(-1)' 'count N(-1)' 'derive N(-1)' 'layers for N(-1)' 'derive N(4); verify "wrong.txt"' 'N(8); 2n'; do unread induct nimm.induct "$commands"; done | xargs
0 0 1 1 1 1 1 1 2

$ . ./unread.sh; for format in text json; do unread induct --format $format --check good.induct; unread induct --format $format --check good.induct bad.induct; done | xargs
0 1 0 1

$ . ./unread.sh; printf 'N(8)\nverify "wrong.txt"\n' | unread induct nimm.induct; unread induct nimm.induct 'N(8); 2n'; grep -c error errors
1
2
1

$ induct nimm.induct 'verify "wrong.txt"' >&-
! cannot write
[2]

# What has no end still ends with its reader.
$ . ./unread.sh; unread induct nimm.induct --timeout 0 --all 'layers 1000000000'; unread induct nimm.induct < <(yes "1 // $(seq -s , 99)")
0
3

$ induct nimm.induct 'derive N(4); 2n' 2>&1 | tr -cd '\033' | wc -c
0
[2]
