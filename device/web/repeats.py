"""A form that is sent again under the same key gets its first answer, and is not done again.

It stands before the guard, because what was done may have ended the link that asked for it.
Only successes are kept, so only a link can add to them, and each address has its own (T5).
"""

import asyncio
from collections import defaultdict
from weakref import WeakValueDictionary

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

KEPT = 4  # at each address
SECONDS = 600

Address = tuple[str, str | None]


class Repeats:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._answers: dict[Address, dict[str, list[Message]]] = defaultdict(dict)
        self._turns: WeakValueDictionary[tuple[Address, str], asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        key = headers.get("idempotency-key")
        if scope["method"] != "POST" or not key:
            await self._app(scope, receive, send)
            return
        address = scope["path"], headers.get("authorization")
        turn = self._turns.setdefault((address, key), asyncio.Lock())
        async with turn:
            answer = self._answers.get(address, {}).get(key, [])

            async def note(message: Message) -> None:
                answer.append(message)

            if not answer:
                await self._app(scope, receive, note)
                if answer and answer[0]["status"] == 200:
                    self._keep(address, key, answer)
        for message in answer:
            await send(message)

    def _keep(self, address: Address, key: str, answer: list[Message]) -> None:
        kept = self._answers[address]
        kept[key] = answer
        if len(kept) > KEPT:
            del kept[next(iter(kept))]
        asyncio.get_running_loop().call_later(SECONDS, self._forget, address, key)

    def _forget(self, address: Address, key: str) -> None:
        self._answers[address].pop(key, None)
        if not self._answers[address]:
            del self._answers[address]
