"""Options that `batch` and `evaluate` share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Option

from ..errors import InputError
from ..logs.rows import Format
from ..reading.rules import ProfileName

if TYPE_CHECKING:
    from ..gate.policy import Policy

FilesArgument = Annotated[
    list[Path],
    Argument(metavar="FILE", help="Files, zipped exports or folders; - reads standard input."),
]
FormatOption = Annotated[
    Format | None, Option("--format", help="How to read the files. Detected by default.")
]
ColumnOption = Annotated[
    str | None,
    Option(
        "--column",
        metavar="NAME",
        help="The column or JSON key of the instructions, by name or number. Detected by default.",
    ),
]
ConversationOption = Annotated[
    str | None,
    Option(
        "--conversation-column",
        metavar="NAME",
        help="The column that names each message's conversation, or none.",
    ),
]
SpeakerOption = Annotated[
    str | None,
    Option(
        "--speaker-column",
        metavar="NAME",
        help="The column that says who wrote each message, or none.",
    ),
]
TimeOption = Annotated[
    str | None,
    Option(
        "--time-column",
        metavar="NAME",
        help="The column by which to put messages in order, or none.",
    ),
]
RolesOption = Annotated[
    list[str] | None,
    Option(
        "--role",
        metavar="NAME=ROLE",
        help="A speaker's role: user, assistant, system or tool. The name * is everyone unknown.",
    ),
]
EncodingOption = Annotated[
    str | None,
    Option("--encoding", metavar="NAME", help="Such as utf-8 or shift-jis. Detected by default."),
]
PolicyOption = Annotated[
    Path | None,
    Option("--policy", metavar="FILE", help="The gate's policy, in TOML or JSON."),
]
ProfileOption = Annotated[
    ProfileName | None,
    Option("--profile", help="The kind of agent, whatever the policy or a row's domain says."),
]
TenantOption = Annotated[
    str | None, Option("--tenant", metavar="NAME", help="Whose settings in the policy to use.")
]


def mapping(roles: list[str] | None, **columns: str | None) -> dict[str, Any]:
    """The `columns` and `roles` of `Choices`."""
    given = {
        name.strip(): role.strip() for name, _, role in (r.rpartition("=") for r in roles or ())
    }
    if "" in given or not set(given.values()) <= {"user", "assistant", "system", "tool"}:
        raise BadParameter("write it as NAME=ROLE, such as Dana=assistant", param_hint="--role")
    return {"columns": {purpose: name for purpose, name in columns.items() if name}, "roles": given}


def load_policy(file: Path | None, tenant: str | None) -> "Policy":
    """Unlike the gate, this refuses a tenant that the policy does not name: here it is a typo."""
    from ..gate.policy import Policy

    if file is None:
        if tenant is not None:
            raise BadParameter("it needs --policy", param_hint="--tenant")
        return Policy()
    policy = Policy.load(file)
    if tenant is not None and tenant not in policy.tenants:
        named = ", ".join(policy.tenants) or "none"
        raise InputError(f"{file} has no tenant {tenant!r}. Its tenants: {named}.")
    return policy.for_tenant(tenant)
