import io
from collections import Counter

import pytest

from ambiguity_lab import InputError, Policy
from ambiguity_lab.logs import review as review_module
from ambiguity_lab.logs.judging import judge_all
from ambiguity_lab.logs.reader import Log
from ambiguity_lab.logs.review import Review
from ambiguity_lab.logs.vocabulary import LIMITS
from logs.log_files import SAMPLE, read

ROWS = read(SAMPLE.read_bytes())
FIRED = sorted({rule for case in judge_all(ROWS, Policy(), None).cases for rule in case.rules})


def finish(review):
    while review.advance() is not None:
        pass
    return review


def sample():
    return Review(Log(io.BytesIO(SAMPLE.read_bytes()), "log"))


def test_after_every_change_of_policy_the_counts_are_those_of_a_fresh_run():
    review = finish(sample())
    policies = [Policy(disabled_rules=[rule]) for rule in FIRED] + [
        Policy(disabled_rules=FIRED),
        Policy(rules="reference", disabled_rules=["reference.no_task"]),
        Policy(ask_friction=9.2),
        Policy(ambiguity_floor=0.2, dimension_floor=0.3, ask_friction=1),
        Policy(profile="coding"),
        Policy(mode="observe"),
        Policy(mode="auto"),
        Policy(),
    ]
    for policy in policies:
        review.tune(policy)
        assert finish(review).cases() == judge_all(ROWS, policy, None).cases


def test_the_policy_may_change_while_work_is_outstanding():
    review = sample()
    policies = [Policy(), Policy(rules="reference"), Policy(disabled_rules=FIRED[:3])] * 3
    for policy in policies:
        review.tune(policy)
        for _ in range(15):
            review.advance()
    assert finish(review).cases() == judge_all(ROWS, policies[-1], None).cases


def test_moving_a_number_judges_nothing_again_and_a_rule_only_its_own_rows(monkeypatch):
    review, judged, judge = finish(sample()), [], review_module.judge
    monkeypatch.setattr(review_module, "judge", lambda r, p: judged.append(r) or judge(r, p))
    review.tune(Policy(ask_friction=20))
    finish(review)
    assert judged == []
    review.tune(Policy(disabled_rules=FIRED[:1]))
    finish(review)
    assert 0 < len(judged) < len(ROWS) / 3


def test_reading_stops_at_the_row_limit(monkeypatch):
    for limit, complete in ((len(ROWS), True), (5, False)):
        monkeypatch.setitem(LIMITS, "page_rows", limit)
        review = finish(sample())
        assert (len(review.rows), review.complete) == (limit, complete)


def test_filters_combine_and_agree_with_the_counts():
    review = finish(sample())
    counts = Counter((case.action, case.expected) for case in review.cases().elements())
    assert len(review.select({"label": "caught"}, "row", False)) == counts["ask", "ask"]
    found = review.select({"search": "SUMMARIZE the attached", "action": "ask"}, "row", False)
    assert [review.rows[index].text for index in found] == [
        "Summarize the attached supplier contract."
    ]
    scores = [review.verdict(index).score for index in review.select({}, "score", True)]
    assert scores == sorted(scores, reverse=True) != sorted(scores)
    with pytest.raises(InputError, match="no filter or order 'colour'"):
        review.select({}, "colour", False)
