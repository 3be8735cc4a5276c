"""The exercises' public cases, as the build wrote them."""

import json
from functools import cache

from leshulp.check.exercise import Exercise
from leshulp.datasets import FOLDER

FILE = FOLDER / "opgaven.json"


@cache
def exercises() -> dict[str, Exercise]:
    return {item["name"]: Exercise.from_json(item) for item in json.loads(FILE.read_bytes())}
