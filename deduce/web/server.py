"""The tutor's routes, and the server that runs them on the loopback address."""

import asyncio
import errno
import signal
import socket
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from uuid import uuid4

import uvicorn
from anyio import to_process, to_thread
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from deduce import catalogue
from deduce.core.errors import InputError
from deduce.core.puzzle import Puzzle
from deduce.web import answers
from deduce.web.answers import Answer
from deduce.web.asking import Question
from deduce.web.guard import Guard

LOOPBACK = "127.0.0.1"
PATIENCE = 0.1
"""Seconds between looks at whether a solve is still wanted."""

Answerer = Callable[[Question], Answer]


def listen(port: int) -> socket.socket:
    """Port 0 takes any free one."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened ({error.strerror})"
        raise InputError(f"port {port} {cause}; choose another with --port, or any free one with --port 0") from error


class Tutor(uvicorn.Server):
    def __init__(self, port: int, puzzle: Puzzle | None = None) -> None:
        # The launch tells a page that is reloaded from one that should open this puzzle.
        self._start = {"launch": uuid4().hex, "start": puzzle and answers.opened(puzzle), **answers.shelf()}
        app = Starlette(
            routes=[
                Route("/", self._page),
                Route("/api/start", lambda request: JSONResponse(self._start)),
                *(self._route(name, answerer, slow=False) for name, answerer in answers.QUICK.items()),
                *(self._route(name, answerer, slow=True) for name, answerer in answers.SLOW.items()),
                Mount("/static", StaticFiles(packages=[("deduce.web", "static"), ("deduce.narration", "page")])),
            ],
            middleware=[Middleware(Guard, port=port)],
        )
        super().__init__(uvicorn.Config(app, log_level="warning", lifespan="off", ws="none"))

    def _page(self, request: Request) -> Response:
        return HTMLResponse((files("deduce.web") / "static" / "index.html").read_bytes())

    def _route(self, name: str, answerer: Answerer, slow: bool) -> Route:
        async def endpoint(request: Request) -> Response:
            try:
                question = Question(await request.body())
                answer = await (
                    self._solve(request, answerer, question) if slow else to_thread.run_sync(answerer, question)
                )
            except InputError as error:
                return JSONResponse({"error": str(error)}, 400)
            except ClientDisconnect:
                answer = None
            return JSONResponse(answer) if answer else JSONResponse({"error": "the tutor has stopped"}, 503)

        return Route(f"/api/{name}", endpoint, methods=["POST"])

    async def _solve(self, request: Request, answerer: Answerer, question: Question) -> Answer | None:
        """Work in another process, which is killed as soon as the page or the server stops waiting."""
        job = to_process.run_sync(_in_worker, answerer, question, catalogue.plugin_files(), cancellable=True)
        work = asyncio.create_task(job)
        while not (await asyncio.wait([work], timeout=PATIENCE))[0]:
            if self.should_exit or await request.is_disconnected():
                work.cancel()
        return None if work.cancelled() else work.result()


def _in_worker(answerer: Answerer, question: Question, plugins: list[Path]) -> Answer:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the workers too, but is the server's to handle.
    for path in plugins:
        catalogue.load_plugin(path)
    return answerer(question)
