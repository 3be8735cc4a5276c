"""A request as the text that goes to a guest. Python reads its own `marshal` twice as fast as JSON.

That format is only safe to read from a sender that is trusted, so replies never use it.
"""

import marshal
from binascii import a2b_base64, b2a_base64
from typing import Any

Request = dict[str, Any]  # of plain data

VERSION = 2  # Every Python reads it. Later ones share equal lists, and are not the same bytes in every run.


def as_text(request: Request) -> str:
    return b2a_base64(marshal.dumps(request, VERSION), newline=False).decode()


def from_text(text: str) -> Request:
    request: Request = marshal.loads(a2b_base64(text))
    return request


def bytecode_of(source: str) -> bytes:
    """Code for a request, to a guest that has this same Python."""
    return marshal.dumps(compile(source, "<string>", "exec", dont_inherit=True, optimize=0))
