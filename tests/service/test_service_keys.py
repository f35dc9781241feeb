"""Keys, tenants, and the command's options."""

import json
import socket
from dataclasses import replace
from hashlib import sha256

import pytest

from ambiguity_lab import Gate, InputError, Policy, SQLiteStore
from ambiguity_lab.cli import main
from ambiguity_lab.integrations.service.keys import Keys
from ambiguity_lab.integrations.service.routes import ROUTES
from serving import Replica, send, serving

EU, OLD, US = "zebra-key-of-europe", "zebra-key-that-is-old", "zebra-key-of-america"
TENANTS = {"eu": [EU, OLD], "us": f"sha256:{sha256(US.encode()).hexdigest()}  -"}
TOML = "version = 1\n[tenants]\n" + "".join(f"{t} = {json.dumps(k)}\n" for t, k in TENANTS.items())


@pytest.fixture(scope="module")
def url(policy):
    gate = Gate(policy=replace(policy, record=True), scorer="heuristic")
    with serving(gate, Keys({"tenants": TENANTS})) as url:
        yield url


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.path)
def test_every_route_needs_a_key_and_keeps_to_its_tenant(url, route):
    def status(key, **fields):
        if route.method == "POST":
            needed = {"text": "Hi", "call": {"name": "look", "arguments": {}}}
            fields |= {name: value for name, value in needed.items() if name == route.required}
            return send(url, route.path, fields, key)[0]
        return send(url, f"{route.path}?{'&'.join(map('='.join, fields.items()))}", key=key)[0]

    assert [status(key) for key in (None, EU[:-1], TENANTS["us"])] == [401] * 3
    assert [status(EU, tenant=tenant) for tenant in ("us", "", "EU")] == [403] * 3
    assert status(EU, all_tenants="true") in (403, 422)
    assert status(EU, tenant="eu", **{"user": "x"} if "user" in route.fields else {}) == 200


def test_the_same_names_are_each_tenants_own(url):
    def check(key, text):
        return send(url, "/v1/check", {"text": text, "session": "s", "user": "u"}, key)[1]

    check(EU, "Explain tides as a table.")
    check(EU, "Refund order 4471")
    assert check(US, "$20")["intent_spec"]["parameters"] == {}
    assert send(url, "/v1/preferences?user=u", key=US)[1] == {}
    send(url, "/v1/forget", {"session": "s", "user": "u"}, US)
    assert send(url, "/v1/preferences?user=u", key=EU)[1] == {"output_format": "table"}
    assert check(OLD, "$20")["intent_spec"]["parameters"] == {"order": "4471", "amount": "$20"}
    assert [row["tenant"] for row in send(url, "/v1/observations", key=US)[1]] == ["us"]


def test_probes_need_no_key(url):
    assert {send(url, path)[0] for path in ("/health", "/live", "/metrics", "/openapi.json")} == {
        200
    }


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("keys.toml", TOML.encode()),
        ("keys.txt", TOML.replace("\n", "\r\n").replace(EU, f" {EU} ").encode("utf-8-sig")),
        ("keys.json", json.dumps({"tenants": TENANTS}).encode("utf-16")),
    ],
)
def test_a_keys_file_as_editors_save_it(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    keys = Keys.load(tmp_path / name)
    assert [keys.tenant_of(key.encode()) for key in (EU, OLD, US, "")] == ["eu", "eu", "us", None]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("[tenants]\neu = []", "there are no keys"),
        (f'{EU} = "eu"', "no table of tenants"),
        (f'[tenants]\n{EU} = "eu"', "key 1 of tenant 1 has fewer than 16"),
        (f"[tenants]\neu = {EU}", "not valid TOML.*line 2"),
        (f'{{"tenants": {{"{EU}": "a", "{EU}": "b"}}}}', "stands twice"),
        (f"[tenants.{EU}]\n[tenants.{EU}]", "not valid TOML.*line 2"),
        (f'[tenants]\neu = "{EU}"\nus = ["{US}", "{EU}"]', "key 2 of tenant 2 is also another"),
        (f'[tenants]\neu = "{EU}, {OLD}"', "without spaces"),
        (f'[tenants]\neu = "sha256:{EU}"', "64 hexadecimal digits"),
        (f'[tenants]\neu = "sha256:{sha256().hexdigest()}"', "an empty key"),
        (f'[tenants.eu]\nkey = "{EU}"', "a key or a list of keys"),
        (f'us = "{US}"\n[tenants]\neu = "{EU}"', "only version and tenants"),
        (f'version = 2\n[tenants]\neu = "{EU}"', "version 2; upgrade"),
    ],
)
def test_a_bad_keys_file_is_refused_without_quoting_a_key(tmp_path, content, cause):
    (path := tmp_path / "keys.toml").write_text(content)
    with pytest.raises(InputError, match=f"keys.toml: .*{cause}") as refused:
        Keys.load(path)
    assert "zebra" not in str(refused.value).removeprefix(str(path))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--host", "0.0.0.0"], "not loopback, so it needs --keys"),
        (["--host", "::"], "not loopback"),
        (["--host", ""], "not loopback"),
        (["--keys", "absent.toml"], "absent.toml: cannot be read"),
        (["--store", "postgres://me:zebra@db"], "a Redis URL must start with"),
        (["--store", "redis:6379"], "a Redis URL must start with"),
        (["--store", "absent/gate.db"], "No such file"),
    ],
)
def test_the_command_refuses_to_start(tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("ambiguity_lab.integrations.service.server.serve", pytest.fail)
    with pytest.raises(SystemExit, match=cause):
        main(["api", "--port", "0", *options])
    assert list(tmp_path.iterdir()) == []


def test_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit, match="in use"):
        main(["api", "--port", str(taken.getsockname()[1])])


def test_with_no_options_it_keeps_its_state_in_sqlite(tmp_path):
    with Replica(tmp_path) as replica:
        asked = send(replica.url, "/v1/check", {"text": "Send that to zebra", "session": "zebra"})[
            1
        ]
        printed = replica.stop()
    assert printed == f"Serving on {replica.url}, with state in {tmp_path / 'ambiguity-lab.db'}\n"
    gate = Gate(store=SQLiteStore(tmp_path / "ambiguity-lab.db"))
    assert asked["action"] == "ask"
    assert gate.check("Send that to zebra", session="zebra").reason == "already_asked"


@pytest.mark.parametrize(
    ("options", "profiles"),
    [([], ["chat", "support"]), (["--profile", "coding"], ["coding", "coding"])],
)
def test_the_profile_is_each_tenants_unless_the_command_sets_it(
    tmp_path, monkeypatch, capsys, options, profiles
):
    gates = []
    service = "ambiguity_lab.integrations.service"
    monkeypatch.setattr(f"{service}.app.create_app", lambda gate, *_: gates.append(gate))
    monkeypatch.setattr(f"{service}.server.serve", lambda *_: None)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "policy.toml").write_text(Policy(tenants={"EU": {"profile": "support"}}).to_toml())
    (tmp_path / "keys.toml").write_text(TOML)
    with pytest.raises(SystemExit, match="0"):
        main(["api", "--port", "0", "--policy", "policy.toml", "--keys", "keys.toml", *options])
    assert [gates[0]._policy.for_tenant(t).rule_set.profile for t in (None, "EU")] == profiles
    assert "the policy's tenant 'EU' has no key" in capsys.readouterr().err
