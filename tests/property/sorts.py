"""The small universes from which the places of a generated set take their values."""
from dataclasses import dataclass
from itertools import combinations, product

from values import HASH, List, Term, Value, make_map, order, text


@dataclass(frozen=True, eq=False)
class Sort:
    kind: str  # sorts of one kind mix freely in expressions
    universe: tuple[Value, ...]  # sorted, and closed under taking parts
    written: str  # the universe as an expression


def sort(kind: str, universe: list[Value], written: str = "") -> Sort:
    return Sort(kind, tuple(sorted(universe, key=order)), written or text(frozenset(universe)))


def sequences(letters: list[Value], longest: int) -> list[tuple[Value, ...]]:
    return [row for length in range(longest + 1) for row in product(letters, repeat=length)]


def trees(size: int) -> list[Term]:
    if size == 1:
        return [Term("Leaf")]
    forks = [Term("Bin", pair) for left in range(1, size - 1) for pair in product(trees(left), trees(size - 1 - left))]
    return [Term("Un", (tree,)) for tree in trees(size - 1)] + forks


def words(longest: int) -> Sort:
    return sort("word", ["".join(row) for row in sequences(["a", "b"], longest)], f'words("ab", {longest})')


BIT = sort("int", [0, 1], "0..1")
SMALL = sort("int", [0, 1, 2], "0..2")
NUMBER = sort("int", list(range(6)), "0..5")
SIGNED = sort("int", list(range(-2, 4)), "-2..3")
OPTIONAL = sort("int", [HASH, 0, 1, 2])
WORD = words(3)
LONG_WORD = words(4)
ROW = sort("row", [List(row) for row in sequences([0, 1], 3)], "rows")
BAG = sort("bag", [frozenset(items) for size in range(4) for items in combinations(range(3), size)], "bags")
TREE = sort("tree", [tree for size in range(1, 5) for tree in trees(size)], "trees")
PAIR = sort("pair", list(product(range(3), range(3))), "pairs")
TABLE = sort("table", [make_map(dict(zip(keys, items))) for keys in (range(0), range(1), range(1, 2), range(2))
                       for items in product([0, 1], repeat=len(keys))], "tables")

NAMED = [ROW, BAG, TREE, PAIR, TABLE]
OF_KIND = {each.kind: each for each in [NUMBER, WORD, *NAMED]}
