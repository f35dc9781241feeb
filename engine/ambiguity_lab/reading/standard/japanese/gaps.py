"""Japanese requests that lack something: an ending, an argument, a clear reach, a goal."""

import re
from collections.abc import Iterator

from ....resources import read_json
from ..bounds import Bound, check_bounds, conflict
from ..sheet import Sheet
from .tokens import VERBS, Lexicon, Token

_FRAMES = read_json(
    "lexicon/ja/frames.json", [{"parameter": str, "verbs": [str], "markers": [str]}]
)
_DANGLING = (
    "を",
    "に",
    "が",
    "と",
    "の",
    "へ",
    "や",
    "、",
    "から",
    "より",
    "ついて",
    "のうち",
    "場合",
    "場合は",
    "ので",
    "ために",
    "そして",
    "ただし",
    "および",
    "必ず",
    "まず",
)
_WHOLE_ENDINGS = (
    "ですが",
    "ますが",
    "だが",
    "たの",
    "るの",
    "いの",
    "なの",
    "なに",
    "こと",
    "もの",
    "ように",
    "早めに",
    "までに",
)
#: "Into another language" has the shape of the argument, and does not give it.
_ANY_OTHER = re.compile(r"(?:別|他|ほか|違う)の?(?:言語|形式|名前|場所|人)[にへ]")
_FLATLY = ("一切", "絶対に", "決して")
_FLAT_BAN = re.compile(
    rf"[^。、]{{1,30}}?({'|'.join(_FLATLY)})[^。、]{{1,10}}?(?:ないで|せず|避けて)"
)
_BOUND = re.compile(r"(\d[\d,]{0,12})\s?([^\d\s、。]{1,3}?)(以上|以内|以下|未満)")
#: A longer request has room to give an argument in words that no frame foresees.
_LONGEST_CHECKED = 50


def check_ending(tokens: list[Token], sheet: Sheet) -> None:
    text = sheet.text.rstrip().rstrip(".…・")
    if (
        tokens
        and tokens[-1].end >= len(text)
        and _dangles(text)
        and not text.endswith(_WHOLE_ENDINGS)
    ):
        span = (tokens[max(0, len(tokens) - 5)].start, tokens[-1].end)
        sheet.ask("text.cut_off", span, "rest_of_message", "cut_off")


def _dangles(text: str) -> bool:
    """A closing は is a question by itself (富士山の高さは), but not after a request."""
    return text.endswith(_DANGLING) or (text.endswith("は") and "て、" in text[-40:])


def check_request(tokens: list[Token], verb: Token | None, sheet: Sheet) -> None:
    check_bounds(sheet, _bounds(sheet.text[:2000]))
    if len(tokens) > _LONGEST_CHECKED:
        return
    _check_goal(tokens, verb, sheet)
    _check_prohibition(tokens, sheet)
    if verb is not None and "ないで" not in sheet.text[verb.end : verb.end + 5]:
        _check_scope(tokens, verb, sheet)
        _check_arguments(tokens, verb, sheet)


def _bounds(text: str) -> Iterator[Bound]:
    if "各" not in text and "それぞれ" not in text:
        for match in _BOUND.finditer(text):
            amount, unit = float(match[1].replace(",", "")), match[2].replace("文字", "字")
            if unit != "回":
                yield Bound(
                    "at_least" if match[3] == "以上" else "at_most", amount, unit, match.span()
                )


def _check_scope(tokens: list[Token], verb: Token, sheet: Sheet) -> None:
    if (verb.word not in Lexicon.destroy and verb.word not in Lexicon.pay) or sheet.material:
        return
    vague = next((token for token in tokens if token.word in Lexicon.vague_scope), None)
    is_exact = (
        any(token.script in ("latin", "quote") for token in tokens) or sheet.history.candidates
    )
    if (
        vague
        and vague.start < verb.start
        and (not is_exact or vague.word in ("一部", "いくらか", "いくつか", "少し"))
    ):
        sheet.ask("scope.vague", (vague.start, verb.end), "scope", "vague_scope")


def _check_arguments(tokens: list[Token], verb: Token, sheet: Sheet) -> None:
    said = "".join(t.word for t in tokens if t.script != "quote" and t.word not in Lexicon.function)
    said = _ANY_OTHER.sub("", said)
    for frame in _FRAMES:
        if verb.word in frame["verbs"] and not any(marker in said for marker in frame["markers"]):
            is_known = (
                sheet.history.standing.kind in ("proposal", "closed") or "語" in sheet.history.text
            )
            if not is_known:
                name = frame["parameter"]
                sheet.ask(f"argument.{name}", (tokens[0].start, tokens[-1].end), name, name)


def _check_goal(tokens: list[Token], verb: Token | None, sheet: Sheet) -> None:
    vague = next((token for token in tokens if token.word in Lexicon.no_goal), None)
    if (
        vague is None
        and verb
        and verb.word in ("改善", "改良", "良く")
        and not any(t.is_noun for t in tokens)
    ):
        vague = verb
    is_revision = verb is None or VERBS[verb.word] in ("revise", "change")
    if (
        vague
        and is_revision
        and not sheet.material
        and not any(t.word in Lexicon.problem for t in tokens)
    ):
        sheet.ask(
            "revision.no_goal", (vague.start, tokens[-1].end), "revision_goal", "revision_goal"
        )


def _check_prohibition(tokens: list[Token], sheet: Sheet) -> None:
    """Flag a flat ban (一切…ないで) on things that the rest of the request calls for."""
    if not any(word in sheet.text for word in _FLATLY):
        return
    if not (ban := _FLAT_BAN.search(sheet.text, 0, 200)) or sheet.has_gap("priority"):
        return
    inside = {t.word for t in tokens if t.is_noun and ban.start() <= t.start < ban.start(1)}
    others = [t for t in tokens if t.is_noun and not ban.start() <= t.start < ban.end()]
    if inside and inside <= {token.word for token in others}:
        twin = next(token for token in others if token.word in inside)
        conflict(sheet, *sorted(((twin.start, twin.end), ban.span())))
