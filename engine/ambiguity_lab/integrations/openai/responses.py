"""The shapes of the Responses API, and the conversations that it keeps on its server."""

from collections.abc import Mapping, Sequence
from threading import Lock
from time import time
from typing import Any, NamedTuple
from uuid import uuid4
from weakref import WeakKeyDictionary

from ...errors import InputError
from ...messages import read_conversation
from ..checkpoint import AnyGate, Checkpoint, Stop
from .exchange import Exchange, Json, Proposal, Stops, mark

_RESPONSES_REMEMBERED = 1000
_OWN_RESPONSE, _OWN_MESSAGE = "resp_gate_", "msg_gate_"
_CALLS = ("function_call", "custom_tool_call")
_LAST = ("response.completed", "response.incomplete", "response.failed")
_NO_USAGE = {
    **dict.fromkeys(("input_tokens", "output_tokens", "total_tokens"), 0),
    "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
    "output_tokens_details": {"reasoning_tokens": 0},
}


class _History(NamedTuple):
    """The conversation up to a response. The server has it up to `known`, and lacks `unsent`."""

    items: list[Any] | None
    known: str | None
    unsent: list[Any]


_histories: WeakKeyDictionary[AnyGate, dict[tuple[str | None, str], _History]] = WeakKeyDictionary()
_lock = Lock()


class Responses(Exchange):
    def __init__(self, body: Mapping[str, Any], checkpoint: Checkpoint) -> None:
        with _lock:
            self._histories = _histories.setdefault(checkpoint.gate, {})
        self._tenant = checkpoint.tenant
        self.format = ((body.get("text") or {}).get("format") or {}).get("type")
        self.follows_reply = body.get("store") is not False

        given = body.get("input") or []
        items = [{"role": "user", "content": given}] if isinstance(given, str) else [*given]
        previous = body.get("previous_response_id")
        self._before = before = self._history(previous, bool(body.get("conversation")))
        self._unsent = before.unsent + items
        self._items = None if before.items is None else before.items + items
        system = {"role": "system", "content": body.get("instructions") or ""}
        self.messages = None if self._items is None else [system, *self._items]
        self.body = body
        if (sendable := _sendable(self._unsent)) != items:
            rest = {key: value for key, value in body.items() if key != "previous_response_id"}
            chained = {"previous_response_id": before.known} if before.known else {}
            self.body = rest | chained | {"input": sendable}

    @property
    def tools(self) -> Any:
        """A stored prompt brings tools that the request does not list."""
        return None if self.body.get("prompt") else super().tools

    def blank(self) -> tuple[Json, list[Json]]:
        response = {
            "id": f"{_OWN_RESPONSE}{uuid4().hex}",
            "object": "response",
            "created_at": int(time()),
            "model": self.body.get("model", ""),
            "status": "completed",
            "output": [],
            "parallel_tool_calls": True,
            "tool_choice": "auto",
            "tools": [],
            "usage": _NO_USAGE,
        }
        begun = response | {"status": "in_progress"}
        return response, [
            {"type": "response.created", "response": begun, "sequence_number": 0},
            {"type": "response.completed", "response": response, "sequence_number": 1},
        ]

    def proposals(self, reply: Json) -> dict[int, Proposal]:
        output = reply.get("output") or []
        said = read_conversation([item for item in output if item.get("type") == "message"])
        calls = [item for item in output if item.get("type") in _CALLS]
        return {0: Proposal("\n".join(turn.text for turn in said), calls)}

    def amend(self, reply: Json, stops: Stops) -> Json:
        output = reply.get("output") or []
        kept = next((n for n, item in enumerate(output) if item["type"] in _CALLS), len(output))
        return reply | {"output": [*output[:kept], self._message(stops[0])]} | mark(stops)

    def opens_call(self, event: Json) -> bool:
        return (event.get("item") or {}).get("type") in _CALLS

    def is_last(self, event: Json) -> bool:
        return event.get("type") in _LAST

    def assemble(self, events: Sequence[Json]) -> Json:
        response: Json = next((e["response"] for e in reversed(events) if "response" in e), {})
        items = {event.get("output_index"): event["item"] for event in events if "item" in event}
        return response | {"output": response.get("output") or [*items.values()]}

    def amend_events(self, sent: Sequence[Json], held: Sequence[Json], stops: Stops) -> list[Json]:
        response = self.amend(self.assemble([*sent, *held]), stops)
        item = response["output"][-1]
        (part,) = item["content"]
        kind, key = part["type"], "text" if "text" in part else "refusal"
        at = {"output_index": len(response["output"]) - 1}
        within = at | {"item_id": item["id"], "content_index": 0}
        scored: Json = {"logprobs": []} if key == "text" else {}
        begun = item | {"content": [], "status": "in_progress"}
        events: list[Json] = [
            *(event for event in held if event.get("type") == "response.created"),
            {"type": "response.output_item.added", **at, "item": begun},
            {"type": "response.content_part.added", **within, "part": part | {key: ""}},
            {"type": f"response.{kind}.delta", **within, **scored, "delta": part[key]},
            {"type": f"response.{kind}.done", **within, **scored, key: part[key]},
            {"type": "response.content_part.done", **within, "part": part},
            {"type": "response.output_item.done", **at, "item": item},
            *(event | {"response": response} for event in held if self.is_last(event)),
            *(event for event in held if event.get("type") == "error"),
        ]
        first = held[0].get("sequence_number", 0)
        return [event | {"sequence_number": n} for n, event in enumerate(events, first)]

    def note(self, reply: Json, stops: Stops) -> None:
        """Keep the conversation, for a request that names this response as its previous one."""
        if not reply.get("id") or reply.get("status") in ("queued", "in_progress"):
            return
        output = (self.amend(reply, stops) if stops else reply).get("output") or []
        items = None if self._items is None else self._items + output
        history = _History(items, reply["id"], [])
        if stops:
            history = _History(items, self._before.known, self._unsent + output)
        with _lock:
            self._histories.setdefault((self._tenant, reply["id"]), history)
            if len(self._histories) > _RESPONSES_REMEMBERED:
                del self._histories[next(iter(self._histories))]

    def _history(self, previous: str | None, on_server: bool) -> _History:
        if not previous:
            return _History(None if on_server else [], None, [])
        if history := self._histories.get((self._tenant, previous)):
            return history
        if previous.startswith(_OWN_RESPONSE):
            raise InputError(
                "previous_response_id names a question that this gate does not remember; "
                "send the conversation in input instead"
            )
        return _History(None, previous, [])

    def _message(self, stop: Stop) -> Json:
        text, refusal = self.words(stop)
        part: Json = {"type": "output_text", "text": text, "annotations": []}
        return {
            "type": "message",
            "id": f"{_OWN_MESSAGE}{uuid4().hex}",
            "role": "assistant",
            "status": "completed",
            "content": [part if text else {"type": "refusal", "refusal": refusal}],
        }


def _sendable(items: Sequence[Any]) -> list[Any]:
    """The server refuses an id that it did not issue, and reasoning without what it led to."""
    sendable: list[Any] = []
    for item in items:
        if isinstance(item, Mapping) and str(item.get("id")).startswith(_OWN_MESSAGE):
            while sendable and sendable[-1].get("type") == "reasoning":
                sendable.pop()
            item = {"role": "assistant", "content": read_conversation([item])[0].text}
        sendable.append(item)
    return sendable
