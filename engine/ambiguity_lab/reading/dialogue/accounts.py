"""An answer that gives a full account, after which a second question would only pester."""

from ..findings import Finding, Reading
from ..language import language
from ..reader import Reader
from ..text.detection import detect
from .stance import stance

#: With this many words, an answer tells more than was asked.
_AMPLE = 10
_EVASIVE = ("shrug", "lacking", "deferral", "social", "handoff")
#: No account makes up for these, since only the user can put them right.
_STANDING = ("placeholder", "priority", "rest_of_message")


def is_account(reader: Reader, reading: Reading, answer: str) -> bool:
    """Whether `answer` says much, and no irreversible step hangs on it or is spoken of in it."""
    if reading.stakes == "irreversible" or len(answer.split(None, _AMPLE)) < _AMPLE:
        return False
    speech = language(detect(answer))
    if stance(answer) in _EVASIVE or not speech.informs(answer) or speech.steps(answer):
        return False
    alone = reader.read(answer, ())
    return alone.stakes != "irreversible" and all(gap.name != "material" for gap in alone.gaps)


def without_gaps(reading: Reading, answer: str) -> Reading:
    """`reading`, less the gaps that the account `answer` may well have filled."""

    def stays(gap: Finding) -> bool:
        if gap.name != "target_language":
            return gap.name in _STANDING
        return language(detect(answer)).fit(gap.name, answer, strict=True) != "value"

    return reading._replace(findings=[f for f in reading.findings if not f.question or stays(f)])
