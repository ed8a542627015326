"""The course's merge, with text in and out, for the page's merge-worker.js."""

import json

from blackjack_course.editions.student import update


def merge_json(mine: str, published: str) -> str:
    result = update(json.loads(mine), json.loads(published))
    return json.dumps({"notebook": result.notebook, "news": result.news})
