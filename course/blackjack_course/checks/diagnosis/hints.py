"""Hints for the slips that can happen in any exercise, from what the answer gave or raised."""

import difflib
import re
from collections.abc import Callable, Iterator

from blackjack_course.checks.running.cases import Hint, Miss

NEVER_ENDS = "look for a loop whose condition never becomes false, or for work that is repeated needlessly."
ENDLESS_WHILE = (
    "this is a loop whose condition never becomes false. Something inside it must change what it tests."
)
ENDS_PYTHON = "nothing in an answer should end Python itself. To leave a function, return."
_LIBRARIES = {"np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot"}
_LIBRARIES |= {name: name for name in ("math", "random", "statistics", "unittest", "functools", "copy")}
_IN_LIBRARIES = dict.fromkeys(("sqrt", "ceil", "floor"), "math") | dict.fromkeys(
    ("mean", "std", "where"), "np"
)
_IN_LIBRARIES |= dict.fromkeys(("shuffle", "choice", "choices", "randint"), "random")
_FUNCTIONS = ("function", "method", "builtin_function_or_method")


def _returned_nothing(miss: Miss) -> bool:
    return miss.got is None and not miss.error and miss.case.probe is None


def _raised(name: str, words: str = "") -> Callable[[Miss], bool]:
    return lambda miss: (
        miss.error.startswith(name) and re.search(words, miss.error.partition("\n")[0]) is not None
    )


# These come before an exercise's own hints: until they are fixed, the logic cannot be seen.
FIRST = (
    Hint(
        "print shows a value on the screen, but does not hand it back. The function needs to return its answer.",
        lambda miss: _returned_nothing(miss) and miss.printed.strip(),
    ),
    Hint(
        "a function gives None when it ends without reaching a return. Follow this case through your code: "
        "every branch needs a return of its own, and the last one must not be indented too far.",
        _returned_nothing,
    ),
    Hint(
        "to Python, text is only equal if every letter is: capitals, spaces and full stops all count.",
        lambda miss: (
            isinstance(miss.got, str)
            and isinstance(miss.expected, str)
            and miss.got.strip(" .!\n").lower() == miss.expected.lower()
        ),
    ),
    Hint(
        'quotes make text, and a card\'s rank is text too. "7" is not the number 7, and "True" is not True.',
        lambda miss: isinstance(miss.got, str) and miss.got.lower() == repr(miss.expected).lower(),
    ),
    Hint(
        "the result is a function, not its answer. A function only runs with brackets after its name.",
        lambda miss: getattr(miss.got, "kind", "") in _FUNCTIONS,
    ),
    Hint(
        "the value is right, but it is rounded. Return it in full, and round only when you print it.",
        lambda miss: (
            isinstance(miss.expected, float)
            and miss.got != 0
            and any(miss.got == round(miss.expected, places) for places in range(2, 9))
        ),
    ),
)

# These serve when the exercise has nothing more particular to say about a crash.
CRASHES = (
    Hint(
        "a variable has the name of a function, which hides the function. Give the variable another name.",
        lambda miss: (
            (found := re.match(r"UnboundLocalError: .*?'(\w+)'", miss.error))
            and f"{found[1]}(" in miss.source
        ),
    ),
    Hint(
        "this variable is used before it has a value. Give it one first, on every path through the function.",
        _raised("UnboundLocalError"),
    ),
    Hint(
        "the function keeps calling itself, and never reaches a case that stops.", _raised("RecursionError")
    ),
    Hint("this function is handed its values as arguments, so it has nothing to ask.", _raised("EOFError")),
    Hint("exit() ends the whole program. To leave a function, return.", _raised("SystemExit")),
    Hint(
        "a function stands where its result is needed. It only runs with brackets after its name.",
        _raised("TypeError", f"'({'|'.join(_FUNCTIONS)})'(?! object is not subscriptable)"),
    ),
    Hint(
        "a function is called with round brackets. Square ones look up an item.",
        _raised("TypeError", f"'({'|'.join(_FUNCTIONS)})' object is not subscriptable"),
    ),
    Hint(
        "round brackets call a function, and this name holds a value instead. Use square ones to look up an "
        "item, and never give a variable a function's name.",
        _raised("TypeError", "object is not callable"),
    ),
    Hint(
        "one value here is None: it came from a function that returned nothing.",
        lambda miss: "'NoneType'" in miss.error.partition("\n")[0],
    ),
    Hint(
        'text and numbers do not mix: "7" is text until int(), or for a card its value, makes a number of it.',
        _raised("TypeError", """['"]str['"].*['"]int['"]|['"]int['"].*['"]str['"]|only concatenate str"""),
    ),
    Hint(
        "a method's first parameter is `self`, which Python passes by itself.",
        _raised("TypeError", r"\w\.\w+\(\) takes (0 .* 1 was|1 .* 2 were) given"),
    ),
    Hint(
        "keep the def line as it was given: the check passes exactly those arguments.",
        lambda miss: _raised("TypeError", "positional argument")(miss) and "\n" not in miss.error,
    ),
    Hint(
        "this call does not pass the arguments that the function's def line asks for. Compare the two.",
        _raised("TypeError", "positional argument"),
    ),
    Hint(
        "a `for` loop needs something to go through. To repeat n times, use `range(n)`.",
        lambda miss: _raised("TypeError", "'int' object is not iterable")(miss) and ": for " in miss.error,
    ),
    Hint(
        "the last position in a list is one less than its length; an empty list has none.",
        _raised("IndexError"),
        general=True,
    ),
    Hint("a dictionary can only look up a key that has been put into it.", _raised("KeyError"), general=True),
    Hint("read the error from its name onwards, then try this very case in a cell of your own."),
)


def about_names(miss: Miss) -> Iterator[Hint]:
    """For a crash on a name or a library that Python does not know. Its cause is certain, so it comes first."""
    if found := re.match(r"ModuleNotFoundError: No module named '([\w.]+)'", miss.error):
        yield _sure(f"the library `{found[1]}` is not part of the course. Use only what the lesson imports.")
    if found := re.match(r"NameError: name '(\w+)' is not defined", miss.error):
        yield _sure(_about_name(found[1], miss))


def _sure(text: str) -> Hint:
    return Hint(text, lambda miss: True)


def _about_name(name: str, miss: Miss) -> str:
    if name in ("true", "false", "none"):
        return f"Python writes this word with a capital: `{name.capitalize()}`."
    if name in _LIBRARIES:
        line = f"import {_LIBRARIES[name]}" + f" as {name}" * (name != _LIBRARIES[name])
        return (
            f"`{name}` needs `{line}`. Run the cell that imports it, or write that line above your function."
        )
    if name in _IN_LIBRARIES and f"def {name}" not in miss.source and f"{name}(" in miss.source:
        return f"`{name}` belongs to a library, whose name comes first: `{_IN_LIBRARIES[name]}.{name}`."
    if re.search(rf"self\.{name}\b|def {name}\(self", miss.source):
        return f"inside a method, an object's own `{name}` is written `self.{name}`."
    if any(f"'{name}'" in repr((other.args, other.expected)) for other in miss.everything):
        return f'without quotes, Python takes {name} for a variable. Text needs quotes: "{name}".'
    known = set(re.findall(r"[A-Za-z_]\w*", miss.source)) - {name}
    meant = "".join(f" Did you mean `{word}`?" for word in difflib.get_close_matches(name, known, 1, 0.8))
    advice = "Check its spelling, and that the cell which defines it has been run."
    return f"Python does not know this name.{meant} {advice}"


def about_syntax(error: str) -> str:
    """Names the commonest slips that Python only calls invalid syntax. `error` quotes the line."""
    if turned := re.search(r"=([<>])", error.partition("\n")[2]):
        return f"the `=` comes second: write `{turned[1]}=`."
    if re.search(r": else +\w", error):
        return "`else` takes no condition. For another condition, Python's word is `elif`."
    return ""
