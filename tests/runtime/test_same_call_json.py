"""The check of a call gives the same JSON under Pyodide, through the SDK, as under CPython."""

import json

from airline import CONVERSATIONS, POLICY, TOOLS
from ambiguity_lab import Gate
from browsing import with_sdk
from calling import call, talk

CHECK_ALL = """async (sdk, rows) => {
    const gate = new sdk.Gate();
    const decisions = [];
    for (const { call, ...options } of JSON.parse(rows)) {
        const checker = options.session ? gate : sdk.engine;
        decisions.push(await checker.checkCall(call, options));
    }
    return JSON.stringify(decisions);
}"""


def rows():
    for turns in CONVERSATIONS.values():
        proposed, context = turns[-1][0], talk(POLICY, *turns[:-1])
        yield {"call": proposed, "context": context, "tools": TOOLS}
        yield {"call": proposed, "context": context[:2], "tools": TOOLS}
    said = "U: 😀 \ud800 José: ５０００円, next Friday at half past ten"
    yield {
        "call": call("pay", to="Jose", amount=5000, date="2025-03-14"),
        "context": talk(said),
        "today": "2025-03-07",
    }
    yield {"call": {"name": "pay", "arguments": "[" * 5000}}
    for turns in (["U: Pay Ola."], ["U: Pay Ola."], ["U: Pay Ola.", "U: Yes"]):
        yield {"call": call("pay", to="Ola", amount=9.5), "context": talk(*turns), "session": "s"}


def test_the_page_and_cpython_give_identical_json(shared_lab):
    results, gate = json.loads(with_sdk(shared_lab, CHECK_ALL, json.dumps([*rows()]))), Gate()
    assert [result["action"] for result in results[-3:]] == ["ask", "hold", "proceed"]
    assert results == [gate.check_call(**row).to_dict() for row in rows()]
