"""Sits a question about code from its printed text alone, with none of the code that made its key."""

import ast
import contextlib
import io
import re

import numpy as np

from blackjack_course import game

TIMES = {"second": 2, "third": 3, "fourth": 4}
ERROR = "It stops with an error."


def low_total(cards):
    return sum(1 if rank == "A" else game.card_value(rank) for rank in cards)


def run(code, question, **extra):
    """A name is known only if the question's text explains it."""
    helpers = vars(game) | {"low_total": low_total}
    names = {name: helpers[name] for name in re.findall(r"`(\w+)` (?:gives|says|holds|adds)", question.text)}
    names |= extra
    with contextlib.redirect_stdout(printed := io.StringIO()), np.errstate(all="ignore"):
        exec(code, names)
    return names, printed.getvalue().strip().rpartition("\n")[2]


def tokens(text):
    found = re.findall(r"-?\d+\.?\d*(?:e-\d+)?|\w+|[][(){}]", re.sub(r"np\.\w+\((.*?)\)", r"\1", text))
    return [round(float(each), 6) if re.match(r"-?\d", each) else each for each in found]


def output(code, question):
    try:
        return tokens(run(code, question)[1])
    except NameError:
        raise
    except Exception:
        return tokens(ERROR)


def with_line(code, number, text):
    lines = code.split("\n")
    lines[int(number) - 1] = re.match(" *", lines[int(number) - 1])[0] + text
    return "\n".join(lines)


def watched(question, number, name="0"):
    """The variable's value after each run of the line."""
    line = question.code.split("\n")[int(number) - 1].strip()
    code = with_line(question.code, number, f"note(0); {line}" if name == "0" else f"{line}; note({name})")
    seen = []
    run(
        code,
        question,
        note=lambda value: seen.append(repr(value.tolist() if hasattr(value, "tolist") else value)),
    )
    return seen


def right_choices(question):
    """The index of every choice that is right. None if the question is not about running code."""
    text, code = question.text, question.code
    if found := re.search(r"should print `(.*?)`, but it prints `(.*?)`", text):
        assert output(code, question) == tokens(found[2])
        repairs = [re.fullmatch(r"Line (\d+) as `(.*)`", each).groups() for each in question.choices]
        verdicts = [output(with_line(code, *each), question) == tokens(found[1]) for each in repairs]
    elif "does this version fail" in text:
        tests = [re.fullmatch(r"`(.*)` should be `(.*)`", each).groups() for each in question.choices]
        verdicts = [eval(call, run(code, question)[0]) != ast.literal_eval(value) for call, value in tests]
    else:
        if found := re.search(r"How many times does line (\d+) run", text):
            answer = [len(watched(question, found[1]))]
        elif found := re.search(r"value of `(.*?)` just after line (\d+) has run for the (\w+) time", text):
            answer = tokens(watched(question, found[2], found[1])[TIMES[found[3]] - 1])
        elif found := re.search(r"Line (\d+) becomes this.*\n`(.*?)`", text):
            answer = output(with_line(code, *found.groups()), question)
        elif re.search(r"program prints?\?$", text):
            answer = output(code, question)
        else:
            return None
        verdicts = [tokens(each) == answer for each in question.choices]
    return [at for at, is_right in enumerate(verdicts) if is_right]
