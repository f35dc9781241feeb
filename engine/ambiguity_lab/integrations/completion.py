"""Answer a chat completion call with the gate's question, without leaving the process."""

import json
from collections.abc import Mapping
from importlib import import_module
from time import time
from typing import Any
from uuid import uuid4

from ..gate.decision import Decision
from ..gate.defaults import HOLD_NOTICE

_NO_USAGE = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}


def local_client(like: Any, decision: Decision, body: Mapping[str, Any]) -> Any:
    """A client that answers the call `body` from memory.

    The SDK reads that answer as it would a server's, so a stream, a raw response or a parsed
    completion comes out as the very type that the caller expects.
    """
    from openai import AsyncOpenAI, OpenAI

    http = import_module(type(like.base_url).__module__.partition(".")[0])  # The SDK's own httpx.
    media_type, content = _reply(decision, body)
    headers = {"content-type": media_type}
    transport = http.MockTransport(lambda _: http.Response(200, headers=headers, content=content))
    kind, pool = (
        (AsyncOpenAI, http.AsyncClient) if isinstance(like, AsyncOpenAI) else (OpenAI, http.Client)
    )
    return kind(api_key="unused", base_url=like.base_url, http_client=pool(transport=transport))


def _reply(decision: Decision, body: Mapping[str, Any]) -> tuple[str, bytes]:
    questions = decision.questions or decision.analysis.questions
    text = questions[0].text if questions else HOLD_NOTICE[decision.analysis.language or "en"]
    # A question cannot fit the caller's schema, and the API's way to say so is a refusal.
    structured = (body.get("response_format") or {}).get("type") == "json_schema"
    message = {"role": "assistant", "content": None, "refusal": None}
    message["refusal" if structured else "content"] = text
    head = {
        "id": f"chatcmpl-gate-{uuid4().hex}",
        "created": int(time()),
        "model": body.get("model", ""),
        "ambiguity_lab": {"action": decision.action, "reason": decision.reason},
    }

    def choices(finish_reason: str | None, **content: object) -> list[dict[str, object]]:
        choice = {"finish_reason": finish_reason, "logprobs": None, **content}
        return [{"index": index, **choice} for index in range(body.get("n") or 1)]

    if not body.get("stream"):
        whole = {"choices": choices("stop", message=message), "usage": _NO_USAGE}
        return "application/json", json.dumps(head | {"object": "chat.completion"} | whole).encode()
    parts = choices(None, delta=message) + choices("stop", delta={})
    chunks: list[dict[str, Any]] = [{"choices": [part]} for part in parts]
    if (body.get("stream_options") or {}).get("include_usage"):
        chunks.append({"choices": [], "usage": _NO_USAGE})
    events = [json.dumps(head | {"object": "chat.completion.chunk"} | chunk) for chunk in chunks]
    return "text/event-stream", "".join(f"data: {e}\n\n" for e in [*events, "[DONE]"]).encode()
