"""A support bot with the gate in front of it. Run it, and type "Refund my order"."""

import sys
from pathlib import Path

from ambiguity_lab import Gate, Policy

gate = Gate(policy=Policy.load(Path(__file__).with_name("refund-policy.toml")))


def reply(text: str, session: str) -> str:
    decision = gate.check(text, session=session)
    if decision.action == "ask":
        return decision.questions[0].text
    if decision.action == "hold":
        return "Let me pass you to a colleague."
    spec = decision.intent_spec
    if spec.goal == "refund":
        return f"Refunding {spec.parameters['amount']} on order {spec.parameters['order']}."
    return "(Your agent would take this one.)"


if __name__ == "__main__":
    print("How can I help?")
    for line in sys.stdin:
        if line.strip():
            print(reply(line, session="terminal"))
