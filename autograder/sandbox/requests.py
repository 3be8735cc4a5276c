"""A request as the text that goes to a guest. Python reads its own `marshal` twice as fast as JSON.

That format is only safe to read from a sender that is trusted, so replies never use it.
"""

import marshal
from typing import Any

Request = dict[str, Any]  # of plain data

NO_FILE = "<string>"
BYTES_AS_TEXT = "latin-1"
VERSION = 2  # Every Python reads it. Later ones share equal lists, and are not the same bytes in every run.


def as_text(request: Request) -> str:
    return marshal.dumps(request, VERSION).decode(BYTES_AS_TEXT)


def from_text(text: str) -> Request:
    request: Request = marshal.loads(text.encode(BYTES_AS_TEXT))
    return request


def bytecode_of(source: str, file: str = NO_FILE) -> bytes:
    """Code for a request, to a guest that has this same Python."""
    return marshal.dumps(compile(source, file, "exec", dont_inherit=True, optimize=0))
