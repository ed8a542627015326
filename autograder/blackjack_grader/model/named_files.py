"""Which files a lesson's code and text name, and which of those the code writes. No code is run."""

import ast
import posixpath
import re
import unicodedata
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from urllib.parse import unquote

# Stands for a part of a name that is worked out when the code runs.
_HOLE = "\0"
_WILDCARDS = {_HOLE: "(.+)", "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
_MAGIC = re.compile(r"^([ \t]*)(?:%%?time[ \t]+|[%!].*)", re.MULTILINE)
_WRITEFILE = re.compile(r"^%%writefile +(\S+)")
_FIELD = re.compile(r"\{[^{}]*\}|%\d*[sd]")
_JOINS_PATHS = {"Path", "PurePath", "join", "joinpath", "str"}
_TAKES_PATH = re.compile(r"path|join|open|dir|folder|file|walk|load|read", re.IGNORECASE)
_WRITES = re.compile(r"save|write|dump|export|^to_")

# For each function that the lesson defines, the parameters that it writes to, by name and by position.
Writers = dict[str, set[str | int | None]]


def matches(pattern: str, path: str, words: Collection[str] = ()) -> bool:
    """Is `pattern` the file, a folder that it lies in, or a glob for either? Holes take numbers and `words`."""
    found = _compiled(pattern).fullmatch(_plain(path))
    return found is not None and all(word in words for word in _words(" ".join(found.groups())))


def files_named(paths: Collection[str], code: Sequence[str], prose: Sequence[str] = ()) -> set[str]:
    """Those of `paths` that the code or the prose names, or that the code imports."""
    trees = [_parsed(source) for source in code]
    strings = {text for tree in trees for text in _strings(tree)}
    words = {word for text in strings for word in _words(text)}
    modules = {name for tree in (*trees, *_snippets(prose)) for name in _imported(tree)}
    # Prose names a folder with a slash, as in `data/`.
    folders = {name for text in prose for name in re.findall(r"([\w./-]+/)(?![\w/-])", text)}
    # A plain word such as "old" names a folder only where the code uses it as one.
    spelt = {text for text in strings if "." in text or "/" in text or "\\" in text} | _opened(trees)
    patterns = {*filter(_could_be_path, spelt), *modules, *(f"{name}.py" for name in modules), *folders}
    # A Markdown link may spell a space as %20, and a magic command is no Python.
    text = _plain(unquote("\n".join((*prose, *(line[0] for one in code for line in _MAGIC.finditer(one))))))
    return {
        path
        for path in paths
        if any(matches(pattern, path, words) for pattern in patterns)
        or ("." in path and re.search(rf"(?<![\w.-])(?<!\w/){re.escape(_plain(path))}(?![.-]?\w)", text))
    }


def files_written(paths: Collection[str], code: Sequence[str], prose: Sequence[str]) -> set[str]:
    """Those of `paths` that the lesson writes before it reads them: what a run of it leaves behind."""
    statements = [node for source in code for node in _parsed(source).body]
    # What may never run comes last, so that it cannot turn a file that is read into one that is written.
    statements.sort(key=lambda node: isinstance(node, ast.If))
    loose = (node for tree in _snippets((*code, *prose)) for node in tree.body)
    statements += [node for node in loose if not isinstance(node, ast.FunctionDef)]
    uses = [(found[1], True) for found in map(_WRITEFILE.match, code) if found]
    uses += dict.fromkeys(use for use in _uses(statements, {}, {}) if _could_be_path(use[0]))
    words = {word for source in code for word in _words(source)}
    return {
        path for path in paths if next((writes for text, writes in uses if matches(text, path, words)), False)
    }


@lru_cache(maxsize=4096)
def _compiled(pattern: str) -> re.Pattern[str]:
    parts = re.split(r"(\0|\*\*/?|[*?])", _plain(posixpath.normpath(pattern.replace("\\", "/"))))
    return re.compile("".join(_WILDCARDS.get(part) or re.escape(part) for part in parts) + "(?:/.*)?")


def _plain(text: str) -> str:
    """macOS and Windows take a name in any case, and macOS stores accents apart from their letters."""
    return unicodedata.normalize("NFC", text).casefold()


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", _plain(text))


def _could_be_path(text: str) -> bool:
    """A pattern needs a suffix or a folder: "*" and f"{a}s" would match too much."""
    is_pattern = any(sign in text for sign in _WILDCARDS)
    return (
        len(text) < 200
        and text.count(_HOLE) < 5
        and bool(re.search(r"\.\w|\w/" if is_pattern else r"\w", text))
    )


def _parsed(source: str) -> ast.Module:
    """Line by line, if the whole is no Python, as in an exercise that has blanks."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(_MAGIC.sub(r"\1pass;", source))
    except (SyntaxError, ValueError, RecursionError):
        trees = _snippets([source]) if "\n" in source else ()
        return ast.Module([node for tree in trees for node in tree.body], [])


def _snippets(texts: Iterable[str]) -> Iterator[ast.Module]:
    """Lines of code in prose and in comments, which a reader may run."""
    for text in texts:
        for line in re.split(r"[\n`]", text):
            yield _parsed(re.sub(r":$", ": pass", line.strip("#> \t\r")))


def _imported(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]


def _opened(trees: Sequence[ast.AST]) -> set[str]:
    variables, found = dict[str, str](), list[ast.expr]()
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Assign([ast.Name(name)], value):
                variables[name] = _text(value, variables)
            case ast.Call(args=arguments, keywords=keywords) if _TAKES_PATH.search(_callee(node)):
                found += [*arguments, *(keyword.value for keyword in keywords)]
            case ast.BinOp(_, ast.Div(), right):
                found.append(right)
    return {_text(node, variables) for node in found}


def _strings(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.expr):
        yield _text(node, {})
    # In Path("data").glob("*.csv"), the pattern says nothing of the files outside data/.
    if not (isinstance(node, ast.Call) and _callee(node) == "glob" and _HOLE not in _text(node, {})):
        for child in ast.iter_child_nodes(node):
            yield from _strings(child)


def _text(node: ast.AST, variables: Mapping[str, str]) -> str:
    """The path that an expression spells, with holes for what is not known."""
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.Name(name):
            return variables.get(name, _HOLE)
        case ast.JoinedStr(parts):
            return "".join(_text(part, variables) for part in parts)
        case ast.FormattedValue(value):
            return _text(value, variables)
        case ast.BinOp(left, ast.Add() | ast.Div() as operator, right):
            return _text(left, variables) + "/" * isinstance(operator, ast.Div) + _text(right, variables)
        case ast.BinOp(template, ast.Mod()) | ast.Call(ast.Attribute(template, "format")):
            return _FIELD.sub(_HOLE, _text(template, variables))
        case ast.Call(ast.Attribute(folder, "glob"), [pattern]):
            return f"{_text(folder, variables)}/{_text(pattern, variables)}"
        case ast.Call(args=parts) if _callee(node) in _JOINS_PATHS:
            return "/".join(_text(part, variables) for part in parts) or "."
    return _HOLE


def _callee(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def _uses(
    nodes: Iterable[ast.AST], variables: dict[str, str], writers: Writers
) -> Iterator[tuple[str, bool]]:
    """Each text that is passed to a call, in order, and whether that call writes to it."""
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            names = [argument.arg for argument in (*node.args.args, *node.args.kwonlyargs)]
            inside = list(_uses(node.body, variables | {name: f"<{name}>" for name in names}, writers))
            outputs = [name for name in names if dict(reversed(inside)).get(f"<{name}>")]
            writers[node.name] = {*outputs, *(names.index(name) - ("self" in names) for name in outputs)}
            defaults = zip(reversed(node.args.args), reversed(node.args.defaults), strict=False)
            yield from ((_text(value, variables), argument.arg in outputs) for argument, value in defaults)
            yield from inside
            continue
        yield from _uses(ast.iter_child_nodes(node), variables, writers)
        match node:
            case ast.Assign([ast.Name(name)], value):
                variables[name] = _text(value, variables)
            case ast.Call() if _callee(node) not in {*_JOINS_PATHS, "print", "format"}:
                yield from _arguments(node, variables, writers)


def _arguments(call: ast.Call, variables: Mapping[str, str], writers: Writers) -> Iterator[tuple[str, bool]]:
    name = _callee(call)
    places: list[tuple[str | int | None, ast.expr]] = [*enumerate(call.args)]
    places += [(keyword.arg, keyword.value) for keyword in call.keywords]
    if isinstance(call.func, ast.Attribute):
        places.append((None, call.func.value))
    texts = [(place, _text(value, variables)) for place, value in places]
    writes = bool(_WRITES.search(name)) or any(re.fullmatch(r"[wx][bt+]*", text) for _, text in texts)
    return ((text, place in writers[name] if name in writers else writes) for place, text in texts)
