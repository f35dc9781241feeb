"""Run the Japanese rules over one message."""

from ..dialogue.pointers import Pointer
from ..dialogue.referents import settle, settle_material
from ..dialogue.replies import Shape, converse, read_answer
from ..dialogue.stance import approval
from ..dialogue.stock_replies import approve
from ..dialogue.targets import settle_target
from ..sheet import Sheet
from ..stakes import Stakes
from ..text import layout
from ..text.placeholders import check_placeholders, check_truncation_note
from ..text.shapes import Japanese
from .follow_ups import read_unsaid
from .gaps import check_ending, check_request
from .references import read_references
from .tokens import KNOWN, STEP_OF, VERBS, Lexicon, Token, span_of, tokenise

#: More unknown kana than endings could account for are nouns spelt out in kana.
_MOST_STRAY_KANA = 8
_FORM = frozenset((*Lexicon.format, *Lexicon.limit))


def read(sheet: Sheet) -> None:
    text = sheet.text
    prose, material = layout.split(text, lambda span: _lead(text[slice(*span)]))
    tokens: list[Token] = []
    for span in prose:
        tokens += tokenise(text, *span)
    verb = _main_verb(tokens, text)
    asks = any(Japanese.question.search(text, *span) for span in prose)
    if sheet.history.awaits_answer and read_answer(sheet, _shape(tokens, verb, asks)):
        return
    if (not verb or VERBS[verb.word] == "proceed") and not asks and (said := _approval(text)):
        approve(sheet, said)
        return
    sheet.stakes = _stakes(verb)
    quotes = [t for t in tokens if t.script == "quote" and not Japanese.as_value.match(text, t.end)]
    sheet.add_material([*material, *((t.start, t.end) for t in quotes)])
    if not check_truncation_note(sheet):
        check_ending(tokens, sheet)
    if not any(map(text.__contains__, Lexicon.templating)):
        check_placeholders(sheet, prose)
    read_references(tokens, sheet)
    read_unsaid(tokens, verb, sheet)
    if sheet.ends_open and not sheet.has_gap("material", "referent"):
        settle_material(sheet, sheet.whole, sheet.history.handed_in)
    if verb and Japanese.prohibition.match(text, verb.end) and not sheet.has_gap():
        converse(sheet, "task.stop", "refrain")
        return
    _read_task(tokens, verb, asks, sheet)
    _read_object(tokens, verb, sheet)
    check_request(tokens, verb, sheet)
    _read_form(tokens, sheet)
    sheet.words = len(tokens) // 2
    sheet.specifics = len([t for t in tokens if t.script in ("latin", "katakana", "quote")])


def _approval(text: str) -> set[str]:
    """The classes of the phrases with which a message closes, if they say to go ahead."""
    found = approval(text, "ja")
    closes = found and "go" in found.said and found.spans[-1][1] >= len(text.rstrip("。！! "))
    return found.said if found and closes else set()


def _stakes(verb: Token | None) -> Stakes:
    if verb is None or verb.word in Lexicon.text_verb:
        return "harmless"
    return "irreversible" if verb.word in STEP_OF else "reversible"


def _lead(prose: str) -> layout.Lead:
    asks = bool(Japanese.command.search(prose) or Japanese.question.search(prose))
    points = bool(Japanese.pointing.search(prose)) or (asks and prose[-1] in ":：")
    return layout.Lead(asks, points, bool(Japanese.guiding.match(prose)))


def _shape(tokens: list[Token], verb: Token | None, asks: bool) -> Shape:
    if asks:
        return "question"
    if verb is not None and any(token.word == "を" for token in tokens):
        return "request"
    return "remark" if any(token.word in ("が", "は") for token in tokens) else "phrase"


def _main_verb(tokens: list[Token], text: str) -> Token | None:
    """The verb of the first sentence that commands: Japanese puts it last."""
    verb = None
    for token in tokens:
        if (
            token.word in VERBS
            and len(token.word) > 1
            and text[token.end : token.end + 1] not in ("の", "が", "は")
            and not text.startswith(("ずに", "てくれた", "てもらった"), token.end)
        ):
            verb = token
        elif (
            verb and token.word in "。！？" and Japanese.command.search(text, verb.start, token.end)
        ):
            return verb
    return verb if verb and Japanese.command.search(text, verb.start, tokens[-1].end) else None


def _read_task(tokens: list[Token], verb: Token | None, asks: bool, sheet: Sheet) -> None:
    span = span_of(tokens) if tokens else sheet.whole
    if verb:
        sheet.note("task.command", (verb.start, verb.end), "target_task", VERBS[verb.word])
        sheet.textual = verb.word in Lexicon.text_verb
    elif asks:
        sheet.note("task.question", span, "target_task", "answer")
        sheet.textual = True
    elif any(token.word in Lexicon.problem for token in tokens):
        sheet.note("task.problem", span, "target_task", "troubleshoot")
    elif Japanese.command.search(sheet.text, *span):
        sheet.note("task.wish", span, "target_task", "provide")
    elif _is_bare_mention(tokens, sheet):
        sheet.ask("task.missing", span, "target_task", "task_for")
    else:
        sheet.note("task.topic", span, "target_task", "respond")
        sheet.textual = True


def _is_bare_mention(tokens: list[Token], sheet: Sheet) -> bool:
    """A short noun phrase, such as 先月の請求書, or one that only brings a subject up."""
    is_topic = len(tokens) < 10 and Japanese.bare_topic.search(sheet.text.rstrip("。…. \n")[-10:])
    return bool(is_topic) and not sheet.history.latest and not sheet.has_gap()


def _read_object(tokens: list[Token], verb: Token | None, sheet: Sheet) -> None:
    nouns = [token for token in tokens[:200] if token.is_noun]
    if nouns:
        marked = (
            t for t in tokens[:200] if t.word in ("を", "ついて") and t.start > nouns[0].start
        )
        end = next(marked, None)
        span = (nouns[0].start, max(n.end for n in nouns if end is None or n.start < end.start))
        sheet.note("object.named", span, "target_object", sheet.quote(span))
    elif sheet.material:
        sheet.note(
            "object.named", sheet.material[0], "target_object", sheet.quote(sheet.material[0])
        )
    elif (
        sum(token.script == "kana" and token.word not in KNOWN for token in tokens)
        > _MOST_STRAY_KANA
    ):
        sheet.note("object.named", span_of(tokens), "target_object", sheet.quote(span_of(tokens)))
    elif not any(finding.name in ("referent", "material") for finding in sheet.findings):
        if verb and verb.word in STEP_OF:
            settle_target(sheet, sheet.whole, Pointer(STEP_OF[verb.word]), "unsaid_target")
        elif sheet.history.latest or sheet.attachments:
            settle(sheet, sheet.whole, sheet.history.latest)
        else:
            sheet.ask(
                "object.missing", sheet.whole, "target_object", "object_of" if verb else "problem"
            )


def _read_form(tokens: list[Token], sheet: Sheet) -> None:
    for at, token in enumerate(tokens):
        if token.word not in _FORM:
            continue
        if token.word in Lexicon.format:
            rule = (
                "format.implied"
                if "変換" in sheet.text[token.end : token.end + 8]
                else "format.named"
            )
            sheet.note(rule, (token.start, token.end), "output_format", Lexicon.format[token.word])
        else:
            span = span_of(tokens[max(0, at - 2) : at + 1])
            sheet.note("limit.stated", span, "constraints", sheet.quote(span))
