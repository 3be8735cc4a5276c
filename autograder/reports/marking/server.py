"""Serve the page until Ctrl+C, and leave the list current."""

import asyncio
import errno
import os
import secrets
import signal
import socket
import threading
import webbrowser

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from autograder.errors import UserError, as_argument
from autograder.reports.marking.access import LOOPBACK, Door
from autograder.reports.marking.desk import Desk
from autograder.reports.marking.handlers import application
from autograder.reports.marking.publisher import Lists, Publisher
from autograder.store.folder import Folder

ANY_FREE_PORT = 0


def _listen(port: int | None) -> list[socket.socket]:
    try:
        return bind_sockets(port or ANY_FREE_PORT, LOOPBACK)
    except OSError as error:
        why = "is al in gebruik" if error.errno == errno.EADDRINUSE else "kan niet worden gebruikt"
        raise UserError(f"Poort {port} {why}. Kies een andere met --poort, of laat die optie weg.") from error


async def _run(desk: Desk, port: int | None, browser: bool) -> Publisher:
    sockets = _listen(port)
    door = Door(os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24), sockets[0].getsockname()[1])
    publisher = Publisher(desk.folder)
    server = HTTPServer(application(door, desk, publisher))
    server.add_sockets(sockets)

    async def stop() -> None:
        server.stop()
        await server.close_all_connections()  # No save may come after the last list.
        publisher.stop()

    loop = asyncio.get_running_loop()
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *signalled: asyncio.run_coroutine_threadsafe(stop(), loop))

    print(f"Open in je browser: {door.address(door.token)}\nStoppen doe je met Ctrl+C.", flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=[door.address(door.ticket)], daemon=True).start()
    await publisher.run()
    return publisher


def serve(folder: Folder, port: int | None, browser: bool) -> None:
    desk = Desk(folder)
    with desk.opened():  # A folder that cannot be used is refused here, in the terminal.
        pass
    publisher = asyncio.run(_run(desk, port, browser))

    for path in publisher.kept_aside:
        print(f"Een bewerkte cijferlijst is bewaard als {path}. Wijzigingen daarin tellen niet mee.")
    if publisher.last.state == Lists.AWAITING_RUN:
        print("Je beoordelingen zijn opgeslagen. De lijst en de feedback volgen zodra ‘cursus nakijken’ is afgemaakt.")
    elif publisher.last.state == Lists.FAILED:
        raise UserError(
            f"Je beoordelingen zijn opgeslagen, maar de lijst is niet bijgewerkt. {publisher.last.reason} "
            f"Los dat op en voer ‘cursus export {as_argument(folder.path)}’ uit."
        )
    else:
        print("De lijst en de feedback zijn bijgewerkt.")
