"""The gate as guardrails for the OpenAI Agents SDK. It needs the `agents` extra."""

from copy import copy
from typing import Any, TypeVar
from weakref import finalize

from agents import (
    Agent,
    AgentHooks,
    FunctionTool,
    GuardrailFunctionOutput,
    InputGuardrail,
    RunContextWrapper,
    ToolGuardrailFunctionOutput,
    ToolInputGuardrail,
    ToolInputGuardrailData,
)

from .. import checks
from ..messages import Turn
from .checkpoint import AnyGate, Checkpoint

__all__ = ["guard"]

Context = TypeVar("Context")

_NAME = "ambiguity_lab"


def guard(
    agent: Agent[Context], gate: AnyGate, *, session: str | None = None, tenant: str | None = None
) -> Agent[Context]:
    """A copy of `agent` with a guardrail on its input, and one on each of its function tools.

    A turn that is to be asked about trips the first before the model is called; the tripwire's
    `output_info` has the `question`. A call that is stopped gives the model the gate's feedback.
    """
    if not isinstance(agent, Agent):
        raise checks.refuse("agent", "an Agent", agent)
    checkpoint, witness = Checkpoint(gate, session=session, tenant=tenant), _Witness(agent.hooks)

    async def check_input(_: object, __: object, given: str | list[Any]) -> GuardrailFunctionOutput:
        stop = await checkpoint.aturn([Turn("user", given)] if isinstance(given, str) else given)
        return GuardrailFunctionOutput(output_info=stop, tripwire_triggered=stop is not None)

    first = InputGuardrail[Any](check_input, _NAME, run_in_parallel=False)
    tools = [
        _guarded(t, checkpoint, witness) if isinstance(t, FunctionTool) else t for t in agent.tools
    ]
    return agent.clone(
        input_guardrails=[first, *agent.input_guardrails], tools=tools, hooks=witness
    )


class _Witness(AgentHooks[Any]):
    """Keeps what the model was last shown, since a tool's guardrail gets no tool's result."""

    def __init__(self, hooks: Any) -> None:
        self._hooks = hooks
        #: By the id of a run's `usage`, which all the contexts of that run share.
        self._shown: dict[int, list[Any]] = {}
        for name in dir(hooks):
            if name.startswith("on_") and name != "on_llm_start":
                setattr(self, name, getattr(hooks, name))

    async def on_llm_start(
        self,
        context: RunContextWrapper[Any],
        agent: Any,
        system_prompt: str | None,
        input_items: Any,
    ) -> None:
        if (run := id(context.usage)) not in self._shown:
            finalize(context.usage, self._shown.pop, run)
        self._shown[run] = [Turn("system", system_prompt or ""), *input_items]
        if self._hooks:
            await self._hooks.on_llm_start(context, agent, system_prompt, input_items)

    def shown(self, context: RunContextWrapper[Any]) -> list[Any] | None:
        return self._shown.get(id(context.usage))


def _guarded(tool: FunctionTool, checkpoint: Checkpoint, witness: _Witness) -> FunctionTool:
    declared = [
        {"name": tool.name, "description": tool.description, "parameters": tool.params_json_schema}
    ]

    async def check_call(data: ToolInputGuardrailData) -> ToolGuardrailFunctionOutput:
        context = data.context
        messages = witness.shown(context)
        # A run that was resumed has shown the model nothing yet, but a person has seen this call.
        if messages is None and context.is_tool_approved(tool.name, context.tool_call_id):
            return ToolGuardrailFunctionOutput.allow()
        call = {"id": context.tool_call_id, "name": tool.name, "arguments": context.tool_arguments}
        if stop := await checkpoint.acall(call, messages or context.turn_input, tools=declared):
            return ToolGuardrailFunctionOutput.reject_content(stop.feedback or "", stop)
        return ToolGuardrailFunctionOutput.allow()

    guarded = copy(tool)
    own = ToolInputGuardrail[Any](check_call, _NAME)
    guarded.tool_input_guardrails = [own, *(tool.tool_input_guardrails or ())]
    return guarded
