"""The records in tools' results: the objects of their JSON, and the rows of a plain listing."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ...messages.plain import decoded
from ..lazy import lazy
from ..values import fold
from .arguments import Argument
from .marks import marks_of_leaf
from .passages import Conversation, Passage
from .vocabulary import LIMITS, WORDS, name_words, names_of_code, senses

_DEPTH_DESCRIBED = 3
_LONGEST_DETAIL = 30
_LONGEST_TEXT = 40
_SHORTEST_ENDING = 3
_ROW = re.compile(
    r"[\s\-*•|]*(?:\d{1,3}[.)] )?#?(?P<id>[\w.-]*\d[\w.-]*)[ :|,\t–-]+"
    r"(?P<name>[^|\t]*[^\W\d][^|\t]*?) *(?:[|\t](?P<rest>.*))?"
)


class Record:
    """`key` is the one that it stands under, and `group` is shared by the records beside it."""

    def __init__(self, fields: Mapping[str, Any], key: str, group: object, result: Passage) -> None:
        self.fields, self.key, self.group, self.result = fields, key, group, result

    @staticmethod
    def within(result: Passage) -> list["Record"]:
        if result.records is None:
            result.records = list(_read(result))
        records: list[Record] = result.records
        return records

    @lazy
    def leaves(self) -> list[tuple[tuple[str, ...], object]]:
        """Its values, and those of the objects close within it, each under its keys."""
        return list(_leaves(self.fields, ()))

    @lazy
    def marks(self) -> set[str]:
        return set().union(*(marks_of_leaf(*leaf) for leaf in self.leaves))

    @lazy
    def name(self) -> str:
        """What a person would call it."""
        for key, value in self.fields.items():
            if (
                isinstance(value, str)
                and name_words(key)[-1:]
                and name_words(key)[-1] in WORDS.naming_keys
            ):
                return value
        return ""

    @lazy
    def ending(self) -> str:
        """What a person would call a card: "Visa ending 4412"."""
        brand = self.fields.get("brand")
        digits = self.fields.get("last_four") or self.fields.get("last4")
        return f"{str(brand or 'card').capitalize()} ending {digits}" if digits else ""

    @lazy
    def senses(self) -> set[str]:
        texts = (str(value) for _, value in self.leaves if not isinstance(value, bool))
        return senses(
            fold(" ".join(text[: LIMITS["name_characters"]] for text in texts)).replace("_", " ")
        )

    @lazy
    def telling(self) -> set[str]:
        """What could tell it from another: its words, its places, and its days as "-05-21"."""
        texts = [fold(v) for _, v in self.leaves if isinstance(v, str) and len(v) < _LONGEST_TEXT]
        places = senses(" ".join(name for t in texts if len(t) == 3 for name in names_of_code(t)))
        words = {w for w in self.senses | places if not w.isdigit() or len(w) >= _SHORTEST_ENDING}
        days = (text[:10] for text in texts if text[:4].isdigit())
        return words | {day[-length:] for day in days for length in (3, 6) if day[-3:-2] == "-"}

    def key_of(self, argument: Argument) -> str | None:
        """The key under which it holds the argument's value; "" if it stands under that value."""
        wanted = argument.folded.removeprefix("#")
        return self._keys.get(wanted, "" if self.key.lower() == wanted else None)

    @lazy
    def _keys(self) -> dict[str, str]:
        """Each of its plain values, with the first key that holds it."""
        plain = [(k, v) for k, v in self.fields.items() if isinstance(v, str | int)]
        return {str(value).lower().removeprefix("#"): key for key, value in reversed(plain)}

    def identity(self, key: str) -> str:
        return str(self.fields.get(key, "")) if key else self.key

    def is_identified_by(self, key: str) -> bool:
        """Whether `key` is its own id, and not one of those that point at other records."""
        ids = (
            k for k in self.fields if WORDS.kinds.get("".join(name_words(k)[-1:])) == "identifier"
        )
        return key in ("", "id") or ("id" not in self.fields and key == next(ids, key))


def records_of(talk: Conversation, argument: Argument, *, first: bool = False) -> Iterator[Record]:
    """The records that the argument identifies, from the latest back or from the `first` on."""
    wanted = argument.folded.removeprefix("#")
    for result in talk.results if first else reversed(talk.results):
        for record in Record.within(result) if wanted in result.folded else ():
            if (key := record.key_of(argument)) is not None and (
                record.is_identified_by(key) or (record.name and key in argument.field.name)
            ):
                yield record


def record_of(talk: Conversation, argument: Argument, *, first: bool = False) -> Record | None:
    """The `first` such record, or else the latest that is more than an entry in a list of ids."""
    listed = None
    for record in records_of(talk, argument, first=first):
        if first or record.fields.keys() != {"name"}:
            return record
        listed = listed or record
    return listed


def peers_of(talk: Conversation, record: Record, key: str) -> list[Record]:
    """The records beside `record`, in order and itself included: in one list, or fetched alike."""
    if record.group is None:
        alike = (
            r for result in talk.results if key in result.text for r in Record.within(result)[:1]
        )
        peers = [r for r in alike if r.group is None and r.fields.keys() == record.fields.keys()]
    else:
        peers = [r for r in Record.within(record.result) if r.group is record.group]
    if record.fields.keys() == {"name"}:
        _fill_in(talk, peers)
    distinct = {peer.identity(key): peer for peer in peers if peer.identity(key)}
    return list((distinct | {record.identity(key): record}).values())


def ids_described(talk: Conversation, words: set[str]) -> set[str]:
    """The ids of the records that have any of these words."""
    records = (record for result in talk.results for record in Record.within(result))
    return {r.key or r.identity("id") for r in records if not words.isdisjoint(r.senses)} - {""}


def label_of(record: Record, identity: str, peers: list[Record]) -> str:
    """Its name, with what tells it from the others and its id where the name does not."""
    if record.name and sum(peer.name == record.name for peer in peers) == 1:
        return record.name
    if record.ending:
        return record.ending
    telling = [
        value
        for key, value in record.fields.items()
        if isinstance(value, str)
        and value not in identity
        and value != record.name
        and len(value) <= _LONGEST_DETAIL
        and any(peer.fields.get(key) != value for peer in peers)
        and WORDS.secret.keys().isdisjoint(name_words(key))
    ][:2]
    if record.name:
        return f"{record.name} ({', '.join(telling or [identity])})"
    return f"{identity} ({', '.join(telling)})" if telling else identity


def _fill_in(talk: Conversation, bare: list[Record]) -> None:
    """Give the entries of a list of ids the words of the records that were then fetched by them."""
    fetched = (r for result in talk.results for r in Record.within(result)[:1] if r.group is None)
    by_id = {str(next(iter(record.fields.values()), "")): record for record in fetched}
    for entry in bare:
        if full := by_id.get(entry.name):
            entry.leaves = full.leaves


def _read(result: Passage) -> Iterator[Record]:
    text = result.text.strip()
    data = decoded(text) if text[:1] in ("{", "[") else text
    if isinstance(data, str):
        rows = (_ROW.fullmatch(line[:300]) for line in text.split("\n")[: LIMITS["records"]])
        yield from (Record(row.groupdict(), "", result, result) for row in rows if row)
        return
    pending: list[tuple[object, str, object]] = [(data, "", None)]
    for count, (value, key, group) in enumerate(pending):
        if count > LIMITS["records"]:
            return
        if isinstance(value, dict):
            yield Record(value, key, group, result)
            is_table = all(isinstance(inner, dict) for inner in value.values())
            inner = ((v, k) for k, v in value.items() if isinstance(v, dict | list))
            pending += ((v, k if is_table else "", value if is_table else v) for v, k in inner)
        elif isinstance(value, list):
            named = ({"name": item} if isinstance(item, str) else item for item in value)
            pending += ((item, "", value) for item in named if isinstance(item, dict | list))


def _leaves(
    value: object, keys: tuple[str, ...], depth: int = 0
) -> Iterator[tuple[tuple[str, ...], object]]:
    if not isinstance(value, Mapping | list):
        yield from [(keys, value)] * (value is not None)
    elif depth <= _DEPTH_DESCRIBED:
        inner = value.items() if isinstance(value, Mapping) else ((None, item) for item in value)
        for key, item in inner:
            yield from _leaves(item, keys if key is None else (*keys, key), depth + 1)
