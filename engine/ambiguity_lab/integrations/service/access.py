"""Who is calling, and which tenant they may reach."""

from collections.abc import Mapping
from functools import lru_cache
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from .keys import Keys
from .refusal import Refusal


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def authenticate(headers: Mapping[bytes, bytes], keys: Keys | None) -> str | None:
    """The tenant of the request's key. Without keys it is None, and any tenant may be named."""
    if keys is None:
        # A web page can reach loopback too: by a form, or by a name that it points there.
        if b"origin" in headers or not _names_loopback(headers.get(b"host", b"localhost")):
            raise Refusal(
                "forbidden",
                "without --keys, the service answers only programs that call it as localhost",
            )
        return None
    scheme, _, key = headers.get(b"authorization", b"").partition(b" ")
    if scheme.lower() != b"bearer":
        raise Refusal("unauthorized", "send a key in the header Authorization: Bearer KEY")
    if (tenant := keys.tenant_of(key.strip())) is None:
        raise Refusal("unauthorized", "the key is unknown")
    return tenant


def confine(fields: dict[str, Any], tenant: str | None) -> None:
    """Put the key's tenant into a request's fields, which may not name another."""
    if tenant is None:
        return
    if fields.get("tenant", tenant) != tenant or fields.get("all_tenants"):
        raise Refusal("forbidden", "a key reaches only its own tenant; leave the tenant out")
    fields["tenant"] = tenant or None


@lru_cache(maxsize=16)
def _names_loopback(host: bytes) -> bool:
    try:
        return is_loopback(urlsplit(b"//" + host).hostname.decode())  # type: ignore[union-attr]
    except (ValueError, AttributeError):
        return False
