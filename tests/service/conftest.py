from dataclasses import replace
from pathlib import Path

import pytest

from ambiguity_lab import Policy


@pytest.fixture(scope="session")
def policy_file():
    return Path(__file__).parents[2] / "examples/refund-policy.toml"


@pytest.fixture(scope="session")
def policy(policy_file):
    tenants = {"watched": {"mode": "observe"}, "audited": {"record": True, "keep_text": True}}
    return replace(Policy.load(policy_file), learn=True, tenants=tenants)
