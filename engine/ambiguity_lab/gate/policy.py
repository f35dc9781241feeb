"""When a question is worth asking: the numbers, the mode and the rules, for each tenant."""

import json
import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Literal, Self, get_args

from .. import checks
from ..errors import InputError
from ..reading.actions import Action
from ..reading.rules import ProfileName, Rules, RuleSet
from ..resolution.analysis import Analysis
from . import policy_file
from .call_policy import ToolTables, check_tools
from .defaults import NUMBERS
from .observed import only_observed
from .policy_form import VERSION, actions_to_dict, check_version, merge, read_actions, table, under

Mode = Literal["observe", "suggest", "auto"]
MODES: tuple[Mode, ...] = get_args(Mode)


@dataclass(frozen=True, kw_only=True)
class Policy:
    """A gate's settings. `tenants` maps a name to the settings that differ for that tenant."""

    mode: Mode = "suggest"
    ambiguity_floor: float = NUMBERS["ambiguity_floor"]["default"]
    dimension_floor: float = NUMBERS["dimension_floor"]["default"]
    failure_cost: float = NUMBERS["failure_cost"]["default"]
    ask_friction: float = NUMBERS["ask_friction"]["default"]
    length_friction: float = NUMBERS["length_friction"]["default"]
    rules: RuleSet = "standard"
    profile: ProfileName = "chat"
    disabled_rules: Collection[str] = ()
    #: Rules that are recorded but stop nothing, by id or `*` pattern; and the exceptions to those.
    observed_rules: Collection[str] = ()
    enforced_rules: Collection[str] = ()
    #: Hold text in a language that the rules cannot read, rather than pass it unchecked.
    hold_unreadable: bool = False
    #: Remember a format that the user states, as their default.
    learn: bool = False
    #: Record every decision, in every mode.
    record: bool = False
    #: Keep the text of the instruction and the question in the record.
    keep_text: bool = False
    actions: Sequence[Action] = ()
    #: By a tool's name or a `*` pattern: its `stakes`, `confirm`, and its arguments' `sources`.
    tools: ToolTables = field(default_factory=dict, hash=False)
    tenants: Mapping[str, Mapping[str, Any]] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        checks.one_of("mode", self.mode, MODES)
        checks.one_of("rules", self.rules, get_args(RuleSet))
        checks.one_of("profile", self.profile, get_args(ProfileName))
        for key, number in NUMBERS.items():
            checks.number(key, getattr(self, key), number.get("most", checks.LARGEST))
        for key in ("hold_unreadable", "learn", "record", "keep_text"):
            checks.flag(key, getattr(self, key))
        for key in ("disabled_rules", "observed_rules", "enforced_rules"):
            object.__setattr__(self, key, checks.texts(key, getattr(self, key)))
        object.__setattr__(self, "actions", Rules(actions=self.actions).actions)
        if len({action.name for action in self.actions}) < len(self.actions):
            raise InputError("actions must each have a name of their own")
        check_tools(self.tools)
        object.__setattr__(self, "tools", policy_file.plain(self.tools))
        # Building both now refuses a bad rule id or tenant here, and not at some later check.
        self._enforced, self._by_tenant  # noqa: B018
        object.__setattr__(self, "tenants", policy_file.plain(self.tenants))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a policy file, in TOML or JSON."""
        if not isinstance(path, str | os.PathLike):
            raise checks.refuse("path", "the name of a file", path)
        with under(f"{os.fspath(path)}: "):
            return cls.from_dict(policy_file.load(path))

    @classmethod
    def parse(cls, content: str | bytes) -> Self:
        """Read the content of a policy file, in TOML or JSON."""
        return cls.from_dict(policy_file.parse(content))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Read a policy in the form of its file. An unknown key or bad value is refused by name."""
        check_version(data)
        if misplaced := [key for key in SETTINGS if key in data]:
            raise InputError(f"{misplaced[0]} belongs under defaults, or under a tenant")
        table("", data, ("version", "defaults", "actions", "tools", "tenants"))
        settings = table("defaults", data.get("defaults", {}), SETTINGS)
        actions = read_actions(data.get("actions", {}))
        with under("defaults."):
            cls(**settings, actions=actions)
        tools, tenants = data.get("tools", {}), data.get("tenants", {})
        return cls(**settings, actions=actions, tools=tools, tenants=tenants)

    def to_dict(self) -> dict[str, Any]:
        """The policy in the form of its file, as plain JSON values."""
        data = {"version": VERSION, "defaults": self._settings()}
        sections = {
            "actions": actions_to_dict(self.actions),
            "tools": self.tools,
            "tenants": self.tenants,
        }
        plain: dict[str, Any] = policy_file.plain(data | {k: v for k, v in sections.items() if v})
        return plain

    def to_toml(self) -> str:
        """The text of a policy file."""
        return policy_file.to_toml(self.to_dict())

    def for_tenant(self, tenant: str | None) -> "Policy":
        """The settings in force for `tenant`: the defaults, if the policy does not name it."""
        return self._by_tenant.get(tenant, self) if tenant else self

    def failure_cost_of(self, analysis: Analysis) -> float:
        """The cost of the dearest host action that `analysis` found, or else the policy's own."""
        if not (costs := self._action_costs):
            return self.failure_cost
        fired = [costs[f.rule.id] for f in analysis.findings if f.rule.id in costs]
        return max(fired, default=self.failure_cost)

    @cached_property
    def rule_set(self) -> Rules:
        """The rules that this policy reads with, fit for `analyze(rules=...)`."""
        with under("disabled_rules: "):
            return Rules(
                base=self.rules,
                actions=self.actions,
                disabled=self.disabled_rules,
                profile=self.profile,
            )

    @cached_property
    def fingerprint(self) -> str:
        """The policy's version in the record: a digest of its settings, less its other tenants."""
        from hashlib import sha256

        own = {key: value for key, value in self.to_dict().items() if key != "tenants"}
        own["defaults"] |= {key: float(getattr(self, key)) for key in NUMBERS}
        return sha256(json.dumps(own).encode()).hexdigest()[:12]

    @cached_property
    def _enforced(self) -> Rules:
        """`rule_set` less the rules that are only observed; the very same value if none is."""
        rules = self.rule_set
        observed = only_observed(self.observed_rules, self.enforced_rules, rules)
        return replace(rules, disabled={*rules.disabled, *observed}) if observed else rules

    @cached_property
    def _action_costs(self) -> dict[str, float]:
        return {
            action.rule_id: self.failure_cost
            if action.failure_cost is None
            else action.failure_cost
            for action in self.actions
        }

    @cached_property
    def _by_tenant(self) -> dict[str, "Policy"]:
        policies = {}
        for name, given in table("tenants", self.tenants).items():
            checks.text("a tenant's name", name)
            own = table(f"tenants.{name}", given, (*SETTINGS, "actions", "tools"))
            with under(f"tenants.{name}."):
                actions = merge(actions_to_dict(self.actions), own.pop("actions", {}))
                own["tools"] = merge(self.tools, own.get("tools", {}))
                policies[name] = Policy(**self._settings() | own, actions=read_actions(actions))
        return policies

    def _settings(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in SETTINGS}


#: The keys of `defaults`, and of each tenant.
SETTINGS = tuple(f.name for f in fields(Policy) if f.name not in ("actions", "tools", "tenants"))
