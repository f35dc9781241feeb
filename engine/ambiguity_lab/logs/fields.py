"""Which column, or which JSON key, holds what."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..errors import InputError
from .vocabulary import columns_for, label_of, plain, role_of


class Fields(NamedTuple):
    """The key that serves each purpose in a record, or "" if none does."""

    instruction: str
    messages: str
    context: str
    attachments: str
    label: str
    group: str
    profile: str
    id: str
    thread: str
    role: str
    reply: str


class FieldFinder:
    """Finds the fields of records, by their names and by the values in a sample of them."""

    def __init__(self, sample: Sequence[dict[str, Any]], names: Sequence[str], column: str | None):
        self._values = {n: [r[n] for r in sample if r.get(n) not in (None, "")] for n in names}
        #: The column that the user chose, or that was found by its text for want of a name.
        self.column = self._choose(column, sample) if column else None
        self.of = lru_cache(maxsize=256)(self._fields)

    def guess_column(self, named: bool) -> None:
        """Settle on the one column that holds sentences. Unless `named`, they go by number."""
        wordy = [name for name, values in self._values.items() if _holds_sentences(values)]
        alone = len(self._values) == 1 and _mostly(_is_text, *self._values.values())
        found = list(self._values) if alone else wordy
        if not any(_is_text(value) for values in self._values.values() for value in values):
            raise InputError(
                'no column holds text. Save a record for each row, such as {"instruction": "..."}, '
                "or name a nested key, as in --column event.text."
            )
        if len(found) != 1:
            how = "by name" if named else "by number"
            raise InputError(
                "cannot tell which column holds the instructions. "
                f"Choose one {how} (--column): {_listed(wordy or self._values)}."
            )
        self.column = found[0]
        self.of.cache_clear()

    def _choose(self, column: str, sample: Sequence[dict[str, Any]]) -> str:
        names = list(self._values)
        if column in names:
            return column
        if same := [name for name in names if plain(name) == plain(column)]:
            return same[0]
        if column.isdecimal() and 0 < int(column[:9]) <= len(names):
            return names[int(column) - 1]
        if not names or any(look_up(record, column) is not None for record in sample):
            return column
        raise InputError(f"there is no column {column!r:.60}. The columns are {_listed(names)}.")

    def _fields(self, keys: tuple[str, ...]) -> Fields:
        def first(purpose: str) -> str:
            named = [key for key in columns_for(purpose, keys) if key != self.column]
            return next((key for key in named if self._fits(purpose, key)), "")

        found = Fields(*map(first, Fields._fields))
        if not found.instruction:  # Its first rows may be empty.
            empty = [key for key in columns_for("instruction", keys) if not self._values.get(key)]
            found = found._replace(instruction=next(iter(empty), ""))
        if self.column or plain(found.instruction) == "instruction":
            # Beside what is surely the instruction, a list of messages is its context.
            column = self.column or found.instruction
            found = found._replace(
                instruction=column, messages="", context=found.context or found.messages
            )
        for purpose, read in (("label", label_of), ("role", role_of)):
            if not getattr(found, purpose):  # A column with no name is known by what it holds.
                numbered = [key for key in keys if key.isdecimal() and self._values.get(key)]
                key = next((k for k in numbered if _mostly(read, self._values[k])), "")
                found = found._replace(**{purpose: key})
        return found

    def _fits(self, purpose: str, key: str) -> bool:
        """A name can mislead: "label" may hold topics, and "sender" addresses."""
        values = self._values.get(key)
        if not values:
            return values is None or purpose != "instruction"
        if purpose == "label":
            return any(map(label_of, values))
        if purpose == "role":
            return any(map(role_of, values))
        if purpose == "messages":
            return any(isinstance(value, list) or holds_json(value) for value in values)
        if purpose == "thread":
            return not any(isinstance(value, list | dict) or holds_json(value) for value in values)
        if purpose == "instruction":
            return any(
                isinstance(v, list) or (isinstance(v, str) and not v.isdecimal()) for v in values
            )
        return True


def look_up(record: dict[str, Any], path: str) -> Any:
    """The value under a key, or under a path of keys such as "request.prompt"."""
    if path in record:
        return record[path]
    value: Any = record
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def holds_json(cell: object) -> bool:
    """Whether a cell holds a list of messages, written as JSON or as Python prints it."""
    return isinstance(cell, str) and "".join(cell[:40].split()).startswith(("[{", "[]"))


def _is_text(value: object) -> bool:
    return isinstance(value, str) and not holds_json(value) and not label_of(value)


def _holds_sentences(values: list[Any]) -> bool:
    def is_sentence(value: Any) -> bool:
        if not _is_text(value):
            return False
        words = sum(word[0].isalpha() for word in value.split())
        return words > 1 or (len(value) > 4 and not value.isascii())

    return _mostly(is_sentence, values)


def _mostly(test: Callable[[Any], object], values: list[Any]) -> bool:
    return sum(bool(test(value)) for value in values) > len(values) / 2


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f'"{name[:40]}"' for name in list(names)[:20])
