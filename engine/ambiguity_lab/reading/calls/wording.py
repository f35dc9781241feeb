"""Put problems into words: one question for the user, and feedback for the model."""

import json
import re
from collections.abc import Sequence

from ...escaping import safe
from ...messages import Tool
from ..lazy import lazy
from ..values import CURRENCY_SIGNS, fold
from .arguments import Argument
from .case import Case, Problem
from .records import records_of
from .schema import Field, Scalar
from .settings import GAPS
from .step import stakes_of_tool
from .templates import FEEDBACK, LEAD_INS, PROBLEMS, QUESTIONS
from .vocabulary import GENERIC, LIMITS, WORDS, name_words, senses_of, singular

_LONGEST_LABEL = 8
_LONGEST_READ_BACK = 60
_ASIDE = re.compile(
    r"[.,;:(\n]| (?:such as|e\.g|like|in (?:the )?format|formatted|which|that|if|as an?)\b"
)
_CHANGING = senses_of(("update", "move", "reschedule"))
_MISSING = ("absent", "placeholder", "member", "range")
_ABOUT_THE_STEP = ("declined", "unanswered", "corrected", *GAPS["unapproved"][1])


def label(field: Field) -> str:
    """An argument's name in plain words: "user ID"."""
    words = name_words(field.name) or [field.name]
    if len(field.keys) > 1 and not senses_of(words) - GENERIC:
        words = [*map(singular, name_words(field.keys[-2])), *words]
    return " ".join(WORDS.spelling.get(word, word) for word in words)


def described(field: Field) -> str:
    """What an argument is, from its description if that is a short phrase: "the order number"."""
    phrase = _ASIDE.split(field.description.strip())[0].strip()
    phrase = re.sub(r"^(?:the|an?) ", "", phrase, flags=re.IGNORECASE)
    first, *rest = phrase.split() or [""]
    is_noun = (
        first.isalpha()
        and first.lower() not in WORDS.no_label
        and not first.endswith(("ifies", "ates"))
    )
    if (
        not is_noun
        or len(rest) >= _LONGEST_LABEL
        or (rest and rest[-1] in WORDS.empty and rest[-1] != "id")
    ):
        return f"the {label(field)}"
    return " ".join(["the", first if first.isupper() else first.lower(), *rest])


def _joined(items: Sequence[str], word: str = "and") -> str:
    return f" {word} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _short(text: str, most: int = LIMITS["quoted_characters"]) -> str:
    text = " ".join(text[: 4 * most].split())
    return safe(text if len(text) <= most else text[: most - 1] + "…")


def _shown(value: object) -> str:
    """A value for a person to read. Words stand in quotes; figures and codes need none."""
    text = _short(str(value))
    if moment := re.fullmatch(r"(\d{4}-\d\d-\d\d)T(\d\d:\d\d)(?::00)?", text):
        return f"{moment[1]} at {moment[2]}"
    return text if re.fullmatch(r"\S*[\d@]\S*(?<![.?!])|[A-Z]{3,}", text) else f"“{text}”"


def _with_its_object(phrase: str, name: str, shown: str, *, is_alone: bool) -> str | None:
    """ "Cancel order 7" or "update the address of order 7", if it is the step's object."""
    verb, the, rest = phrase.partition(" the ")
    thing = name.removesuffix(" ID").removesuffix(" number")
    if not the:
        return None
    if rest == thing or name == "ID" or (name in ("path", "name") and is_alone):
        return f"{verb} {rest} {shown}"
    _, found, part = rest.partition(f"{thing} ")
    is_owner = found and thing != name and " " not in part
    return f"{verb} the {part} of {thing} {shown}" if is_owner else None


def _rank(argument: Argument) -> tuple[int, bool]:
    return len(argument.field.keys), argument.kind in ("flag", "text")


class Writer:
    """The user is never shown what only the system prompt holds, nor a secret."""

    def __init__(self, case: Case) -> None:
        self._case = case

    @lazy
    def _sign(self) -> str:
        """The sign of the one currency that was spoken of before this check first asked."""
        talk = self._case.talk
        asked = next((turn.order for turn in talk.assistants if turn.is_own), len(talk.passages))
        texts = [turn.text for turn in talk.spoken if turn.order < asked]
        signs = [sign for sign in CURRENCY_SIGNS if any(sign in text for text in texts)]
        return signs[0] if len(signs) == 1 and "currency" not in self._case.terms else ""

    def _is_private(self, field: Field, value: object) -> bool:
        if not WORDS.secret.keys().isdisjoint(
            [*name_words(field.name), label(field).lower().replace(" ", "")]
        ):
            return True
        talk, text = self._case.talk, fold(str(value)).strip()
        if not talk.systems or field.members or isinstance(value, bool):
            return False
        parts = [a for a in self._case.arguments if a.field is field]
        supports = [self._case.supports.get(part) for part in parts]
        if any(support and support.source == "system" for support in supports):
            return True
        words = text[: LIMITS["quoted_characters"]].split()
        pieces = [text, *(" ".join(words[at : at + 3]) for at in range(len(words) - 2))]
        pieces += (word.strip(".,!?") for word in words if re.search(r"\d{3}", word))
        hidden = [
            p for p in pieces if len(p) > 2 and any(p in system.folded for system in talk.systems)
        ]
        is_told = bool(supports) and all(s and s.source in ("user", "proposal") for s in supports)
        return not is_told and not all(any(p in user.folded for user in talk.users) for p in hidden)

    def step(self, *, in_full: bool) -> str:
        """The question that asks for a yes to this call: with all its values, or the first few."""
        parts = {argument.field.path: argument for argument in reversed(self._case.arguments)}
        given = [pair for pair in self._case.layout.given if not self._is_private(*pair)]
        most = LIMITS["values_confirmed" if in_full else "values_read_back"]
        ranked = sorted(given, key=lambda pair: _rank(parts[pair[0].path]))[:most]
        groups: dict[str, list[str]] = {}
        for field, value in (pair for pair in given if pair in ranked):
            groups.setdefault(label(field), []).append(self._value(parts[field.path], value))
        step = self._case.step
        phrase, details, adverbs = step.phrase, [], []
        # "Update the event on Friday" would say which event, and not what it is to become.
        plain = {label(f) for f, _ in ranked if len(f.keys) == 1 and not step.verbs & _CHANGING}
        for name, values in groups.items():
            shown = _joined(values)
            is_priced = WORDS.introducing.get(name) != "for" or self._sign
            if named := _with_its_object(phrase, name, shown, is_alone=len(groups) == 1):
                phrase = named
            elif name.partition(" ")[0] in WORDS.directing:
                adverbs.append(f"{name} {shown}")
            elif name in WORDS.introducing and name in plain and is_priced:
                adverbs.append(f"{WORDS.introducing[name]} {shown}")
            else:
                details.append(f"{name} {shown}")
        if in_full and len(given) > most:
            details.append(QUESTIONS["more"].format(count=len(given) - most))
        phrase = " ".join([phrase, *adverbs])
        whole = f"{phrase}, with {_joined(details)}" if details else phrase
        return QUESTIONS["confirm"].format(step=whole)

    def shows(self, question: str, problem: Problem) -> bool:
        """Whether `question` has the doubted value, or as much of the call as a question can."""
        return _shown(problem.value) in question or self.step(in_full=True) in question

    def _value(self, argument: Argument, value: Scalar) -> str:
        """An identifier that stands for a record comes with the record's name."""
        if argument.kind == "flag":
            return "on" if argument.is_on else "off"
        if (
            argument.kind == "sum"
            and not isinstance(value, str)
            and "cent" not in argument.described
        ):
            return self._sign + _shown(value)
        records = records_of(self._case.talk, argument) if argument.kind == "identifier" else ()
        names = (record.name or record.ending for record in records)
        name = next((name for name in names if name and name != value), "")
        return _shown(value) + (f" ({_shown(name)})" if name else "")

    def question(
        self, problems: Sequence[Problem], *, confirm: bool
    ) -> tuple[str, tuple[str, ...]]:
        """One question for all the problems, and the candidates to offer with it."""
        if missing := [p.field for p in problems if p.key in _MISSING and p.field]:
            return self._ask_for(missing)
        first = problems[0]
        if first.key == "tie":
            return QUESTIONS["tie"].format(
                options=_joined([*map(_shown, first.options)], "or")
            ), self._options(first)
        in_full = confirm or any(problem.key in _ABOUT_THE_STEP for problem in problems)
        step = self.step(in_full=in_full)
        unshown = (
            p for p in problems if p.field and p.value is not None and _shown(p.value) not in step
        )
        if not in_full and any(unshown):
            step = self.step(in_full=True)
        return f"{self._lead_in(problems)} {step}", self._options(first)

    def _lead_in(self, problems: Sequence[Problem]) -> str:
        first = problems[0]
        alike = [p.field for p in problems if p.key == first.key and p.field]
        if first.key in ("unsourced", "disallowed") and len({f.keys for f in alike}) > 1:
            what = _joined([*dict.fromkeys(f"the {label(field)}" for field in alike)][:4], "or")
        else:
            what = described(first.field) if first.field else ""
        is_secret = first.field is not None and self._is_private(first.field, "")
        said = QUESTIONS["hidden"] if is_secret else _shown(_said(first))
        key = (
            "contradicted"
            if first.key == "unsourced" and first.mention and len(alike) == 1
            else first.key
        )
        return LEAD_INS[key].format(what=what, said=said, chosen=_shown(first.chosen))

    def _options(self, problem: Problem) -> tuple[str, ...]:
        field = problem.field
        if (
            field is None
            or self._is_private(field, "")
            or problem.key in ("ruled_out", "unplanned", "dropped", "unwished")
        ):
            return ()
        offered = problem.options or [*filter(None, [_said(problem)])] or map(str, field.members)
        return tuple(map(_short, offered))[: LIMITS["options"]]

    @staticmethod
    def _ask_for(fields: Sequence[Field]) -> tuple[str, tuple[str, ...]]:
        names = [*dict.fromkeys(f"the {label(field)}" for field in fields)]
        if len(names) > 1:
            return QUESTIONS["missing"].format(what=_joined(names[: LIMITS["options"]])), ()
        field = fields[0]
        members = tuple(_short(str(member).replace("_", " ")) for member in field.members)
        if field.schema.get("type") == "boolean" or {m.lower() for m in members} in (
            {"true", "false"},
            {"yes", "no"},
        ):
            return QUESTIONS["missing_flag"].format(label=label(field).removeprefix("add ")), (
                "Yes",
                "No",
            )
        if 1 < len(members) <= LIMITS["options"]:
            return QUESTIONS["missing_choice"].format(
                label=label(field), options=_joined(members, "or")
            ), members
        return QUESTIONS["missing_one"].format(what=described(field)), members[: LIMITS["options"]]


def _said(problem: Problem) -> str:
    return problem.said or (problem.mention.text if problem.mention else "")


def _quoted(value: object) -> str:
    """As JSON, so that no text can close its quotes or start a line of its own."""
    is_text = not isinstance(value, int | float)
    return json.dumps(_short(str(value)), ensure_ascii=False) if is_text else json.dumps(value)


def message(problem: Problem, part: str = "message", lookups: str = "") -> str:
    path = problem.field.path if problem.field else ""
    return PROBLEMS[problem.key][part].format(
        path=path if re.fullmatch(r"[\w.\[\]-]{0,80}", path) else _quoted(path),
        value=_quoted(problem.value),
        said=_quoted(_said(problem)),
        detail=_short(problem.detail, 400),
        lookups=lookups,
    )


def feedback(
    problems: Sequence[Problem], tools: Sequence[Tool], own: str, question: str | None
) -> tuple[str, str]:
    """What to tell the model, and the same with the question that it may put to the user."""
    lines = [FEEDBACK["opening"]]
    for problem in problems[: LIMITS["problems_told"]]:
        wanted = "{lookups}" in PROBLEMS[problem.key]["advice"] and problem.field
        lookups = _lookups(problem.field, tools, own) if wanted and problem.field else ""
        lines.append(f"- {message(problem)} {message(problem, 'advice', lookups)}")
    if (more := len(problems) - LIMITS["problems_told"]) > 0:
        lines.append(FEEDBACK["more"].format(count=more))
    asking = FEEDBACK["question"].format(question=json.dumps(question, ensure_ascii=False))
    closing = FEEDBACK["closing"]
    return "\n".join([*lines, closing]), "\n".join([*lines, asking, closing])


def _lookups(field: Field, tools: Sequence[Tool], own: str) -> str:
    """The tools that only read, and whose names are about the same thing as the argument."""
    about = senses_of(w for key in field.keys for w in name_words(key)) - GENERIC
    about = about or senses_of(name_words(own)[1:])
    related = (t for t in tools if t.name != own and about & senses_of(name_words(t.name)))
    names = [_short(tool.name) for tool in related if stakes_of_tool(tool.name) == "harmless"]
    return FEEDBACK["lookups"].format(tools=_joined(names[:3], "or")) if names else ""
