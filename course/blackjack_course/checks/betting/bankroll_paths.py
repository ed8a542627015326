"""Judges a bankroll's path, and what the betting system was told along it."""

from typing import Any

from blackjack_course.checks import Case, Problem
from blackjack_course.checks.authoring.known_results import is_number
from blackjack_course.checks.betting.probes import played_out
from blackjack_course.checks.running.comparing import same, show

Rounds = list[tuple[float, float]]


def evening(wishes: list[float], bankroll: float, limit: float, rounds: Rounds, path: list[float]) -> Case:
    """Rounds that should give this path. No two true counts in a row may be equal, and only the last round a tie."""

    def judge(got: dict[str, Any]) -> Problem | None:
        found = got["path"]
        if same(found, path):
            return _wrong_question(got["told"], rounds, path)
        text = f"returned {show(found)}; it should be {show(path)}."
        if found is None or is_number(found):
            return Problem(
                text, "return the whole list of bankrolls, after the loop. It starts as `[bankroll]`."
            )
        if same(found, path[1:]):
            return Problem(text, "the path begins with the starting bankroll, before any round.", near=True)
        if same(found, [path[0], *path[:-1]]) or (len(path) > 1 and same(found, path[:-1]) and path[-2] > 1):
            hint = "the last round is missing. Append each bankroll after the money has moved."
            return Problem(text, hint, near=len(found) > 1, general=len(found) < 2)
        return Problem(text, _wrong_path(list(found), path, wishes, limit, rounds))

    says = f"play_bankroll(system, {bankroll}, {limit}, {show(rounds)}), where the system asks for {show(wishes)},"
    return Case((wishes, bankroll, limit, rounds), judge, probe=played_out, says=says)


def _wrong_path(
    got: list[float], path: list[float], wishes: list[float], limit: float, rounds: Rounds
) -> str:
    """The rule that the first wrong step breaks, if it can be told."""
    step = next((index for index, pair in enumerate(zip(got, path, strict=False)) if not same(*pair)), None)
    if step is None and len(got) > len(path) and path[-1] < 1:
        return (
            "play stops as soon as the bankroll is below 1, even if it is not 0. Test that before each round."
        )
    if step is None and 0 < len(got) < len(path) and got[-1] == 1:
        return "with exactly 1 left a player can still bet. Ruin is below 1."
    if not step or not rounds[step - 1][1]:
        return ""
    before, wish, result = path[step - 1], wishes[step - 1], rounds[step - 1][1]
    bet = (got[step] - before) / result
    if path[step] < 0 and got[step] == 0:
        return "a lost double may take the bankroll below 0. Leave it so."
    if bet > wish and bet in (limit, before):
        return "a bet is only ever cut down, never raised: you want the smallest of three numbers."
    if bet > limit and bet in (wish, before):
        return "a bet is cut down to the table limit, and also to the money that is left."
    if bet > before and bet in (wish, limit):
        return "a bet is also cut down to the money that is left, even after the table limit has cut it."
    if bet == 1 or (bet > 0 and same(abs(got[step] - before), (path[step] - before) / result)):
        return (
            "a result is in bets, and may be 1.5 or -2, so the bankroll changes by the bet times the result."
        )
    if same(got[step] - before, before - path[step]):
        return "a lost round's result is already negative, so always add it."
    return ""


def _wrong_question(questions: list[Any], rounds: Rounds, path: list[float]) -> Problem | None:
    last: tuple[float, float] = (1, 0)
    for (true_count, result), before, after, told in zip(rounds, path, path[1:], questions, strict=False):
        right = (*last, true_count)
        if not same(told, right):
            text = f"called system{show(told)}; it should be system{show(right)}."
            return Problem(text, _why_wrong(told, right, result), near=True)
        bet = (after - before) / result if result else last[0]
        last = (int(bet) if bet % 1 == 0 else bet, result)
    return None


def _why_wrong(told: tuple[float, ...], right: tuple[float, ...], result: float) -> str:
    if sorted(told) == sorted(right):
        return "the order is the last bet, the last result, and then the true count."
    if not same(told[2], right[2]):
        return "the third argument is this round's true count."
    if same(told[:2], (right[0], result)):
        return "the system must not see this round's result. It gets the result of the round before."
    if right[1] == 0:
        return "before the first round, `last_bet` is 1 and `last_result` is 0."
    if same(told[:2], (1, 0)):
        return (
            "the system always hears the starting values. Set them above the loop, and end each round "
            "by remembering the bet really placed and the result."
        )
    if same(told[0], 1) and not same(right[0], 1):
        return "`last_bet` still has its starting value. End each round by giving it the bet really placed."
    if same(told[:2], (right[0], 0)):
        return "`last_result` still has its starting value. End each round by giving it that round's result."
    if not same(told[0], right[0]):
        return "remember the bet as it was really placed, after it was cut down."
    return "remember the round's result as it is given, for each unit bet, and not the money won."
