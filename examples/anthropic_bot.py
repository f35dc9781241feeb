"""The gate around the Anthropic SDK's tool loop. Run it, and type "Refund order 4471 $20"."""

import sys

from anthropic import Anthropic
from anthropic.types import MessageParam, ToolParam, ToolResultBlockParam, ToolUseBlock

from ambiguity_lab import Gate

MODEL = "claude-haiku-5-5"
REFUND: ToolParam = {
    "name": "refund",
    "description": "Refund an order.",
    "input_schema": {
        "type": "object",
        "properties": {"order": {"type": "string"}, "amount": {"type": "number"}},
        "required": ["order", "amount"],
    },
}

client, gate = Anthropic(), Gate()


def reply(text: str, messages: list[MessageParam]) -> str:
    messages.append({"role": "user", "content": text})
    decision = gate.check(text, context=messages)
    if not decision.may_proceed:
        messages.append({"role": "assistant", "content": decision.questions[0].text})
        return decision.questions[0].text
    while True:
        said = client.messages.create(
            model=MODEL, max_tokens=999, tools=[REFUND], messages=messages
        )
        results = [run(block, messages) for block in said.content if block.type == "tool_use"]
        messages.append({"role": "assistant", "content": said.content})
        if not results:
            return "".join(block.text for block in said.content if block.type == "text")
        messages.append({"role": "user", "content": results})


def run(call: ToolUseBlock, messages: list[MessageParam]) -> ToolResultBlockParam:
    """A stopped call's result is the gate's feedback, which has the model look up or ask."""
    decision = gate.check_call(call, context=messages, tools=[REFUND])
    if decision.may_proceed:
        print(f"(Refunding {call.input['amount']} on order {call.input['order']}.)")
    result, failed = decision.feedback or "Refunded.", not decision.may_proceed
    return {"type": "tool_result", "tool_use_id": call.id, "content": result, "is_error": failed}


if __name__ == "__main__":
    conversation: list[MessageParam] = []
    for line in sys.stdin:
        if line.strip():
            print(reply(line.strip(), conversation))
