"""The engine's front door: check the caller's input, read it, resolve it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..errors import InputError
from ..messages import Message, Turn, read_conversation
from ..messages.dialogue import spoken
from ..reading.dialogue.answers import merge_answers
from ..reading.dialogue.rounds import read_with_rounds
from ..reading.reader import Reader
from ..reading.rules import Rules, RuleSet
from ..spec import DCRL, LIMITS
from .analysis import Analysis
from .presets import PRESETS
from .resolve import resolve

_RULE_SETS = {"standard": Rules(), "reference": Rules(base="reference")}
_VISIBLE = re.compile(r"[^\s\u200b-\u200d\u2060\ufeff]")
_PRESETS = {preset.text: preset for preset in PRESETS}


class Request(NamedTuple):
    """An instruction with all that it is read against, checked."""

    text: str
    turns: Sequence[Turn]
    attachments: Sequence[str]
    answers: Mapping[str, str]
    preferences: Mapping[str, str]
    rules: Rules


def analyze(
    text: str,
    *,
    context: Sequence[Message] | None = None,
    attachments: Sequence[str] | None = None,
    answers: Mapping[str, str] | None = None,
    preferences: Mapping[str, str] | None = None,
    rules: RuleSet | Rules = "standard",
) -> Analysis:
    """Say whether an agent should act on the instruction `text`, or ask first.

    `context` is the earlier turns, as OpenAI or Anthropic messages. `attachments` names the files
    that the host holds, `answers` maps question ids to replies, and `preferences` holds harmless
    defaults such as `{"output_format": "bullets"}`. Bad input raises `InputError`.
    """
    request = make_request(
        text,
        context=context,
        attachments=attachments,
        answers=answers,
        preferences=preferences,
        rules=rules,
    )
    return examine_with_presets(request)


def examine_with_presets(request: Request) -> Analysis:
    analysis = examine(request)
    return _as_preset(request, analysis) if analysis.input in _PRESETS else analysis


def examine(request: Request) -> Analysis:
    """Analyse a request by the rules alone, with no preset match."""
    text, turns, reader = request.text, request.turns, Reader(request.rules, request.attachments)
    reading = read_with_rounds(reader, text, turns)
    reading = merge_answers(reader, reading, text, turns, request.answers)
    return resolve(text, reading, request.preferences)


def make_request(
    text: object,
    *,
    context: object = None,
    attachments: object = None,
    answers: object = None,
    preferences: object = None,
    rules: object = "standard",
) -> Request:
    """Check the arguments of `analyze`. A last user turn equal to the instruction is dropped."""
    instruction = _instruction(text)
    turns = spoken(read_conversation(context))
    names = () if attachments is None else _attachments(attachments)
    if turns and turns[-1].role == "user" and turns[-1].text.split() == instruction.split():
        names += turns.pop().attachments
    if not isinstance(rules, Rules):
        rules = _RULE_SETS.get(str(rules)) or Rules(base=rules)  # type: ignore[arg-type]
    return Request(
        instruction,
        turns,
        names,
        {} if answers is None else _texts_by_name(answers, "answers"),
        {} if preferences is None else _preferences(preferences),
        rules,
    )


def _instruction(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"the instruction must be text, not {type(text).__name__}")
    _check_length(text, "the instruction")
    if not _VISIBLE.search(text):
        raise InputError("the instruction is empty")
    return text


def _check_length(text: str, what: str) -> None:
    if len(text) > (limit := LIMITS["instruction_characters"]):
        raise InputError(f"{what} has {len(text):,} characters; the limit is {limit:,}")


def _attachments(names: object) -> tuple[str, ...]:
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise InputError('attachments must be a list of names, such as ["lease.pdf"]')
    return tuple(name for name in names if name.strip())


def _texts_by_name(values: object, what: str) -> dict[str, str]:
    if not isinstance(values, Mapping):
        raise InputError(f"{what} must map names to text, not be {type(values).__name__}")
    for name, value in values.items():
        if not isinstance(name, str) or not isinstance(value, str):
            raise InputError(f"{what}[{name!r:.40}] must be text, not {type(value).__name__}")
        _check_length(value, f"{what}[{name!r:.40}]")
    return {name: value.strip() for name, value in values.items() if value.strip()}


def _preferences(values: object) -> dict[str, str]:
    preferences = _texts_by_name(values, "preferences")
    if unknown := sorted(preferences.keys() - DCRL["learnable"]):
        allowed = ", ".join(DCRL["learnable"])
        raise InputError(f"{unknown[0]!r:.40} is not a preference; only {allowed} can be one")
    return preferences


def _as_preset(request: Request, analysis: Analysis) -> Analysis:
    """The preset's fixed result, unless the caller brought anything of their own."""
    preset = _PRESETS[analysis.input]
    turns = spoken(read_conversation(preset.context))
    brought = request.attachments or request.answers or request.preferences
    if brought or request.rules not in _RULE_SETS.values() or request.turns not in ([], turns):
        return analysis
    fixed = {k: tuple(v) if isinstance(v, list) else v for k, v in preset.result.items()}
    return replace(examine(request._replace(turns=turns)), **fixed, preset=preset.id)  # type: ignore[arg-type]
