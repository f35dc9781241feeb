import json
from pathlib import Path

import pytest

from ambiguity_lab import Action, Gate, InputError, Parameter, Policy

ORDER = {"question": "Which order?"}
#: Release 0.1.0's example, the file in its reference, and one that it wrote with every key and
#: every rule id. Each JSON file is its own `to_dict()` of the TOML one.
RELEASED = Path(__file__).parent / "fixtures/policies-v1"


def with_parameter(**keys):
    return {"actions": {"refund": {"triggers": ["refund"], "parameters": {"order": ORDER | keys}}}}


def test_the_defaults():
    policy = Policy()
    assert (policy.ambiguity_floor, policy.dimension_floor, policy.mode) == (0.55, 0.55, "suggest")
    assert (policy.failure_cost, policy.ask_friction, policy.length_friction) == (12, 4, 1)
    assert Policy.from_dict({}) == policy


def test_toml_and_json_give_the_policy_back(refund_policy, tmp_path):
    awkward = Policy(
        disabled_rules={"reference.no_task"},
        actions=[
            Action(
                name="返金",
                triggers=['say "no"\\\x7f😊'],
                parameters=[
                    Parameter(name="id", question="Which?\n", pattern=r"\d+", is_object=False)
                ],
            )
        ],
        tenants={"acme.example [eu]": {"failure_cost": 1e-7}, "plain": {}},
    )
    for policy in (Policy(), refund_policy, awkward):
        (tmp_path / "p.toml").write_text(policy.to_toml(), encoding="utf-8")
        (tmp_path / "p.json").write_text(json.dumps(policy.to_dict()), encoding="utf-8")
        assert Policy.load(tmp_path / "p.toml") == Policy.load(str(tmp_path / "p.json")) == policy


@pytest.mark.parametrize("name", ["example", "reference", "written"])
def test_a_released_file_opens_whole(name):
    policy = Policy.load(RELEASED / f"{name}.toml")
    then = json.loads((RELEASED / f"{name}.json").read_text(encoding="utf-8"))
    then["defaults"] = Policy().to_dict()["defaults"] | then["defaults"]
    assert policy.to_dict() == then
    assert policy == Policy.load(RELEASED / f"{name}.json") == Policy.parse(policy.to_toml())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_as_editors_save_them(refund_policy, encoding, line_end):
    for text in (refund_policy.to_toml(), json.dumps(refund_policy.to_dict(), indent=1)):
        assert Policy.parse(text.replace("\n", line_end).encode(encoding)) == refund_policy


def test_a_tenant_overrides_only_what_it_names(refund_policy):
    wholesale = refund_policy.for_tenant("wholesale").actions[0]
    assert (wholesale.failure_cost, wholesale.parameters) == (
        60,
        refund_policy.actions[0].parameters,
    )
    policy = Policy(failure_cost=20, tenants={"eu": {"ask_friction": 6, "mode": "auto"}})
    eu = policy.for_tenant("eu")
    assert (eu.failure_cost, eu.ask_friction, eu.mode) == (20, 6, "auto")
    assert policy.for_tenant("elsewhere") is policy


def test_the_gates_mode_overrides_every_tenants():
    policy = Policy(tenants={"eu": {"mode": "auto"}})
    assert Gate(policy=policy).check("Summarize that.", tenant="eu").mode == "auto"
    assert (
        Gate(policy=policy, mode="observe").check("Summarize that.", tenant="eu").mode == "observe"
    )


def test_a_tenant_switches_a_rule_off_before_the_hard_rules():
    (gap,) = [f for f in Gate().check("Summarize that.").analysis.findings if f.question]
    gate = Gate(policy=Policy(tenants={"eu": {"disabled_rules": [gap.rule.id]}}))
    assert gate.check("Summarize that.", tenant="eu").analysis.may_proceed
    assert gate.check("Summarize that.", tenant="us").action == "ask"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "a policy must be a table"),
        ({"version": 2, "novel": 1}, "this policy is version 2"),
        ({"version": "1"}, "version must be 1"),
        ({"default": {}}, "default is not a known key; did you mean defaults?"),
        ({"failure_cost": 3}, "failure_cost belongs under defaults"),
        ({"defaults": {"failur_cost": 3}}, "defaults.failur_cost is not a known key; did you mean"),
        ({"defaults": {"failure_cost": "12"}}, "defaults.failure_cost must be a number"),
        ({"defaults": {"failure_cost": True}}, "defaults.failure_cost must be a number"),
        ({"defaults": {"ask_friction": -1}}, "defaults.ask_friction must be a number"),
        ({"defaults": {"ask_friction": float("nan")}}, "defaults.ask_friction must be a number"),
        ({"defaults": {"length_friction": float("inf")}}, "defaults.length_friction must be"),
        ({"defaults": {"ambiguity_floor": 55}}, "ambiguity_floor must be a number from 0 to 1,"),
        ({"defaults": {"mode": "ask"}}, "defaults.mode must be one of observe, suggest, auto"),
        ({"defaults": {"learn": "yes"}}, "defaults.learn must be true or false"),
        ({"defaults": {"disabled_rules": "a.b"}}, "defaults.disabled_rules must be a list"),
        ({"defaults": {"disabled_rules": ["a.b"]}}, "disabled_rules: no rule has the id 'a.b'"),
        ({"tenants": {"eu": 1}}, "tenants.eu must be a table"),
        ({"tenants": {"eu": {"tenants": {}}}}, "tenants.eu.tenants is not a known key"),
        ({"tenants": {"eu": {"dimension_floor": 2}}}, "tenants.eu.dimension_floor must be"),
        ({"tenants": {"eu": {"actions": {"x": {}}}}}, "tenants.eu.actions.x.triggers is required"),
        ({"actions": {"refund": {"triggers": []}}}, "actions.refund.triggers must hold"),
        ({"actions": {"refund": {"triggers": [" "]}}}, "actions.refund.triggers[0] must be text"),
        ({"actions": {"a b": {"triggers": ["a"]}}}, "actions.a b.name must be one word"),
        (with_parameter(type="colour"), "actions.refund.parameters.order.type must be one of"),
        (with_parameter(pattern="("), "parameters.order.pattern is not a regular expression"),
        (with_parameter(pattern=r"\d*"), "parameters.order.pattern must not match empty text"),
        (with_parameter(pattern="a", type="date"), "order.pattern cannot stand beside a type"),
        (with_parameter(question={"fr": "?"}), "order.question's language must be one of en, ja"),
        (with_parameter(choises=[]), "order.choises is not a known key; did you mean choices?"),
    ],
)
def test_an_unknown_key_or_a_bad_value_is_refused_by_name(data, message):
    with pytest.raises(InputError) as refusal:
        Policy.from_dict(data)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot be read: No such file"),
        (b" \n", "the policy is empty"),
        (b"[defaults]\nmode = auto", "not valid TOML: Invalid value (at line 2"),
        (b'{"defaults": {},}', "not valid JSON"),
        (b'{"defaults": {}, "defaults": {}}', "the key 'defaults' stands twice"),
        (b'{"a":' * 100_000, "not valid JSON"),
        (b"\n# caf\xe9", "line 2 is not UTF-8"),
        (b"version = 2", "upgrade ambiguity-lab"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_name(tmp_path, content, message):
    path = tmp_path / "policy.toml"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError) as refusal:
        Policy.load(path)
    assert str(refusal.value).startswith(f"{path}: ")
    assert message in str(refusal.value)


def test_a_json_file_that_opens_on_a_comment_is_not_called_toml(tmp_path):
    (tmp_path / "policy.json").write_text("// ours\n{}")
    with pytest.raises(InputError, match="not valid JSON"):
        Policy.load(tmp_path / "policy.json")
