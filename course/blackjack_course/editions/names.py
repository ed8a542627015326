"""What a cell's code does with the notebook's global names."""

import re
import symtable
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

_MAGIC = re.compile(r"^([ \t]*)(?:%%?time[ \t]+|[%!].*)", re.MULTILINE)


@dataclass(frozen=True)
class Names:
    """`reads_later` are those of `reads` that its functions look up when they are called."""

    assigns: frozenset[str] = frozenset()
    imports: frozenset[str] = frozenset()
    reads: frozenset[str] = frozenset()
    reads_later: frozenset[str] = frozenset()

    @property
    def binds(self) -> frozenset[str]:
        return self.assigns | self.imports


def union(sets: Iterable[frozenset[str]]) -> frozenset[str]:
    return frozenset[str]().union(*sets)


@lru_cache(maxsize=512)
def names_in(source: str) -> Names:
    try:
        with warnings.catch_warnings(action="ignore"):
            top = symtable.symtable(_MAGIC.sub(r"\1", source), "<cell>", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Names(reads=frozenset(re.findall(r"\w+", source)))
    symbols, scopes = top.get_symbols(), top.get_children()
    later: set[str] = set()
    while scopes:
        scope = scopes.pop()
        scopes += scope.get_children()
        later |= {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global()}
    return Names(
        frozenset(symbol.get_name() for symbol in symbols if symbol.is_assigned()),
        frozenset(symbol.get_name() for symbol in symbols if symbol.is_imported()),
        frozenset(later | {symbol.get_name() for symbol in symbols if symbol.is_referenced()}),
        frozenset(later),
    )
