"""Messages between grader and worker: a length, then a JSON object. The worker's are untrusted."""

import base64
import json
from typing import IO, Any

from blackjack_course.checks.running.calls import Batch, Outcome
from blackjack_grader.model.names import printable

LARGEST_MESSAGE = 16_000_000
LONGEST_TEXT = 2000
MOST_PICTURES, LARGEST_PICTURE = 6, 500_000
# Of all the charts that a notebook's cells draw, in base64.
ALL_PICTURES = 8_000_000
_PICTURE_STARTS = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")


class MalformedMessage(Exception):
    """What arrived is not a message of the expected form."""


class TooLarge(MalformedMessage):
    pass


def frame(message: dict[str, Any]) -> bytes:
    body = json.dumps(message).encode()
    return len(body).to_bytes(4, "big") + body


def send(stream: IO[bytes], message: dict[str, Any]) -> None:
    stream.write(frame(message))
    stream.flush()


def receive(stream: IO[bytes]) -> dict[str, Any]:
    length = int.from_bytes(_exactly(stream, 4), "big")
    if length > LARGEST_MESSAGE:
        raise TooLarge
    try:
        message = json.loads(_exactly(stream, length))
    except (ValueError, RecursionError) as error:
        raise MalformedMessage("not JSON") from error
    if not isinstance(message, dict):
        raise MalformedMessage("not an object")
    return message


def _exactly(stream: IO[bytes], length: int) -> bytes:
    data = stream.read(length)
    if len(data) < length:
        raise EOFError
    return data


def text(value: Any, most: int = LONGEST_TEXT) -> str:
    if not isinstance(value, str):
        raise MalformedMessage("not text")
    return value and printable(value[:most])


def texts(value: Any, most: int = 1000) -> list[str]:
    if not isinstance(value, list):
        raise MalformedMessage("not a list")
    return [text(item) for item in value[:most]]


def read_batch(message: dict[str, Any], calls: int) -> Batch:
    """The reply to `calls` calls. Values stay encoded: the judge decodes each, within its own limits."""
    outcomes, stopped = message.get("outcomes"), text(message.get("stopped"))
    if not isinstance(outcomes, list) or len(outcomes) > calls:
        raise MalformedMessage("the wrong number of outcomes")
    if len(outcomes) == calls:
        stopped = ""
    elif not stopped:
        raise MalformedMessage("too few outcomes")
    return Batch(
        list(map(read_outcome, outcomes)),
        stopped,
        texts(message.get("refused")),
    )


def read_outcome(fields: Any) -> Outcome:
    match fields:
        case [value, "", "", ""]:
            return Outcome(value)
        case [value, printed, error, unwritten]:
            return Outcome(value, text(printed), text(error), text(unwritten))
    raise MalformedMessage("not an outcome")


def mapping(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise MalformedMessage("not an object")
    return value


def lists(value: Any) -> dict[str, list[str]]:
    return {name: texts(each) for name, each in mapping(value).items()}


def read_pictures(message: dict[str, Any], largest: int = LARGEST_PICTURE) -> list[bytes]:
    """Whatever is not a PNG or JPEG file of a fair size is left out."""
    try:
        files = [base64.b64decode(each, validate=True) for each in message["pictures"][:MOST_PICTURES]]
    except (LookupError, TypeError, ValueError) as error:
        raise MalformedMessage("not pictures") from error
    return [file for file in files if file.startswith(_PICTURE_STARTS) and len(file) <= largest]
