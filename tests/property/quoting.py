"""Finds the piece of a rule that a line quotes, and reads the values that are printed beside it."""
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import Any

from interpreter import Wrong
from matching import Piece, children, plain
from meaning import Bindings
from printing import element, show
from reading import Reader, items
from syntax import Apply, Call, Compare, Expression, InDomain, Judgment, Literal, Part, Rule, Try, Variable
from values import Value


def pieces(tree: Any) -> Iterator[Piece]:
    for child in children(tree):
        if isinstance(child, Judgment) and child.set.valued:
            yield Call(child.set, child.places[:-1])
        if not isinstance(child, (Rule, Part, Try)):
            yield plain(child)
        yield from pieces(child)


@lru_cache(maxsize=1 << 10)
def quotations(tree: tuple[Any, ...]) -> dict[str, list[Piece]]:
    """By their text without spaces. Brackets around the whole may be quoted or not."""
    found: dict[str, list[Piece]] = {}
    for piece in dict.fromkeys(pieces(tree)):
        bare = [element(piece.places)] if isinstance(piece, Judgment) and piece.set.name == "D" else []
        for written in (show(each).replace(" ", "") for each in (piece, *bare)):
            found.setdefault(written, []).append(piece)
            found.setdefault(f"({written})", []).append(piece)
    return found


def quoted(tree: tuple[Any, ...], written: str, kind: Any) -> Any:
    for piece in quotations(tree).get(written.replace(" ", ""), []):
        if isinstance(piece, kind):
            return piece
    raise Wrong(f"`{written}` does not stand at this place of the rule")


@dataclass(frozen=True)
class Shown:
    """`n = 1, f(n) = 2`: the values of variables, and those taken by calls, `if`s and comprehensions."""
    variables: Bindings
    taken: list[tuple[Expression, Value]]

    def variants(self, piece: Any) -> list[Any]:
        """The piece with the taken values in their places. A call that stands twice may have taken two."""
        if values := [Literal(value) for expression, value in self.taken if expression == piece]:
            return values
        match piece:
            case Apply(_, operands):
                return [replace(piece, operands=row) for row in product(*map(self.variants, operands))]
            case Compare(name, left, right):
                return [Compare(name, *row) for row in product(self.variants(left), self.variants(right))]
            case InDomain(item, domain):
                return [InDomain(each, domain) for each in self.variants(item)]
        return [piece]


def shown(reader: Reader, tree: tuple[Any, ...], listing: str | None) -> Shown:
    pairs = [(quoted(tree, name, Expression), reader.value(value))
             for name, _, value in (each.rpartition(" = ") for each in (items(listing) if listing else ()))]
    return Shown({name: value for name, value in pairs if isinstance(name, Variable)},
                 [pair for pair in pairs if not isinstance(pair[0], Variable)])
