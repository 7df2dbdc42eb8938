# Texts that look like a file's notation, and must not pass silently as the base language.

# A term is no collection.
$ induct misreadings/member.induct '1 ∈ 1 :: nil; not 2 ∈ 1 :: nil'
yes
yes

$ induct misreadings/member.induct '1 in 1 :: nil'
! for the declared judgment, write `1 ∈ 1 :: nil`
[2]

$ induct misreadings/member.induct '2 ∉ 1 :: nil'
! for the declared judgment, write `not 2 ∈ 1 :: nil`
[2]

$ induct --check misreadings/context.induct
! `Γ` is a term of Ctx, and `in` needs a set or a list; declare a judgment
[2]
