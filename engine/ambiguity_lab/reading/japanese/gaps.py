"""Japanese requests that lack something: an ending, an argument, a clear reach, a goal."""

from collections.abc import Iterator

from ...resources import read_json
from ..bounds import Bound, Side, check_bounds, conflict
from ..sheet import Sheet
from ..text.shapes import Japanese
from .tokens import VERBS, Lexicon, Token, span_of

_FRAMES = read_json(
    "lexicon/ja/frames.json", [{"parameter": str, "verbs": [str], "markers": [str]}]
)
#: A longer request has room to give an argument in words that no frame foresees.
_LONGEST_CHECKED = 50
_TAIL = 40
#: The one word for a lower bound. Upper bounds alone cannot contradict each other.
_AT_LEAST = "以上"


def check_ending(tokens: list[Token], sheet: Sheet) -> None:
    text = sheet.text.rstrip().rstrip(".…・")
    tail = text[-_TAIL:]
    ends_in_prose = bool(tokens) and tokens[-1].end >= len(text) and not tail.endswith("。")
    if ends_in_prose and Japanese.dangling.search(tail) and not Japanese.whole_ending.search(tail):
        sheet.ask("text.cut_off", span_of(tokens[-5:]), "rest_of_message", "cut_off")


def check_request(tokens: list[Token], verb: Token | None, sheet: Sheet) -> None:
    if not tokens:
        return
    if _AT_LEAST in sheet.text and not Japanese.per_part.search(sheet.text, *span_of(tokens)):
        check_bounds(sheet, _bounds(sheet.text, tokens))
    if len(tokens) > _LONGEST_CHECKED:
        return
    _check_goal(tokens, verb, sheet)
    _check_ban(tokens, sheet)
    if verb is not None and "ないで" not in sheet.text[verb.end : verb.end + 5]:
        _check_scope(tokens, verb, sheet)
        _check_arguments(tokens, verb, sheet)


def _bounds(text: str, tokens: list[Token]) -> Iterator[Bound]:
    for match in Japanese.bound.finditer(text, *span_of(tokens)):
        figure, unit, limit = match.groups()
        side: Side = "at_least" if limit == _AT_LEAST else "at_most"
        yield Bound(side, float(figure.replace(",", "")), unit.replace("文字", "字"), match.span())


def _check_scope(tokens: list[Token], verb: Token, sheet: Sheet) -> None:
    is_risky = verb.word in Lexicon.destroy or verb.word in Lexicon.pay
    vague = next((token for token in tokens if token.word in Lexicon.vague_scope), None)
    if not is_risky or not vague or vague.start > verb.start or sheet.material:
        return
    is_exact = any(token.script in ("latin", "quote") for token in tokens)
    if vague.word in Lexicon.some or not (is_exact or vague.word in sheet.history.scene.text):
        sheet.ask("scope.vague", (vague.start, verb.end), "scope", "vague_scope")


def _check_arguments(tokens: list[Token], verb: Token, sheet: Sheet) -> None:
    frames = [frame for frame in _FRAMES if verb.word in frame["verbs"]]
    if not frames:
        return
    before = (t for t in tokens if t.start < verb.start and t.script != "quote")
    words = "".join(token.word for token in before if token.word not in Lexicon.function)
    said, history = Japanese.any_other.sub("", words), sheet.history
    for frame in frames:
        if any(marker in said for marker in frame["markers"]):
            continue
        if history.standing.kind != "proposal" and not (
            frame["parameter"] == "target_language" and "語" in history.text
        ):
            name = frame["parameter"]
            sheet.ask(f"argument.{name}", span_of(tokens), name, name)


def _check_goal(tokens: list[Token], verb: Token | None, sheet: Sheet) -> None:
    if sheet.material or (verb and VERBS[verb.word] not in ("revise", "change")):
        return
    if (
        not verb
        and not Japanese.command.search(sheet.text, *span_of(tokens))
        and any(t.is_noun for t in tokens)
    ):
        return  # うまく炊けない describes a trouble, and orders no revision.
    vague = next((token for token in tokens if token.word in Lexicon.no_goal), None)
    if verb and verb.word in Lexicon.improve and not any(token.is_noun for token in tokens):
        vague = vague or verb
    if vague and not any(token.word in Lexicon.problem for token in tokens):
        span = (vague.start, tokens[-1].end)
        sheet.ask("revision.no_goal", span, "revision_goal", "revision_goal")


def _check_ban(tokens: list[Token], sheet: Sheet) -> None:
    """Flag a flat ban (一切…ないで) on things that the rest of the request calls for."""
    ban = Japanese.flat_ban.search(sheet.text, *span_of(tokens))
    if not ban or sheet.has_gap("priority"):
        return
    banned = {t.word for t in tokens if t.is_noun and ban.start() <= t.start < ban.start(1)}
    others = [t for t in tokens if t.is_noun and not ban.start() <= t.start < ban.end()]
    if banned and banned <= {token.word for token in others}:
        twin = next(token for token in others if token.word in banned)
        conflict(sheet, *sorted(((twin.start, twin.end), ban.span())))
