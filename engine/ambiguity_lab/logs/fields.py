"""Which column, or which JSON key, holds what."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from ..errors import InputError
from ..messages.plain import inside
from .cells import holds_json
from .rows import Layout
from .threads import moment
from .vocabulary import COLUMNS, columns_for, label_of, plain, role_of

_BLANK = (None, "")
_DATE_AND_HOUR = re.compile(r".{6,30}\d:\d\d.{0,24}")
_TAG = re.compile(r"[A-Za-z_-]{1,20}( [A-Za-z]{1,20})?")


class Fields:
    """Finds the fields of records, by their names and by the values in a sample of them."""

    def __init__(self, sample: list[dict[str, Any]], layout: Layout, chosen: dict[str, str]):
        self.sample, self._layout = sample, layout
        self.values = {n: [r[n] for r in sample if r.get(n) not in _BLANK] for n in layout.columns}
        #: The columns that the user chose, or that were found by their values for want of a name.
        self.chosen = {purpose: self._choose(name) for purpose, name in chosen.items()}
        self._keys = lru_cache(maxsize=256)(self._purposes)

    @property
    def used(self) -> dict[str, str]:
        """The column that serves each purpose."""
        return self._keys(self._layout.columns)

    def of(self, record: dict[str, Any]) -> dict[str, Any]:
        """A record's values by purpose."""
        keys = self._keys(tuple(record)).items()
        return {p: record[k] if k in record else inside(record, *k.split(".")) for p, k in keys}

    def settle(self, purpose: str, key: str) -> None:
        self.chosen[purpose] = key
        self._keys.cache_clear()

    def guess_instructions(self) -> None:
        """Settle on the one column that holds sentences."""
        if self._layout.among and self._layout.format == "json" and len(self.sample) == 1:
            raise InputError("it is no log")  # Such as settings, with a sentence among them.
        if not any(_is_text(value) for values in self.values.values() for value in values):
            advice = 'Save a record for each row, such as {"instruction": "..."}'
            raise InputError(f"no column holds text. {advice}, or name a nested key (--column).")
        test = _is_text if len(self.values) == 1 else _is_sentence
        found = [name for name, values in self.values.items() if mostly(test, values)]
        if len(found) != 1:
            advice = f"Choose one (--column): {listed(found or self.values)}."
            raise InputError(f"cannot tell which column holds the instructions. {advice}")
        self.settle("instruction", found[0])

    def find_time(self) -> None:
        """Settle on a column that orders a conversation, as a ticket's own date does not."""
        thread = self.used.get("thread", "")

        def steps(key: str) -> int:
            pairs = {(str(r.get(thread)), str(r[key])) for r in self.sample if r.get(key)}
            return len(pairs) - len(dict(pairs))

        named = [key for key in columns_for("time", self.values) if self._fits("time", key)]
        dated = [key for key, values in self.values.items() if mostly(_is_dated, values)]
        counted = columns_for("order", self.values) if thread else []
        most = len(self.sample) - len({str(record.get(thread)) for record in self.sample})
        others = [key for key in dated + counted if steps(key) > most * 0.6]
        if "time" not in self.chosen and (found := [*filter(steps, named), *others]):
            self.settle("time", found[0])

    def _choose(self, column: str) -> str:
        names = list(self.values)
        if same := [n for n in (column, *names) if n in names and plain(n) == plain(column)]:
            return same[0]
        if column.isdecimal() and 0 < int(column[:9]) <= len(names):
            return names[int(column) - 1]
        if not names or any(inside(record, *column.split(".")) for record in self.sample):
            return column
        if column.lower() == "none":
            return ""
        raise InputError(f"there is no column {column!r:.60}. The columns are {listed(names)}.")

    def _purposes(self, keys: tuple[str, ...]) -> dict[str, str]:
        free = [key for key in keys if key not in self.chosen.values()]
        named = {p: [k for k in columns_for(p, free) if self._fits(p, k)] for p in COLUMNS}
        # A column of instructions may start empty. Labels show by their values, without a name.
        values = {key: self.values.get(key, []) for key in free}
        named["instruction"] += [key for key in columns_for("instruction", free) if not values[key]]
        named["label"] += [key for key in free if key.isdecimal() and mostly(label_of, values[key])]
        found = {purpose: fitting[0] for purpose, fitting in named.items() if fitting} | self.chosen
        sure = "instruction" in self.chosen or plain(found.get("instruction", "")) == "instruction"
        if sure and (messages := found.pop("messages", "")):
            found.setdefault("context", messages)
        return {purpose: key for purpose, key in found.items() if key}

    def _fits(self, purpose: str, key: str) -> bool:
        """A name can mislead: "label" may hold topics, "sender" addresses, "context" a channel."""
        values = self.values.get(key)
        if not values:
            return values is None or purpose not in ("instruction", "time")
        nested = any(isinstance(value, list | dict) or holds_json(value) for value in values)
        if purpose == "context" and any(columns_for(p, self.values) for p in ("ticket", "speaker")):
            return nested
        tests: dict[str, Callable[[Any], object]] = {
            "label": label_of,
            "role": role_of,
            "messages": lambda v: isinstance(v, list) or holds_json(v),
            "call": lambda v: str(v).startswith("{"),
            "thread": lambda _: not nested,
            "ticket": lambda v: not nested and not _is_sentence(v),
            "context": lambda v: nested or not _TAG.fullmatch(str(v)),
            "time": _is_time,
            "instruction": lambda v: isinstance(v, list | str) and not str(v).isdecimal(),
        }
        return purpose not in tests or any(map(tests[purpose], values))


def _is_time(value: object) -> bool:
    return moment(value) is not None or moment(value, day_first=False) is not None


def _is_dated(value: object) -> bool:
    return bool(_DATE_AND_HOUR.fullmatch(str(value))) and _is_time(value)


def _is_text(value: object) -> bool:
    return isinstance(value, str) and not holds_json(value) and not label_of(value)


def _is_sentence(value: Any, least: int = 2) -> bool:
    words = sum(word[0].isalpha() for word in value.split()) if _is_text(value) else -1
    return words >= least or (words >= 0 and len(value) > 4 and not value.isascii())


def mostly(test: Callable[[Any], object], values: list[Any]) -> bool:
    return sum(bool(test(value)) for value in values) > len(values) / 2


def listed(names: Iterable[str]) -> str:
    return ", ".join(f'"{name[:40]}"' for name in [*dict.fromkeys(names)][:20])
