"""Keep a loop that prints from freezing the page, so that its Stop button can still be clicked."""

from typing import Any

MAX_WRITES = 4000  # for one cell; `print(x)` makes two
NOTICE = "\nDeze cel print zoveel dat je de rest niet ziet. Blijft ze bezig? Klik dan bovenaan op Stop.\n"


def limit(stream: Any, shell: Any) -> None:
    write = stream.write
    writes = 0

    def limited_write(text: str) -> None:
        nonlocal writes
        writes += 1
        if writes <= MAX_WRITES:
            write(text)
        elif writes == MAX_WRITES + 1:
            write(NOTICE)

    def start_anew(cell: object) -> None:
        nonlocal writes
        writes = 0

    stream.write = limited_write
    shell.events.register("pre_run_cell", start_anew)
