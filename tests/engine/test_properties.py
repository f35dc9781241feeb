"""What holds for any text at all."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from ambiguity_lab import analyze
from ambiguity_lab.reading.catalogue import examples
from ambiguity_lab.reading.english.words import KNOWN as ENGLISH
from ambiguity_lab.reading.japanese.tokens import KNOWN as JAPANESE
from ambiguity_lab.spec import HARD_RULES
from engine_helpers import turns

BANDS = {rule.state: (rule.low, rule.high) for rule in HARD_RULES}
EXAMPLES = [line for turns in examples() for line in turns]
MARKS = [*".,:?!()\"'\n「」", "```", "1.", "$5", "a.txt", "\ud800", "\x00", "😀", "שלום", "İ", "²"]

words = st.sampled_from(sorted({word for line in EXAMPLES for word in line.split()}))
pieces = words | st.sampled_from(sorted(ENGLISH | JAPANESE)) | st.sampled_from(MARKS)
texts = (
    st.text(st.characters(), min_size=1)
    | st.sampled_from(EXAMPLES)
    | st.builds(
        str.join, st.sampled_from([" ", " ", ""]), st.lists(pieces, min_size=1, max_size=12)
    )
).filter(lambda text: re.search(r"[^\s\u200b-\u200d\u2060\ufeff]", text))
ids = st.sampled_from(["referent", "target_task", "scope", "material", "output_format"])


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(
    texts,
    st.lists(texts, max_size=4),
    st.dictionaries(ids, texts, max_size=2),
    st.sampled_from(["standard", "standard", "reference"]),
)
def test_any_text_gets_a_consistent_result(text, before, answers, rules):
    analysis = analyze(text, context=turns(*before), answers=answers, rules=rules)
    score = round(analysis.context_resolution_score * 100)
    low, high = BANDS[analysis.resolution_state]
    assert low <= score <= high
    assert sum(round(step.delta * 100) for step in analysis.score_steps) == score
    for finding in analysis.findings:
        assert 0 <= finding.start < finding.end <= len(text)
        assert text[finding.start : finding.end] == finding.text
    assert analysis.may_proceed == (not analysis.questions) == (max(analysis.risk[:4]) < 0.55)
    assert len({question.id for question in analysis.questions}) == len(analysis.questions)
