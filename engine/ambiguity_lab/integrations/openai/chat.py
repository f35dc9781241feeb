"""The shapes of a chat completion."""

from collections.abc import Mapping, Sequence
from time import time
from typing import Any
from uuid import uuid4

from ..checkpoint import Stop
from .exchange import Exchange, Json, Proposal, Stops, mark

_NO_USAGE = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}


class Chat(Exchange):
    def __init__(self, body: Mapping[str, Any]) -> None:
        self.body, self.messages = body, list(body.get("messages") or ())
        self.format = (body.get("response_format") or {}).get("type")

    def blank(self) -> tuple[Json, list[Json]]:
        model = self.body.get("model", "")
        head = {"id": f"chatcmpl-gate-{uuid4().hex}", "created": int(time()), "model": model}
        choices = [
            {"index": index, "finish_reason": "stop", "logprobs": None}
            for index in range(self.body.get("n") or 1)
        ]
        chunks: list[Json] = [{"choices": [choice | {"delta": {}}]} for choice in choices]
        if (self.body.get("stream_options") or {}).get("include_usage"):
            chunks.append({"choices": [], "usage": _NO_USAGE})
        whole = head | {"object": "chat.completion", "choices": choices, "usage": _NO_USAGE}
        return whole, [head | {"object": "chat.completion.chunk"} | chunk for chunk in chunks]

    def proposals(self, reply: Json) -> dict[int, Proposal]:
        messages = {c.get("index", 0): c.get("message") or {} for c in _choices(reply)}
        return {i: Proposal(m.get("content") or "", _calls(m)) for i, m in messages.items()}

    def amend(self, reply: Json, stops: Stops) -> Json:
        def amended(choice: Json) -> Json:
            if not (stop := stops.get(choice.get("index", 0))):
                return choice
            return choice | {"message": self._message(stop), "finish_reason": "stop"}

        return reply | {"choices": [amended(choice) for choice in _choices(reply)]} | mark(stops)

    def opens_call(self, event: Json) -> bool:
        return any(_calls(choice.get("delta") or {}) for choice in _choices(event))

    def is_last(self, event: Json) -> bool:
        finished = any(choice.get("finish_reason") for choice in _choices(event))
        return finished and (self.body.get("n") or 1) == 1

    def assemble(self, events: Sequence[Json]) -> Json:
        said: dict[int, list[str]] = {}
        calls: dict[int, dict[object, dict[str, str]]] = {}
        for choice in (choice for event in events for choice in _choices(event)):
            index, delta = choice.get("index", 0), choice.get("delta") or {}
            said.setdefault(index, []).append(delta.get("content") or "")
            made = calls.setdefault(index, {})
            for part in _calls(delta):
                # Some servers give every call the same index, or none, and tell them apart by id.
                call = made.setdefault(part.get("index"), {})
                if part.get("id") and call.get("id", part["id"]) != part["id"]:
                    made[call["id"]] = call
                    call = made[part.get("index")] = {}
                call |= {key: part[key] for key in ("id", "type") if part.get(key)}
                inner = part.get("function") or part.get("custom") or part
                for key in ("name", "arguments", "input"):
                    if isinstance(inner.get(key), str):
                        call[key] = call.get(key, "") + inner[key]
        messages = {
            i: {"content": "".join(said[i]), "tool_calls": [*calls[i].values()]} for i in said
        }
        return {"choices": [{"index": i, "message": message} for i, message in messages.items()]}

    def amend_events(self, sent: Sequence[Json], held: Sequence[Json], stops: Stops) -> list[Json]:
        head = {key: held[0].get(key) for key in ("id", "object", "created", "model")} | mark(stops)
        spoke = {i for i, proposal in self.proposals(self.assemble(sent)).items() if proposal.said}
        events = []
        for index, stop in stops.items():
            delta = self._message(stop)
            if index in spoke and delta["content"]:
                delta["content"] = f"\n\n{delta['content']}"
            choice = {"index": index, "logprobs": None}
            events.append(head | {"choices": [choice | {"delta": delta, "finish_reason": None}]})
            events.append(head | {"choices": [choice | {"delta": {}, "finish_reason": "stop"}]})
        for event in held:
            kept = [choice for choice in _choices(event) if choice.get("index", 0) not in stops]
            if kept or event.get("usage") or event.get("error"):
                events.append(event | {"choices": kept})
        return events

    def _message(self, stop: Stop) -> Json:
        content, refusal = self.words(stop)
        return {"role": "assistant", "content": content, "refusal": refusal}


def _choices(reply: Json) -> list[Json]:
    return reply.get("choices") or []


def _calls(message: Json) -> list[Json]:
    return message.get("tool_calls") or [call for call in [message.get("function_call")] if call]
