"""Take the model answer out of the text that follows an open question."""

import re
from collections.abc import Iterator

TAG = re.compile(r"<(/?)details\b[^>]*>", re.IGNORECASE)
TITLED_AS_ANSWER = re.compile(r"<summary\b(?:(?!</summary>).)*(antwoord|uitwerking|oplossing)", re.IGNORECASE | re.S)
HEADING = re.compile(r"^#+ ", re.MULTILINE)


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    """The text in pieces, and of each whether it is a whole `<details>` element. An unclosed one runs to the end."""
    start = depth = 0
    for tag in TAG.finditer(text):
        closes = bool(tag[1])
        if not closes and depth == 0:
            yield text[start : tag.start()], False
            start = tag.start()
        if closes and depth == 1:
            yield text[start : tag.end()], True
            start = tag.end()
        depth = max(0, depth - 1) if closes else depth + 1
    yield text[start:], depth > 0


def split(texts: list[str]) -> tuple[str, list[str]]:
    """The model answer, and what remains of each of these text cells.

    It is every `<details>` element right under the answer cell, and further down in that section
    every one whose summary calls it an answer.
    """
    answer, remaining = [], []
    right_under = in_section = True
    for text in texts:
        kept = ""
        for piece, is_details in _pieces(text):
            if is_details and (right_under or (in_section and TITLED_AS_ANSWER.search(piece))):
                answer.append(piece)
                continue
            kept += piece
            if piece.strip():
                right_under = False
            if not is_details and HEADING.search(piece):
                in_section = False
        remaining.append(kept.strip("\n"))
    return "\n\n".join(answer), remaining
