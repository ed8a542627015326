"""Dates, zones and lengths of time, as people type them and as they are shown. The gradebook keeps UTC."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser, tz

from blackjack_course.errors import InputError

_DATE_ADVICE = "Write it as 2027-02-28 17:00."
_ZONE_ADVICE = "Give a name such as America/New_York, or an offset such as -05:00."
_OFFSET = re.compile(r"(?:UTC|GMT)?([+-])(\d\d?):?([0-5]\d)?", re.IGNORECASE)
_UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}
_LENGTH = re.compile(r"(\d{1,5}(?:\.\d+)?) ?(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?) ?")


def read_zone(text: str) -> tzinfo:
    text = text.strip().replace("−", "-")
    if text.upper() in ("UTC", "GMT", "Z"):
        return UTC
    if (offset := _OFFSET.fullmatch(text)) and int(offset[2]) <= 14:
        sign = -1 if offset[1] == "-" else 1
        return timezone(sign * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)))
    # EST and its like are left out: they name several zones, and are an hour off for half the year.
    if name := _zone_names().get(text.lower().replace(" ", "_")):
        return ZoneInfo(name)
    raise InputError(f"{text!r} is not a time zone. {_ZONE_ADVICE}")


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() if "/" in name}


@lru_cache(maxsize=4096)
def read_time(text: str, zone: tzinfo | None) -> datetime | None:
    """In UTC, a time that a program wrote. None unless it is one moment, by its own zone or else by `zone`."""
    if not text:
        return None
    rest, _, last = text.rpartition(" ")
    # nbgrader's exchange ends a time with a name such as CET, which nbgrader itself looks up in this way.
    named = tz.gettz(last) if re.fullmatch("[A-Z]{3,5}", last) and last not in ("UTC", "GMT") else None
    try:
        text, own = (rest, named) if named else split_zone(text)
        return read_moment(text, chosen) if (chosen := own or zone) else None
    except InputError:
        return None


def local_time(text: str) -> str:
    """As an ISO time without a zone, one that a system shows in the course's. Empty unless it is plain English."""
    moment = read_time(text, UTC)
    return moment.isoformat() if moment else ""


def split_zone(text: str) -> tuple[str, tzinfo | None]:
    """A typed time without its zone, and that zone if it has one."""
    text = " ".join(text.replace("−", "-").split())
    # dateutil knows no names such as Europe/Paris, and reads UTC+2 as two hours behind UTC.
    rest, _, last = text.rpartition(" ")
    with suppress(InputError):
        return rest, read_zone(last)
    text = re.sub(r"(?i)(UTC|GMT)(?=[+-])", "", text)
    offset = _parse(text).utcoffset()
    return text, None if offset is None else timezone(offset)


def read_moment(text: str, zone: tzinfo) -> datetime:
    """In UTC. A date alone means the end of that day."""
    # What the text leaves out, or leaves open, shows as a difference between two readings.
    one = _parse(text, default=datetime(2001, 1, 1))
    other = _parse(text, default=datetime(2002, 3, 3, 1), dayfirst=not text[:4].isdigit())
    if one.date() != other.date() or str(one.year) not in text or not 1970 < one.year < 3000:
        raise InputError(f"{text!r} does not make the year, the month and the day plain. {_DATE_ADVICE}")
    local = datetime.combine(one, one.time() if one.hour == other.hour else time(23, 59, 59), zone)
    if one.tzinfo and one.utcoffset() != local.utcoffset():
        raise InputError(f"There are two time zones, the one in {text!r} and {zone}. Give one.")
    if not tz.datetime_exists(local) or tz.datetime_ambiguous(local):
        raise InputError(
            f"The clocks in {zone} change at {text}. Give another time, or an offset as the zone."
        )
    return local.astimezone(UTC).replace(tzinfo=None)


def _parse(text: str, **options: Any) -> datetime:
    def offset_only(name: str | None, offset: int | None) -> tzinfo | None:
        if name and offset is None:
            raise KeyError(name)
        return None if offset is None else timezone(timedelta(seconds=offset))

    try:
        return parser.parse(text, tzinfos=offset_only, **options)
    except KeyError:
        raise InputError(f"The zone in {text!r} is not known. {_ZONE_ADVICE}") from None
    except (ValueError, ArithmeticError):
        raise InputError(f"{text!r} is not a date. {_DATE_ADVICE}") from None


def show_moment(moment: datetime, zone: tzinfo) -> str:
    local = moment.replace(tzinfo=UTC).astimezone(zone)
    shown = f"{local:%A} {local.day} {local:%B %Y, %H:%M}" + (f":{local:%S}" if local.second else "")
    return f"{shown} {zone}" + ("" if zone is UTC else f" ({moment:%Y-%m-%d %H:%M} UTC)")


def read_length(text: str) -> timedelta | None:
    """Such as `2 days` or `1d 12h`. None if it is something else."""
    text = text.strip().lower()
    if not text or _LENGTH.sub("", text):
        return None
    seconds = {"w": 604_800, "d": 86_400, "h": 3600, "m": 60}
    return timedelta(seconds=sum(float(n) * seconds[unit[0]] for n, unit in _LENGTH.findall(text)))


def show_length(seconds: float) -> str:
    """In its two largest units."""
    parts, left = [], max(1, round(seconds))
    for unit, size in _UNITS.items():
        amount, left = divmod(left, size)
        if amount:
            parts.append(f"{amount} {unit}{'s' * (amount > 1)}")
    return " ".join(parts[:2])
