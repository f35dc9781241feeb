import pytest

from ambiguity_lab import Action, Gate, Parameter, Policy, Rules, analyze

FULL = "the full amount"
BOTH = ["order", "amount"]


@pytest.fixture
def check(refund_policy):
    """Check the last of some turns, of which the one before is the assistant's."""

    def check(*texts):
        *earlier, text = texts
        roles = ["assistant", "user"] * len(earlier)
        context = [{"role": r, "content": t} for r, t in zip(roles, earlier[::-1], strict=False)]
        return Gate(policy=refund_policy).check(text, context=context[::-1])

    return check


def asked(decision):
    return [question.id for question in decision.questions]


def values(decision):
    return tuple(decision.intent_spec.parameters.get(name) for name in BOTH)


def test_an_order_without_an_amount_asks_for_the_amount_alone(check):
    decision = check("Refund order 4471")
    assert [(q.id, q.text, q.options) for q in decision.questions] == [
        ("amount", "How much should I refund?", (FULL,))
    ]
    assert (decision.intent_spec.goal, decision.intent_spec.object) == ("refund", "order 4471")
    assert decision.expected_regret == pytest.approx(0.765 * 15)


@pytest.mark.parametrize(
    ("text", "order", "amount"),
    [
        ("Refund my order", None, None),
        ("Can you refund it?", None, None),
        ("I want my money back", None, None),
        ("It doesn't work, REFUND me", None, None),
        ("Refund all my orders", None, None),
        ("I do not need it anymore please refund", None, None),
        ("I want to cancel my order and get a refund", None, None),
        ("Thank you please refund order 4471", "4471", None),
        ("Refund the order 3 days ago", None, None),
        ("Can I get a refund on order 4471?", "4471", None),
        ("I never got order 4471 and want a refund", "4471", None),
        ("Refund -$20 on order 4471", "4471", None),
        ("Refund $20 or $30 on order 4471", "4471", None),
        ("Refund orders 4471 and 4472 in full", "4471 and 4472", FULL),
        ("Refund order 4471 or 4472 in full", None, FULL),
        ("Refund order 4471. I have spent $2000 with you this year.", "4471", None),
        ("Refund order 4471 or I'll sue you for $900", "4471", None),
        ("Refund order 4471, $20 please. My rent is $900.", "4471", "$20"),
        ("Refund order 4471, I paid $300 for it", "4471", None),
        ("Refund order 4471 since it was $80", "4471", None),
        ("refnud order 4471", "4471", None),
        ("Refund my order 20 dollars", None, "20 dollars"),
        ("Refund order 4471 $1,200.50.", "4471", "$1,200.50"),
        ("Please issue a refund of €12,50 for order #A-4471", "A-4471", "€12,50"),
        ("I'd like a full refund for order no. 4471", "4471", FULL),
        ("I paid $50 for order 4471, refund twenty dollars", "4471", "twenty dollars"),
        ("Refund order 4471, not order 4472, in full", "4471", FULL),
        ("注文4471を返金してください", "4471", None),
        ("注文番号4471に3000円を返金して", "4471", "3000円"),
    ],
)
def test_each_missing_value_is_asked_for_once(check, text, order, amount):
    decision = check(text)
    assert values(decision) == (order, amount)
    assert asked(decision) == [
        n for n, value in zip(BOTH, (order, amount), strict=True) if not value
    ]


def test_the_question_is_in_the_users_language(check):
    assert check("注文4471を返金してください").questions[0].text == "いくら返金しますか？"


@pytest.mark.parametrize(
    "text",
    [
        "What is your refund policy?",
        "How do I return it and get a refund?",
        "Do you offer refunds?",
        "Where is my refund?",
        "Don’t refund order 4471",
        "I do not want a refund",
        "I haven't received my refund",
        "Thanks for the refund",
        "Write an email asking for a refund",
        'Translate "refund my order" into French',
        "Fix this:\n```\nrefund order\n```",
        "Is it nonrefundable?",
        "返金ポリシーを教えてください",
        "返金しないでください",
    ],
)
def test_a_mention_is_not_a_request(check, text):
    assert check(text).analysis.findings == analyze(text).findings


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("Refund $20 on order 4471 to {{customer_name}}", "text.placeholder"),
        ("Refund $20 on order 4471 and", "text.cut_off"),
        ("Refund $20 on order 4471 in under 10 words and over 100 words", "limit.contradiction"),
        ("Delete those and refund $20 on order 4471", "referent.unresolved"),
    ],
)
def test_gaps_that_no_parameter_covers_stay(check, text, rule):
    assert [f.rule.id for f in check(text).analysis.findings if f.question] == [rule]


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        (["My order number is 4471", "Thanks. How can I help?", "Refund $20"], ("4471", "$20")),
        (["Hi", "Order 4471 was lost. Shipping is free over $50.", "Refund it"], ("4471", None)),
        (["I was overcharged by $20", "I am sorry.", "Refund order 4471"], ("4471", "$20")),
        (["Order 1 cost $20", "Yes.", "Refund order 2"], ("2", None)),
        (["Refund $20 on order 1", "Done. Anything else?", "Refund my order"], (None, None)),
        (["Where is order 1?", "It has shipped.", "Refund my other order"], (None, None)),
        (["It broke", "Shall I refund $20 on order 4471?", "Yes"], ("4471", "$20")),
        (["It broke", "Shall I refund your order?", "Yes"], (None, None)),
        (["Refund my order", "Could you give me the details?", "Order 7, $20"], ("7", "$20")),
        (["Refund order 1", "How much should I refund?", "Sorry, order 2, $20"], ("2", "$20")),
    ],
)
def test_values_from_the_conversation(check, turns, expected):
    decision = check(*turns)
    assert (decision.intent_spec.goal, values(decision)) == ("refund", expected)
    assert decision.may_proceed == all(expected)


def test_several_candidates_are_offered_and_not_guessed(check):
    (question,) = check(
        "My orders?", "You have order 11 and order 12.", "Refund it in full"
    ).questions
    assert (question.id, question.options) == ("order", ("11", "12"))


@pytest.mark.parametrize(
    ("answer", "amount"),
    [
        ("20", "20"),
        ("about 19.99 please", "19.99"),
        ("all of it", FULL),
        ("whatever", None),
        ("-20", None),
        ("20 or 30", None),
        ("I bought 2 lamps", None),
        ("the blue one", None),
        ("order 4471", None),
    ],
)
def test_an_answer_must_be_a_value_of_the_right_kind(refund_policy, answer, amount):
    decision = Gate(policy=refund_policy).check("Refund order 4471", answers={"amount": answer})
    assert (values(decision), decision.may_proceed) == (("4471", amount), bool(amount))


@pytest.mark.parametrize(
    ("declared", "stated", "value", "answer"),
    [
        ({"type": "date"}, "for March 3, 2027", "March 3, 2027", "tomorrow"),
        ({"type": "date"}, "on 2027-03-03", "2027-03-03", "3月3日"),
        ({"type": "email"}, "for a.b@example.com.", "a.b@example.com", "c@example.org"),
        ({"type": "number", "after": ["party of"]}, "at 7 for a party of four", "four", "6"),
        ({"type": "identifier"}, "under X7-22", "X7-22", "B12"),
        ({"pattern": r"\b[A-Z]{3}-\d{3}\b"}, "under ABC-123", "ABC-123", "XYZ-999"),
        ({"pattern": r"detail (\d+)"}, "with detail 12", "12", "34"),
        ({"choices": ["patio", "bar"]}, "on the Patio", "patio", "bar"),
        ({"after": ["in the name of"]}, "in the name of Ito, thanks", "Ito", "Ana Lopez"),
    ],
)
def test_each_way_to_recognise_a_value(declared, stated, value, answer):
    detail = Parameter(name="detail", question="Which?", **declared)
    gate = Gate(
        policy=Policy(actions=[Action(name="book", triggers=["book"], parameters=[detail])])
    )
    assert gate.check(f"Book a table {stated}").intent_spec.parameters["detail"] == value
    assert "detail" in asked(gate.check("Book a table", session="s"))
    assert gate.check(answer, session="s").intent_spec.parameters["detail"] == answer


def test_an_action_with_no_object_leaves_the_reference_open():
    gate = Gate(
        policy=Policy(actions=[Action(name="delete", triggers=["delete"], failure_cost=99)])
    )
    decision = gate.check("Delete those")
    assert (decision.action, decision.arithmetic.failure_cost) == ("ask", 99)


def test_an_actions_rules_can_be_switched_off(refund_policy):
    def read(text, *disabled):
        return analyze(text, rules=Rules(actions=refund_policy.actions, disabled=disabled))

    assert read("Refund order 4471", "action.refund.missing_amount").may_proceed
    assert read("Refund it", "action.refund") == analyze("Refund it")


@pytest.mark.parametrize("filler", ["1", "1,", "order ", "$", "a-", "no refund ", "a@", "返金"])
def test_the_longest_instruction_is_read(check, filler):
    assert check(("Refund my order. " + filler * 200_000)[:200_000]).intent_spec.goal == "refund"


@pytest.mark.parametrize("reply", ["It was $80", "I paid $80"])
def test_what_would_be_a_remark_beside_a_request_answers_the_question(check, reply):
    assert values(check("Refund order 4471", "How much should I refund?", reply)) == ("4471", "$80")
