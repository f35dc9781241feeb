"""Profiles in a policy, and parameters that the agent looks up."""

import json

import pytest

from ambiguity_lab import Gate, InputError, Policy

TEXTS = ("Update the config", "Cancel my order", "Delete those", "go ahead")
#: Whether each of those may proceed.
VERDICTS = {
    "chat": [False, False, False, False],
    "coding": [True, False, False, False],
    "support": [True, True, False, False],
}
AIRLINE = """
[actions.rebook]
triggers = ["rebook"]

[actions.rebook.parameters.booking]
pattern = '\\b[A-Z]{2}-\\d{4}\\b'
question = "Which booking should I change?"
looked_up = true

[actions.rebook.parameters.day]
type = "date"
question = "Which day would you like to fly?"

[tenants.phone.actions.rebook.parameters.booking]
looked_up = false
"""


def verdicts(policy, tenant=None):
    return [Gate(policy=policy).check(text, tenant=tenant).may_proceed for text in TEXTS]


@pytest.mark.parametrize("profile", VERDICTS)
def test_a_profile_counts_in_a_policy_its_files_and_a_tenant(profile):
    policy = Policy(profile=profile)
    files = (f'[defaults]\nprofile = "{profile}"', policy.to_toml(), json.dumps(policy.to_dict()))
    assert [Policy.parse(content) for content in files] == [policy] * 3
    assert verdicts(policy) == VERDICTS[profile]
    assert verdicts(Policy.parse(f'[tenants.a]\nprofile = "{profile}"'), "a") == VERDICTS[profile]


def test_a_tenant_that_names_no_profile_has_the_policys():
    policy = Policy(profile="support", tenants={"eu": {"ask_friction": 5}})
    assert verdicts(policy, "eu") == verdicts(policy, "unnamed") == VERDICTS["support"]


@pytest.mark.parametrize("table", ["defaults", "tenants.eu"])
def test_an_unknown_profile_is_refused_by_name(table):
    with pytest.raises(InputError, match=f"{table}.profile must be one of chat, coding, support"):
        Policy.parse(f'[{table}]\nprofile = "sales"')


def test_a_looked_up_parameter_is_noted_when_given_and_never_asked_for():
    policy = Policy.parse(AIRLINE)
    assert Policy.parse(policy.to_toml()) == policy
    gate = Gate(policy=policy)

    def asked(**who):
        return [question.id for question in gate.check("Rebook my flight", **who).questions]

    assert asked(tenant="phone") == ["booking", "day"]
    assert asked(session="s") == ["day"]
    answered = gate.check("March 3", session="s")
    assert (answered.action, answered.intent_spec.parameters) == ("proceed", {"day": "March 3"})
    given = gate.check("Rebook AB-1234 for March 3").intent_spec
    assert given.parameters == {"booking": "AB-1234", "day": "March 3"}
