"""A program that can be followed on paper: a few lines that use a notebook's code, under all that they need.

Nothing here runs that code.
"""

import ast
import functools
import io
import re
import symtable
import tokenize
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from blackjack_course.checks.diagnosis.edits import slips
from blackjack_course.checks.diagnosis.edits.listing import own_edits
from blackjack_course.checks.diagnosis.edits.source import UNREADABLE, Vocabulary, is_docstring, tokens
from blackjack_grader.exams.questions.question import UnsuitableQuestion

MOST_LINES, LONGEST_LINE, LONGEST_CELL = 30, 120, 20_000
# What these do depends on their arguments alone, so it can be worked out on paper.
_MODULES = {"collections", "functools", "itertools", "math", "numpy", "operator", "statistics", "typing"}
_BUILTINS = """
    abs all any bool dict divmod enumerate filter float int isinstance iter len list map max min next pow print
    property range repr reversed round sorted staticmethod str sum super tuple type zip
    Exception IndexError KeyError TypeError ValueError
"""
_COURSE = "blackjack_course"
# Latin, Greek and Cyrillic letters, and punctuation. A paper's font may have no others.
_PRINTABLE = re.compile(r"[\n -~\xa1-\xac\xae-\u04ff\u2010-\u2027]*")
_SMALL_SLIPS = {slips.BOUNDARY, slips.COMPARISON, slips.AND_OR, slips.OPERATOR, slips.REPLACES, slips.TRUTH}
_SMALL_SLIPS |= {slips.ONE_OFF, slips.POSITION, slips.STARTS_WRONG, slips.STOPS_SHORT, slips.GOES_TOO_FAR}


@dataclass(frozen=True)
class Definition:
    """A top-level statement. `module` is what it imports from, and `own` means that the student wrote it."""

    text: str
    place: tuple[int, int]
    own: bool
    module: str = ""


Names = Mapping[str, tuple[Definition, ...]]


@dataclass(frozen=True)
class Listing:
    """`hidden` defines the names in `explained`, which the question describes in words."""

    definitions: str
    script: str
    hidden: str = ""
    explained: tuple[str, ...] = ()

    @property
    def code(self) -> str:
        return self.definitions + self.script

    @property
    def lines(self) -> list[str]:
        return self.code.split("\n")

    def with_line(self, number: int, text: str) -> "Listing":
        lines, split = self.lines, self.definitions.count("\n")
        lines[number - 1] = text
        return replace(
            self, definitions="".join(f"{line}\n" for line in lines[:split]), script="\n".join(lines[split:])
        )


def names_in(cells: Iterable[tuple[str, bool]], first: int = 0) -> dict[str, tuple[Definition, ...]]:
    """The statements that give each name its last value. A cell is its code, and whether it is the student's own."""
    names: dict[str, tuple[Definition, ...]] = {}
    for index, (source, own) in enumerate(cells, first):
        for position, (text, module, binds, changes) in enumerate(_statements(source)):
            definition = Definition(text, (index, position), own, module)
            names.update(dict.fromkeys(binds, (definition,)))
            names.update({name: (*names[name], definition) for name in changes if name in names})
    return names


@functools.lru_cache(1000)
def _statements(source: str) -> list[tuple[str, str, set[str], set[str]]]:
    """Each one's text, the module that it imports, the names that it sets, and those that it changes in place."""
    source = re.sub(r"\r\n?", "\n", source[: LONGEST_CELL + 1]).expandtabs(4)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source if len(source) <= LONGEST_CELL else "")
        lines = _without_comments(source, tree)
    except (*UNREADABLE, tokenize.TokenError):
        return []
    found: list[tuple[str, str, set[str], set[str]]] = []
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                module = getattr(node, "module", None) or alias.name
                one = (
                    ast.Import([alias])
                    if isinstance(node, ast.Import)
                    else ast.ImportFrom(module, [alias], 0)
                )
                # Under another name, a function of the course's would get the wrong description.
                if not (alias.asname and module.startswith(_COURSE)):
                    found.append(
                        (ast.unparse(one), module.split(".")[0], {alias.asname or alias.name}, set())
                    )
            continue
        first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
        text = "\n".join(filter(None, lines[first - 1 : node.end_lineno]))
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            found.append((text, "", {node.name}, set()))
        else:
            found.append((text, "", *_effects(node)))
    return found


def _without_comments(source: str, tree: ast.Module) -> list[str]:
    lines = source.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(source).readline) if "#" in source else ():
        if token.type == tokenize.COMMENT:
            lines[token.start[0] - 1] = lines[token.start[0] - 1][: token.start[1]]
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(body=[text, _, *_]) | ast.ClassDef(body=[text, _, *_]) if is_docstring(text):
                for at in range(max(node.lineno, text.lineno - 1), text.end_lineno or 0):
                    lines[at] = ""
    return [line.rstrip() for line in lines]


def _effects(statement: ast.stmt) -> tuple[set[str], set[str]]:
    stored, read, changed = set(), set(), set()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()):
                stored.add(name)
            case ast.Name(name):
                read.add(name)
            case (
                ast.AugAssign(ast.Name(name))
                | ast.Subscript(ast.Name(name), ctx=ast.Store())
                | ast.Attribute(ast.Name(name), ctx=ast.Store())
                | ast.Attribute(ast.Name(name), "append" | "extend" | "update")
            ):
                changed.add(name)
    changed |= stored & read
    return (stored - changed if isinstance(statement, ast.Assign | ast.AnnAssign) else set()), changed


@functools.lru_cache(5000)
def _needs(code: str) -> frozenset[str]:
    """The names that the code uses, and does not define."""

    def used(table: symtable.SymbolTable) -> Iterator[str]:
        yield from (
            each.get_name() for each in table.get_symbols() if each.is_global() and each.is_referenced()
        )
        for child in table.get_children():
            yield from used(child)

    try:
        with warnings.catch_warnings(action="ignore"):
            top = symtable.symtable(code, "listing", "exec")
    except UNREADABLE as error:
        raise UnsuitableQuestion(f"Python cannot read its code: {error}") from error
    defined = {each.get_name() for each in top.get_symbols() if each.is_assigned() or each.is_imported()}
    return frozenset(used(top)) - defined


@dataclass(frozen=True)
class Explanations:
    """Sentences that stand for code: for names that are imported from the course, and for the lesson's own."""

    imported: Mapping[str, str]
    given: Mapping[str, str]

    def of(self, name: str, definition: Definition) -> str:
        if definition.module == _COURSE and name in self.imported:
            return self.imported[name]
        return "" if definition.own else self.given.get(name, "")


def listing_for(script: str, names: Names, explanations: Explanations) -> Listing:
    """Raises Unsuitable if it would be too long, or would depend on something that the reader cannot know."""
    shown: set[Definition] = set()
    hidden: set[Definition] = set()
    explained: dict[str, str] = {}
    waiting, seen = [(name, False) for name in _needs(script)], set()
    while waiting:
        name, is_hidden = item = waiting.pop()
        if item in seen or (name not in names and (is_hidden or name in _BUILTINS.split())):
            continue
        seen.add(item)
        if name not in names:
            raise UnsuitableQuestion(f"its code uses {name}, which is neither defined nor explained")
        if not is_hidden and (sentence := explanations.of(name, names[name][-1])):
            explained[name], is_hidden = sentence, True
        for definition in names[name]:
            (hidden if is_hidden else shown).add(definition)
            waiting += [(each, is_hidden) for each in _needs(definition.text)]
    if any(each.own and not each.module for each in hidden):
        raise UnsuitableQuestion("a function that is explained in words would use the student's code")
    texts = [each.text for each in sorted(shown, key=lambda each: (not each.module, each.place))]
    hidden_code = "\n".join(each.text for each in sorted(hidden, key=lambda each: each.place))
    sentences = tuple(explained[name] for name in sorted(explained))
    listing = Listing("".join(f"{text}\n\n" for text in texts), script, hidden_code, sentences)
    _check(listing)
    return listing


def _check(listing: Listing) -> None:
    lines, code = listing.lines, listing.code
    if len(lines) > MOST_LINES or max(map(len, lines)) > LONGEST_LINE:
        raise UnsuitableQuestion(
            f"its code has over {MOST_LINES} lines, or a line of over {LONGEST_LINE} characters"
        )
    if not _PRINTABLE.fullmatch(code):
        raise UnsuitableQuestion("its code has a character that cannot be printed")
    imports = re.findall(r"\bfrom +(\w+)[\w.]* +import\b|\bimport +(\w+)", code)
    if re.search(r"\brandom\b", code) or {"".join(each) for each in imports} - _MODULES:
        raise UnsuitableQuestion(
            f"its code may import only {', '.join(sorted(_MODULES))}, and may not be random"
        )


@functools.lru_cache(500)
def small_changes(code: str) -> list[tuple[int, str]]:
    """Each is the number of a line, and that line with one sign or number changed."""
    with warnings.catch_warnings(action="ignore"):
        edits = [edit for edit in own_edits(code, Vocabulary()) if edit.slip in _SMALL_SLIPS]
    changes = []
    for edit in edits:
        old, new = code[edit.start : edit.end], " ".join(edit.new.split())
        # A power could take for ever, in a single step.
        if len(tokens(old)) == len(tokens(new)) and "**" not in new:
            changes.append(changed_line(code, edit._replace(new=old.replace(old.strip(), new)).applied(code)))
    return list(dict.fromkeys(filter(None, changes)))


def changed_line(code: str, other: str) -> tuple[int, str] | None:
    """The one line in which `other` differs, if it has the same indentation."""
    old, new = code.split("\n"), other.split("\n")
    changed = [at for at, (one, two) in enumerate(zip(old, new, strict=False)) if one != two]
    if len(old) != len(new) or len(changed) != 1:
        return None
    one, two = old[changed[0]], new[changed[0]]
    return (changed[0] + 1, two) if len(one) - len(one.lstrip()) == len(two) - len(two.lstrip()) else None
