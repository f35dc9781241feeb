import json

from ambiguity_lab import analyze
from browsing import with_sdk
from varied_inputs import varied_inputs

# As JSON text both ways, since nothing else carries a lone surrogate to the browser and back.
ANALYZE_ALL = """async (sdk, calls) => JSON.stringify(await Promise.all(
    JSON.parse(calls).map(({ text, ...options }) => sdk.analyze(text, options))
))"""


def test_the_page_and_cpython_give_identical_json(shared_lab):
    calls = varied_inputs()
    results = json.loads(with_sdk(shared_lab, ANALYZE_ALL, json.dumps(calls)))
    assert len(calls) > 400
    assert len({result["resolution_state"] for result in results}) == 4
    for inputs, result in zip(calls, results, strict=True):
        assert list(result.items()) == list(analyze(**inputs).to_dict().items()), inputs


def test_the_longest_instruction_gives_identical_json(shared_lab):
    text = ("Summarize that 😊 それを要約して. " * 10_000)[:200_000]
    (result,) = json.loads(with_sdk(shared_lab, ANALYZE_ALL, json.dumps([{"text": text}])))
    assert result == analyze(text).to_dict()
