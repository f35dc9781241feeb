"""The examples for frameworks run, in the real libraries, against servers on loopback."""

import builtins
import json
import runpy
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from agents import set_tracing_disabled
from openai import OpenAI

from ambiguity_lab import Gate, GateClient, wrap_openai
from scripted_chat import ScriptedChat
from serving import serving

ROOT = Path(__file__).parents[2]
WHICH = Gate().check("Delete those").questions[0].text


def test_each_example_prints_what_the_page_shows(endpoint, monkeypatch, run_examples):
    set_tracing_disabled(True)
    monkeypatch.setenv("OPENAI_BASE_URL", endpoint.url)
    monkeypatch.setenv("OPENAI_API_KEY", "test")
    model = ScriptedChat(messages=iter(["From the model."]))
    monkeypatch.setattr(builtins, "model", model, raising=False)
    monkeypatch.chdir(ROOT)
    with ThreadPoolExecutor(1) as pool:  # Playwright keeps an event loop on the main thread.
        assert pool.submit(run_examples, ROOT / "docs/frameworks.md").result() > 0


def test_the_anthropic_example(endpoint, monkeypatch, capsys):
    def says(block):
        message = {"id": "m", "type": "message", "role": "assistant", "content": [block]}
        return endpoint.sends(json.dumps(message).encode())

    def refunds(amount):
        given = {"order": "4471", "amount": amount}
        return says({"type": "tool_use", "id": f"c{amount}", "name": "refund", "input": given})

    endpoint.replies = [refunds(500), refunds(20), says({"type": "text", "text": "Done."})]
    monkeypatch.setenv("ANTHROPIC_BASE_URL", endpoint.url)
    monkeypatch.setenv("ANTHROPIC_API_KEY", "test")
    reply = runpy.run_path(str(ROOT / "examples/anthropic_bot.py"))["reply"]

    assert (reply("Delete those", []), endpoint.requests) == (WHICH, [])
    assert reply("Refund order 4471 $20", []) == "Done."
    assert capsys.readouterr().out == "(Refunding 20 on order 4471.)\n"
    (stopped,) = endpoint.requests[1]["messages"][-1]["content"]
    assert stopped["is_error"] and "500" in stopped["content"]


def test_the_vercel_example():
    with serving(Gate()) as url:
        script = Path(__file__).with_name("vercel-ai-shop.js")
        printed = json.loads(subprocess.check_output(["node", script, url]))
    assert printed == {"replies": [WHICH, "Done."], "refunds": [{"order": "4471", "amount": 37.5}]}


def test_a_client_of_the_service_stands_in_for_the_gate(endpoint):
    call = {"id": "c", "function": {"name": "delete_file", "arguments": '{"path": "b.txt"}'}}
    choice = {"index": 0, "message": {"role": "assistant", "tool_calls": [call]}}
    endpoint.replies = [endpoint.sends(json.dumps({"choices": [choice]}).encode())]
    with serving(Gate()) as url, OpenAI(base_url=endpoint.url, api_key="test") as bare:
        client = wrap_openai(bare, GateClient(url), intercept=True, check_calls=True)
        vague, named, made_up = (
            client.chat.completions.create(model="m", messages=[{"role": "user", "content": text}])
            .choices[0]
            .message
            for text in ("Delete those", "Delete b.txt", "Delete a.txt")
        )
    assert (vague.content, len(named.tool_calls), made_up.tool_calls) == (WHICH, 1, None)
