"""Japanese, as the rest of the reading sees it."""

from ..language import Fit, Language, Thing
from ..sheet import Sheet
from ..text.shapes import Japanese as Endings
from ..text.shapes import Shapes
from ..values import find_values
from . import read
from .tokens import STEP_OF, VERBS, Lexicon, tokenise

_NAMING = ("scope", "referent", "material", "target_object")


class Japanese(Language):
    is_read = True

    def read(self, sheet: Sheet) -> None:
        read.read(sheet)

    def steps(self, text: str) -> dict[str, str]:
        return {VERBS[verb]: step for verb, step in STEP_OF.items() if verb in text}

    def things(self, sentence: str) -> list[Thing]:
        records = (noun for noun in Lexicon.record if noun in sentence)
        is_many = Endings.counted.search(sentence) is not None
        return [Thing(sentence.rstrip("。"), is_many, sentence) for _ in records][:1]

    def suits(self, step: str, text: str) -> bool:
        return any(map(text.__contains__, Lexicon.record)) or bool(Shapes.machine_name.search(text))

    def fit(self, parameter: str, reply: str, *, strict: bool) -> Fit:
        tokens = tokenise(reply, 0, len(reply))
        if parameter == "amount":
            return "value" if find_values(reply) or "額" in reply else "none"
        if parameter not in _NAMING and not strict:
            return "value"
        if not tokens or Endings.prohibiting.search(reply):
            return "none"
        if any(token.script in ("latin", "quote") for token in tokens):
            return "value"
        is_loose = tokens[0].word in Lexicon.vague_scope or tokens[0].word in Lexicon.determiner
        nouns = sum(token.is_noun for token in tokens)
        if is_loose or not nouns:
            return "none"
        return "doubtful" if strict and nouns < 2 and parameter in _NAMING else "value"

    def is_request(self, text: str) -> bool:
        return Endings.command.search(text) is not None

    def sides(self, question: str) -> list[str]:
        return [Endings.after_sides.sub("", part) for part in Endings.between_sides.split(question)]

    def entries_of(self, parts: list[str]) -> list[str]:
        return [*parts[:-1], Endings.after_entries.sub("", parts[-1])]
