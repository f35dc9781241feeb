"""The gate as middleware for LangChain's `create_agent`. It needs the `langchain` extra."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any, NotRequired

from langchain.agents.middleware import AgentMiddleware, AgentState, hook_config
from langchain.agents.middleware.types import (
    ExtendedModelResponse,
    ModelRequest,
    ModelResponse,
    PrivateStateAttr,
    ToolCallRequest,
)
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langchain_core.utils.function_calling import convert_to_openai_tool
from langgraph.types import Command, interrupt

from .. import checks
from ..escaping import to_json
from ..messages import Turn
from .checkpoint import AnyGate, Checkpoint, Stop

__all__ = ["GateMiddleware"]

_FIELD = "ambiguity_lab"
_REPLIED = "This call was stopped before it ran. The user was asked {}, and replied {}."

Result = ToolMessage | Command[Any]


class _State(AgentState[Any]):
    #: The system prompt is a source for arguments, and LangChain keeps it out of the messages.
    ambiguity_lab_system: NotRequired[Annotated[str, PrivateStateAttr]]


class GateMiddleware(AgentMiddleware[_State, Any]):
    """Has `gate` check each user turn before the model, and each tool call before it runs.

    A question is a LangGraph interrupt, to be resumed with the user's reply as text. Without
    `interrupt`, a question about a turn ends the run, and one about a call goes to the model.
    """

    state_schema = _State

    def __init__(self, gate: AnyGate, *, interrupt: bool = True, tenant: str | None = None) -> None:
        checks.flag("interrupt", interrupt)
        # No session: a resumed hook runs again from its start, which would count its round twice.
        self._checkpoint, self._interrupt = Checkpoint(gate, tenant=tenant), interrupt

    @hook_config(can_jump_to=["end"])
    def before_model(self, state: _State, runtime: Any) -> dict[str, Any] | None:
        added: list[Any] = []
        while stop := self._checkpoint.turn(_conversation(state) + added):
            if not self._put(stop, added):
                return {"messages": added, "jump_to": "end"}
        return {"messages": added} if added else None

    @hook_config(can_jump_to=["end"])
    async def abefore_model(self, state: _State, runtime: Any) -> dict[str, Any] | None:
        added: list[Any] = []
        while stop := await self._checkpoint.aturn(_conversation(state) + added):
            if not self._put(stop, added):
                return {"messages": added, "jump_to": "end"}
        return {"messages": added} if added else None

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ExtendedModelResponse[Any]:
        return _with_system(request, handler(request))

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ExtendedModelResponse[Any]:
        return _with_system(request, await handler(request))

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Result]
    ) -> Result:
        stop = self._checkpoint.call(**_proposed(request))
        if stop and (answered := self._ask(stop)):
            stop = self._checkpoint.call(**_proposed(request, answered))
            return _keep(answered, _refusal(request, stop, answered) if stop else handler(request))
        return _refusal(request, stop) if stop else handler(request)

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[Result]]
    ) -> Result:
        stop = await self._checkpoint.acall(**_proposed(request))
        if stop and (answered := self._ask(stop)):
            stop = await self._checkpoint.acall(**_proposed(request, answered))
            result = _refusal(request, stop, answered) if stop else await handler(request)
            return _keep(answered, result)
        return _refusal(request, stop) if stop else await handler(request)

    def _put(self, stop: Stop, added: list[Any]) -> bool:
        """Add the question to `added`, and the user's reply if there is one."""
        added.append(AIMessage(stop.question, response_metadata={_FIELD: stop.to_dict()}))
        if answered := self._ask(stop):
            added.append(HumanMessage(answered["reply"]))
        return bool(answered)

    def _ask(self, stop: Stop) -> dict[str, str] | None:
        if not self._interrupt or stop.decision.action != "ask":
            return None
        reply = interrupt(stop.to_dict())
        # LangGraph keeps what it was resumed with, so to raise here would jam the thread for good.
        while not isinstance(reply, str) or not reply.strip():
            reply = interrupt(stop.to_dict() | {"error": "resume with the user's reply, as text"})
        return {"id": stop.decision.questions[0].id, "question": stop.question, "reply": reply}


def _conversation(state: Any) -> list[Any]:
    """The messages, with the questions and replies that are kept on tools' results."""
    messages: list[Any] = [Turn("system", state.get("ambiguity_lab_system", ""))]
    for message in state["messages"]:
        if isinstance(message, ToolMessage) and (kept := message.response_metadata.get(_FIELD)):
            messages += [Turn("assistant", kept["question"]), Turn("user", kept["reply"])]
        messages.append(message)
    return messages


def _proposed(request: ToolCallRequest, answered: dict[str, str] | None = None) -> dict[str, Any]:
    return {
        "call": request.tool_call,
        "messages": _conversation(request.state),
        "tools": request.tool and [convert_to_openai_tool(request.tool)],
        "answers": answered and {answered["id"]: answered["reply"]},
    }


def _with_system(request: ModelRequest[Any], response: Any) -> ExtendedModelResponse[Any]:
    text = str(request.system_message.text) if request.system_message else ""
    return ExtendedModelResponse(response, Command(update={"ambiguity_lab_system": text}))


def _refusal(
    request: ToolCallRequest, stop: Stop, answered: dict[str, str] | None = None
) -> ToolMessage:
    text, call = stop.feedback or "", request.tool_call
    if answered:
        text = _REPLIED.format(to_json(answered["question"]), to_json(answered["reply"]))
    return ToolMessage(text, tool_call_id=call["id"], name=call["name"], status="error")


def _keep(answered: dict[str, str], result: Result) -> Result:
    """No message may stand between a call and its result, so the result carries the exchange."""
    if isinstance(result, ToolMessage):
        result.response_metadata[_FIELD] = answered
    return result
