"""Japanese that leans on an earlier turn with no pointing word, as it readily does."""

from ..dialogue.referents import settle, settle_material
from ..sheet import Sheet
from ..text.shapes import Japanese
from .tokens import Lexicon, Token

_OPENING = 60


def read_unsaid(tokens: list[Token], verb: Token | None, sheet: Sheet) -> None:
    if sheet.has_passage or sheet.has_gap("referent", "material"):
        return
    text, history = sheet.text, sheet.history
    if recalled := Japanese.recalling.search(text, 0, 2 * _OPENING):
        settle(sheet, recalled.span(), history.reply)
        return
    if sheet.material:
        return
    first_sentence = text[:_OPENING].partition("。")[0]
    cue = Japanese.follow_up.match(text, 0, _OPENING) or Japanese.presuming.search(first_sentence)
    if cue:
        settle(sheet, cue.span(), history.latest)
    elif verb and verb.word in Lexicon.reworking and (noun := _bare_text(tokens, verb)):
        turn = history.mention(noun.word) or history.material or history.workspace
        settle_material(sheet, (noun.start, noun.end), turn)


def _bare_text(tokens: list[Token], verb: Token) -> Token | None:
    """The object of 文章を要約して: a kind of text, with nothing to say which."""
    for at, token in enumerate(tokens[: _OPENING // 2]):
        if token.start >= verb.start or (
            token.word == "。" and any(t.script == "latin" for t in tokens[:at])
        ):
            break
        is_bare = at == 0 or tokens[at - 1].script == "mark"
        if (
            is_bare
            and token.word in Lexicon.material
            and tokens[at + 1].word in ("を", "の", verb.word)
        ):
            return token
    return None
