"""In a log of a message a row: who wrote each, and in which conversation. Doubt is an error."""

import re
from itertools import groupby
from typing import Any

from ..errors import InputError
from .fields import Fields, listed, mostly
from .rows import Layout
from .vocabulary import DATA, columns_for, is_known_column, plain, role_of, truth_of

_SIDES = {"user": "assistant", "assistant": "user"}
_NUMBER = re.compile(r"\S*\d\S*$")
_NUMBERING = re.compile(r"(.+ )?(id|no|number|ref|reference|key)")


class Speakers:
    def __init__(self, fields: Fields, given: dict[str, str], layout: Layout) -> None:
        self._fields, self._layout = fields, layout
        self._given = {plain(name): role for name, role in given.items()}  # "*" is "".
        keys, cells = fields.used, {name: [*map(str, v)] for name, v in fields.values.items()}
        self._cells, self._requester = cells, keys.get("requester", "")
        #: The columns in which the ticket's requester is among the speakers.
        self._requesting = [n for n in cells if {*cells[n]} & {*cells.get(self._requester, ())}]
        self._chosen = "role" in fields.chosen
        if "thread" not in keys | fields.chosen and "ticket" in keys:
            fields.settle("thread", keys["ticket"])
        self.column = fields.chosen["role"] if self._chosen else self._find(fields.used)
        fields.settle("role", self.column)

    def role(self, record: dict[str, Any], speaker: Any) -> str:
        """The role of a record's speaker, or "" if it is unknown. It is noted in the layout."""
        role = self._role(self.column, speaker, record) if self.column else "user"
        if speaker not in (None, "") and len(self._layout.roles) < 100:
            self._layout.roles.setdefault(str(speaker), role)
        return role

    def _role(self, column: str, speaker: Any, record: dict[str, Any]) -> str:
        if role := self._given.get(plain(str(speaker)) or "-") or role_of(speaker):
            return role
        side = role_of(re.sub(r"^(is )?(from |by )?", "", plain(column)))  # Such as "is_incoming".
        if side in _SIDES and speaker not in (None, "") and truth_of(speaker) is not None:
            return side if truth_of(speaker) else _SIDES[side]
        if column in self._requesting:
            return "user" if str(speaker) == str(record.get(self._requester)) else "assistant"
        return self._given.get("", "")

    def _find(self, keys: dict[str, str]) -> str:
        """The column with the most known speakers, or else one whose names take turns."""
        asked = plain(keys.get("instruction", "")) in DATA["asked"]  # Then users wrote every row.
        named = columns_for("speaker" if asked else "role", self._cells)
        others = [] if asked else [n for n in self._cells if n not in (*named, *keys.values())]
        said = {n: [r for r in self._fields.sample if n in r] for n in named + others}
        roles = {n: [self._role(n, r[n], r) for r in said[n] if r[n] != ""] for n in said}
        sided = [n for n in others if n.isdecimal() or {*roles[n]} >= {*_SIDES}]
        sided = [n for n in sided if mostly(bool, roles[n])]
        if known := [n for n in named if any(roles[n])] + sided:
            return max(known, key=lambda n: (mostly(bool, roles[n]), {*roles[n]} >= {*_SIDES}))
        # Such as "Type": customer, message. Or "Rolle": Kunde, Agent.
        hinted = [n for n in others if "user" in roles[n] or "agent" in map(plain, self._cells[n])]
        for name in [] if asked or "reply" in keys else hinted + named:
            pairs = [(str(r.get(keys.get("thread", ""))), str(r[name])) for r in said[name]]
            two_alternate = len({*pairs}) == 2 < len(list(groupby(pairs)))
            if (two_alternate or "thread" in keys) and len({*pairs}) > len(dict(pairs)):
                return name
        return ""

    def check(self) -> None:
        """Refuse a file that looks like a message a row, if a part of its mapping is unsure."""
        keys, column, cells = self._fields.used, self.column, self._cells
        said = [record for record in self._fields.sample if record.get(column) not in (None, "")]
        unknown = [str(record[column]) for record in said if not self.role(record, record[column])]
        users = {plain(name) for name, role in self._layout.roles.items() if role == "user"}
        staff = [plain(name) for name, role in self._layout.roles.items() if role == "assistant"]
        staffless = all("bot" in name and "user" in users for name in staff)
        if len(users) > 1 and staffless and not self._given:
            unknown = cells[column]  # In some help desks a "User" is one of the staff.
        if len(unknown) > len(said) / 5:
            advice = f"Give a role (--role NAME=user, or =assistant) to {listed(unknown)}"
            raise InputError(f'cannot tell who is the user in "{column}". {advice}.')
        tickets = [c for n in columns_for("ticket", [keys.get("thread", "")]) for c in cells[n]]
        if len({*tickets}) < len(tickets) and not (column or "reply" in keys or self._chosen):
            advice = f"Choose one, or none if users wrote all (--speaker-column): {listed(cells)}"
            raise InputError(f"cannot tell which column says who wrote each message. {advice}.")
        free = [n for n in cells if n == keys.get("id") or not is_known_column(n)]
        groups = [n for n in free if n not in self._fields.chosen.values() and _groups(n, cells[n])]
        asked = [record for record in said if self.role(record, record[column]) == "user"]
        people = {n: {str(r[n]) for r in asked if r.get(n)} for n in columns_for("person", cells)}
        groups += [n for n in people if n != column and len(people[n]) > 1]  # Several customers.
        if groups and column and "thread" not in keys | self._fields.chosen:
            advice = f"Choose one, or none for just one (--conversation-column): {listed(groups)}"
            raise InputError(f"cannot tell which column names the conversation. {advice}.")


def _groups(name: str, cells: list[str]) -> bool:
    """Whether a column seems to number conversations, and not their messages."""
    distinct, named = len({*cells}), _NUMBERING.fullmatch(plain(name))
    in_runs = distinct == len(list(groupby(cells))) <= len(cells) / 1.5
    if named and (distinct < len(cells) or (named[1] or "").strip() in DATA["cases"]):
        return distinct > 1
    return distinct > 1 and in_runs and mostly(_NUMBER.match, cells)
