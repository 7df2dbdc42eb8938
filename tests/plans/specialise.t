# The first pass: what each purpose asks of a rule's parts.

# A search changes nothing.
$ passes specialise Trans search ku < rules.induct
bag
  path(x, y) [search]
  path(y, z) [search]
  x != z

# Semi-naive: premises before the newest one read only older rows.
$ passes specialise Trans layer2 uu < rules.induct
bag [capped]
  path(x, y) [old rows]
  path(y, z) [new rows]
  x != z

# A branch without the newest premise gives nothing new.
$ passes specialise Either layer1 uu < rules.induct
bag [capped]
  path(y, x) or edge(y, x) [noted]
    bag [capped]
      path(y, x) [new rows]
    bag [capped] [impossible]
      edge(y, x) [search]

# The first layer has no rows to read.
$ passes specialise Trans layer uu < rules.induct
bag [capped] [impossible]
  path(x, y) [all rows]
  path(y, z) [all rows]
  x != z

# A premise in a comprehension needs the finished set, so it is searched for and noted.
$ passes specialise Mex given kk < rules.induct
bag
  mex({g(k) | k in 0..n - 1}) [noted] needs n
    bag [negative] [fenced]
      0..n - 1 needs n
        bag [negative] [fenced]
          n - 1 [named]
          n - 1
      k in 0..n - 1
    body [negative] [fenced]
      g(k) [search] [noted]
      g(k) [named]
  n > 0

# Unless the cited facts are trusted.
$ passes specialise Mex trusting kk < rules.induct
bag
  mex({g(k) | k in 0..n - 1}) [noted] needs n
    bag [negative] [fenced]
      0..n - 1 needs n
        bag [negative] [fenced]
          n - 1 [named]
          n - 1
      k in 0..n - 1
    body [negative] [fenced]
      g(k) [all rows] [noted]
      g(k) [named]
  n > 0

# In K a premise is noted, and may be solved. The rounds need n, and not the value v.
$ passes specialise Value candidates ku < rules.induct
bag [notes]
  g(n) = v [nowhere] [noted]
  g(n) = v [search] [optional]
  forall k in {1, 2}: g(n + k) = v [noted] needs n
    bag [notes] [negative] [fenced] wants n k
      k in {1, 2} [optional]
    body [notes] [fenced]
      g(n + k) = v [nowhere] [noted]
      g(n + k) = v [search] [optional]
