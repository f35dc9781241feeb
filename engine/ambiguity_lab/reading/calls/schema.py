"""Lay a call's arguments beside their JSON Schema: those given, those left out, and misfits."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import isfinite
from typing import Any, Literal, NamedTuple

from .vocabulary import LIMITS

Schema = Mapping[str, Any]
Scalar = str | int | float | bool | None

_UNSET = object()
_TYPES = ("object", "array", "string", "number", "integer", "boolean", "null")


class Field(NamedTuple):
    """A place in the arguments, with what the schema says of it."""

    #: As in `flights[0].date`.
    path: str
    #: The keys on the way to it: `("flights", "date")`.
    keys: tuple[str, ...]
    schema: Schema
    required: bool

    @property
    def name(self) -> str:
        return self.keys[-1]

    @property
    def description(self) -> str:
        described = self.schema.get("description")
        return described[: LIMITS["description_characters"]] if isinstance(described, str) else ""

    @property
    def members(self) -> list[Scalar]:
        """The values that the schema allows, if it lists them."""
        listed = self.schema.get("enum")
        members = listed if isinstance(listed, list) else []
        return [member for member in members if isinstance(member, str | int | float)]

    def defaults_to(self, value: Scalar) -> bool:
        return same(self.schema.get("default", self.schema.get("const", _UNSET)), value)


class Misfit(NamedTuple):
    """A `missing` value is one that a user could supply. Only the model can mend a `malformed`."""

    kind: Literal["missing", "malformed"]
    field: Field
    #: The key of its message in `data/calls/wording.json`.
    problem: str
    detail: str = ""


class TooLargeError(Exception):
    """The arguments pass a limit of size or depth."""


@dataclass
class Layout:
    """The arguments, flattened."""

    given: list[tuple[Field, Scalar]] = field(default_factory=list)
    omitted: list[Field] = field(default_factory=list)
    misfits: list[Misfit] = field(default_factory=list)
    #: How many items each list has.
    lengths: list[int] = field(default_factory=list)


def lay_out(arguments: Mapping[str, Any], schema: Schema) -> Layout:
    walk = _Walk(schema)
    walk.visit(Field("", (), schema, True), arguments, 0)
    return walk.layout


def same(one: object, other: object) -> bool:
    """Equal, or so once a framework has coerced them: 2 and "2", true and "True"."""
    if isinstance(one, str) or isinstance(other, str):
        return str(one).casefold() == str(other).casefold()
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def as_number(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, str | int | float) or "_" in str(value):
        return None
    try:
        return number if isfinite(number := float(value)) else None
    except (ValueError, OverflowError):
        return None


class _Walk:
    def __init__(self, root: Schema) -> None:
        self.layout = Layout()
        self._root = root
        self._values = self._characters = self._steps = 0

    def visit(self, place: Field, value: Any, depth: int) -> None:
        self._values += 1
        self._characters += len(place.path) + (len(value) if isinstance(value, str) else 0)
        if (
            depth > LIMITS["depth"]
            or self._values > LIMITS["values"]
            or self._characters > LIMITS["characters"]
            or (isinstance(value, int) and value.bit_length() > LIMITS["number_bits"])
        ):
            raise TooLargeError
        place = place._replace(schema=self._settle(place.schema, value))
        if value is None:
            self._leave_out(place)
        elif not _has_type(place.schema, value):
            self._misfit("malformed", place, "type", " or ".join(_types(place.schema)) or "JSON")
        elif isinstance(value, Mapping):
            self._visit_object(place, value, depth)
        elif isinstance(value, list | tuple):
            self._visit_list(place, value, depth)
        elif isinstance(value, str) and not value.strip():
            self._leave_out(place)
        else:
            self.layout.given.append((place, value))
            self._check_bounds(place, value)

    def _visit_object(self, place: Field, value: Mapping[Any, Any], depth: int) -> None:
        declared, others = _properties(place.schema), place.schema.get("additionalProperties")
        required = _required(place.schema)
        for key in dict.fromkeys([*value, *declared, *required]):
            path = f"{place.path}.{key}" if place.path else str(key)
            schema = _table(declared.get(key, others))
            inner = Field(path, (*place.keys, str(key)), schema, key in required)
            if key not in value:
                self._leave_out(inner._replace(schema=self._settle(schema, _UNSET)), absent=True)
            elif key not in declared and others is False:
                self._misfit("malformed", inner, "undeclared")
            else:
                self.visit(inner, value[key], depth + 1)

    def _visit_list(self, place: Field, items: Any, depth: int) -> None:
        self.layout.lengths.append(len(items))
        least, most = (as_number(place.schema.get(key)) for key in ("minItems", "maxItems"))
        if len(items) < (least or 0) or (most is not None and len(items) > most):
            self._misfit("missing", place, "range" if items else "absent")
        elif not items:
            self._leave_out(place)
        each = {"description": place.description, **_table(place.schema.get("items"))}
        fixed = _list(place.schema.get("prefixItems"))
        for index, item in enumerate(items):
            schema = _table(fixed[index]) if index < len(fixed) else each
            self.visit(Field(f"{place.path}[{index}]", place.keys, schema, True), item, depth + 1)

    def _leave_out(self, place: Field, *, absent: bool = False) -> None:
        """Strict schemas require every key, and mark the optional ones by allowing null."""
        nullable = "null" in _types(place.schema) or place.schema.get("nullable") is True
        optional = "default" in place.schema or (nullable and not absent)
        is_second_line = not absent and place.path.endswith(("address2", "address_2", "line2"))
        if place.required and not optional and not is_second_line:
            self._misfit("missing", place, "absent")
        else:
            self.layout.omitted.append(place)

    def _check_bounds(self, place: Field, value: Scalar) -> None:
        schema = place.schema
        if (members := place.members) and not any(same(member, value) for member in members):
            self._misfit("missing", place, "member", ", ".join(map(str, members)))
        elif "const" in schema and not same(schema["const"], value):
            self._misfit("malformed", place, "member", str(schema["const"]))
        elif _out_of_range(schema, value):
            self._misfit("missing", place, "range")

    def _misfit(
        self, kind: Literal["missing", "malformed"], place: Field, problem: str, detail: str = ""
    ) -> None:
        self.layout.misfits.append(Misfit(kind, place, problem, detail))

    def _settle(self, schema: Schema, value: object, depth: int = 0) -> Schema:
        """`schema` with its `$ref` and `allOf` merged in, and the alternative that fits `value`."""
        if schema.keys().isdisjoint(("$ref", "allOf", "anyOf", "oneOf")):
            return schema
        self._steps += 1
        if depth > LIMITS["depth"] or self._steps > LIMITS["schema_steps"]:
            return {}  # A schema that refers to itself for ever says nothing.
        parts = [self._follow(schema.get("$ref")), *map(_table, _list(schema.get("allOf")))]
        parts = [self._settle(part, value, depth + 1) for part in parts]
        choices = _list(schema.get("anyOf") or schema.get("oneOf"))
        if settled := [self._settle(_table(choice), value, depth + 1) for choice in choices]:
            parts.append(_choose(settled, value))
        merged: dict[str, Any] = {}
        for part in (*parts, schema):
            properties = {**_properties(merged), **_properties(part)}
            required = [*_required(merged), *_required(part)]
            merged |= {**part, "properties": properties, "required": required}
        return merged

    def _follow(self, reference: object) -> Schema:
        """The schema that a local `$ref` names. One that points elsewhere is never fetched."""
        if not isinstance(reference, str) or not reference.startswith("#"):
            return {}
        found = self._root
        for key in reference.split("/")[1:]:
            found = _table(found.get(key.replace("~1", "/").replace("~0", "~")))
        return found


def _choose(choices: list[Schema], value: object) -> Schema:
    """The alternative that `value` was written for. Constants among them make one enumeration."""
    if value is _UNSET or value is None or value == "":
        types = [name for choice in choices for name in _types(choice)]
        return {**max(choices, key=lambda choice: _types(choice) != ["null"]), "type": types}
    fitting = [choice for choice in choices if _has_type(choice, value)] or choices
    listed = [[c["const"]] if "const" in c else _list(c.get("enum")) for c in fitting]
    if all(listed):
        return {"enum": [member for members in listed for member in members]}
    return max(fitting, key=lambda choice: _fit(choice, value))


def _fit(schema: Schema, value: object) -> tuple[int, ...]:
    if not isinstance(value, Mapping):
        return (not _contradicts(schema, value), not _out_of_range(schema, value))
    declared = _properties(schema)
    clashes = sum(_contradicts(_table(declared.get(key)), item) for key, item in value.items())
    absent = sum(key not in value for key in _required(schema))
    return (-clashes, sum(key in declared for key in value), -absent)


def _contradicts(schema: Schema, value: object) -> bool:
    allowed = [schema["const"]] if "const" in schema else _list(schema.get("enum"))
    return bool(allowed) and value not in allowed


def _has_type(schema: Schema, value: object) -> bool:
    """Lenient among scalars wherever frameworks coerce."""
    if isinstance(value, Mapping):
        fits = {"object"}
    elif isinstance(value, list | tuple):
        fits = {"array"}
    elif not isinstance(value, str | int | float):
        return False
    elif (number := as_number(value)) is not None:
        fits = {"string", "number", "integer"} if number.is_integer() else {"string", "number"}
    elif isinstance(value, float):
        return False
    elif str(value).lower() in ("true", "false"):
        fits = {"string", "boolean"}
    else:
        fits = {"string"} if str(value).strip() else set(_TYPES)
    return not (types := _types(schema)) or not fits.isdisjoint(types)


def _out_of_range(schema: Schema, value: object) -> bool:
    def bound(key: str, otherwise: str) -> float:
        return float(otherwise) if (number := as_number(schema.get(key))) is None else number

    if isinstance(value, str) and ("minLength" in schema or "maxLength" in schema):
        return not bound("minLength", "0") <= len(value) <= bound("maxLength", "inf")
    return (number := as_number(value)) is not None and not (
        bound("minimum", "-inf") <= number <= bound("maximum", "inf")
        and bound("exclusiveMinimum", "-inf") < number < bound("exclusiveMaximum", "inf")
    )


def _types(schema: Schema) -> list[str]:
    stated = schema.get("type")
    return [name for name in (stated if isinstance(stated, list) else [stated]) if name in _TYPES]


def _properties(schema: Schema) -> Schema:
    return _table(schema.get("properties"))


def _required(schema: Schema) -> list[str]:
    return [key for key in _list(schema.get("required")) if isinstance(key, str)]


def _table(value: object) -> Schema:
    return value if isinstance(value, Mapping) else {}


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
