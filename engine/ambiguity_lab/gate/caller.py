"""Whose check it is, and where their state is kept."""

import os
from hashlib import sha256
from typing import NamedTuple

from .. import checks
from ..errors import InputError
from .stores.store import Key

_NAME_CHARACTERS = 1000
_ID_BYTES = 16


class Caller(NamedTuple):
    session: str | None
    tenant: str | None
    user: str | None
    request_id: str | None

    @property
    def session_key(self) -> Key | None:
        return (self.tenant or "", f"session:{self.session}") if self.session else None

    @property
    def owner_key(self) -> Key | None:
        """Where the preferences are: with the user, or else with the session."""
        return (self.tenant or "", f"user:{self.user}") if self.user else self.session_key

    def keys(self) -> list[Key]:
        if keys := [key for key in dict.fromkeys((self.session_key, self.owner_key)) if key]:
            return keys
        raise InputError("name a session or a user")

    def check_id(self, *content: object) -> str | None:
        """An id that a retry shares. A `request_id` reused for other content gives another."""
        if not self.request_id:
            return None
        return sha256(ascii((*self, *content)).encode()).digest()[:_ID_BYTES].hex()


def identify(
    session: str | None, tenant: str | None, user: str | None, request_id: str | None = None
) -> Caller:
    check_names(session, tenant, user, request_id)
    return Caller(session, tenant, user, request_id)


def check_names(*names: object) -> None:
    """Check a session, a tenant, a user and a request id, in that order."""
    for what, name in zip(Caller._fields, names, strict=False):
        if name is not None and not (
            isinstance(name, str) and 0 < len(name) <= _NAME_CHARACTERS and name.isprintable()
        ):
            expected = f"printable text of 1 to {_NAME_CHARACTERS:,} characters"
            raise checks.refuse(what, expected, name)


def new_id() -> str:
    return os.urandom(_ID_BYTES).hex()
