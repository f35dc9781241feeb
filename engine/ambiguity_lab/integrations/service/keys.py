"""API keys, and the tenant of each. No message here ever quotes a key."""

import os
import re
from collections.abc import Iterator, Mapping
from hashlib import sha256

from ...errors import InputError
from ...gate import policy_file
from ...gate.caller import check_names
from ...gate.policy_form import under

VERSION = 1

_SHORTEST = 16
_HASHED = "sha256:"
_FORM = 'write each tenant under [tenants], as in: eu = ["its-key", "another-key"]'


class Keys:
    """Only digests are kept and compared, so the time of a look-up tells nothing about a key."""

    def __init__(self, data: object) -> None:
        self._tenants: dict[bytes, str] = {}
        for tenant, where, key in _entries(data):
            if self._tenants.setdefault(_digest(key, where), tenant) != tenant:
                raise InputError(f"{where} is also another tenant's key")
        if not self._tenants:
            raise InputError(f"there are no keys; {_FORM}")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Keys":
        """Read a keys file, in TOML or JSON."""
        with under(f"{os.fspath(path)}: "):
            try:
                data = policy_file.load(path, "key list")
            except InputError as error:  # A parser quotes names, and one may be a misplaced key.
                raise InputError(re.sub(r"""['"][!-~]{16,}""", "…", str(error))) from None
            return cls(data)

    @property
    def tenants(self) -> set[str]:
        return set(self._tenants.values())

    def tenant_of(self, key: bytes) -> str | None:
        return self._tenants.get(sha256(key).digest())


def _entries(data: object) -> Iterator[tuple[str, str, object]]:
    """Each key with its tenant, and its place by number: a name may be a key in the wrong place."""
    if not isinstance(data, Mapping) or not isinstance(data.get("tenants"), Mapping):
        raise InputError(f"there is no table of tenants; {_FORM}")
    if type(version := data.get("version", VERSION)) is not int or version < 1:
        raise InputError(f"version must be {VERSION}, with no quotes or decimal point")
    if version > VERSION:
        raise InputError(f"this file is version {version}; upgrade ambiguity-lab")
    if data.keys() - {"version", "tenants"}:
        raise InputError(f"only version and tenants may stand at the top; {_FORM}")
    for number, (tenant, keys) in enumerate(data["tenants"].items(), start=1):
        try:
            check_names(None, tenant or None)
        except InputError:
            raise InputError(f"the name of tenant {number} is not printable text") from None
        if tenant != tenant.strip():
            raise InputError(f"the name of tenant {number} starts or ends with a space")
        if not isinstance(keys, str | list):
            raise InputError(f"tenant {number} must have a key or a list of keys; {_FORM}")
        for place, key in enumerate([keys] if isinstance(keys, str) else keys, start=1):
            yield tenant, f"key {place} of tenant {number}", key


def _digest(key: object, where: str) -> bytes:
    if isinstance(key, str):
        key = key.strip().removesuffix("  -")  # As sha256sum ends its line.
    if not isinstance(key, str) or not re.fullmatch("[!-~]*", key):
        raise InputError(f"{where} must be ASCII text without spaces")
    if key.lower().startswith(_HASHED):
        if not re.fullmatch("[0-9a-fA-F]{64}", digest := key[len(_HASHED) :]):
            raise InputError(f"{where} must have 64 hexadecimal digits after {_HASHED}")
        if bytes.fromhex(digest) == sha256().digest():
            raise InputError(f"{where} is the digest of an empty key")
        return bytes.fromhex(digest)
    if len(key) < _SHORTEST:
        raise InputError(
            f"{where} has fewer than {_SHORTEST} characters; make one with: openssl rand -hex 24"
        )
    return sha256(key.encode()).digest()
