"""Several hundred calls to `analyze`, for showing that every runtime gives the same result."""

import random

from ambiguity_lab import analyze
from ambiguity_lab.reading.catalogue import examples
from ambiguity_lab.resolution.presets import PRESETS

SENTENCES = [
    "Summarize that in a table.",
    "Translate the attached lease into French, in under 200 words.",
    "Delete those.",
    "Could you send it to {{recipient}}?",
    "why does this crash?\n```py\nprint(it[0])\n```",
    "Make it better.",
    "Yes, go ahead.",
    "Compare the second one with your answer",
    "ありがとう。進めてください😊",
    "それを３行で要約してください。",
    "ｺﾚｦ英語に翻訳して",
    "好的，继续",
    "네, 진행해 주세요",
    "Да, продолжай",
    "لخّص هذا التقرير في جدول",
    "תרגם את זה",
]
#: Emoji, lone surrogates, controls, direction marks, and letters whose case or width is odd.
ODDITIES = [
    *("😊", "👩‍👩‍👧", "🇯🇵", "\ud83d", "\udc00 ", "\x00", "\x1b[31m", "\x1c", "\x7f"),
    *("\u202e", "\u200f", "\u2028", "\ufeff", "\u00a0", "İ", "ß", "ﬁ", "e\u0301", "Ⅳ", "٣", "𠮷"),
    *("\x85", "\r\n", "\t", "<b>", '"', "\\", "שלום"),
]
CONVERSATIONS = [
    None,
    [{"role": "assistant", "content": "I can delete a.log and b.log. Shall I go ahead?"}],
    [{"role": "assistant", "content": "計画です。\n1. 調査\n2. 要約\n進めてよいですか？"}],
    [
        {"role": "system", "content": "Be brief. \ud83d"},
        {"role": "user", "content": [{"type": "text", "text": "Look 😊"}, {"type": "image"}]},
        {"role": "assistant", "content": "Options:\n1. Postgres\n2. SQLite"},
    ],
]
ANSWERS = ["the Q3 report", "whatever", "第三四半期の報告書", "ملف 😊\udfff"]


def varied_inputs():
    """The keyword arguments of each call. They are the same on every run."""
    plain = [*_examples(), *({"text": p.text, "context": p.context} for p in PRESETS)]
    return [
        {**inputs, "rules": rules}
        for inputs in [*plain, *_generated(random.Random(1))]
        for rules in ("standard", "reference")
    ]


def _examples():
    for *earlier, text in examples():
        roles = ["user", "assistant"] * len(earlier)
        turns = zip(roles[len(earlier) :], earlier, strict=True)
        yield {"text": text, "context": [{"role": r, "content": c} for r, c in turns]}


def _generated(chance):
    for text in SENTENCES * 10:
        for oddity in chance.sample(ODDITIES, chance.randrange(3)):
            at = chance.choice([0, len(text), chance.randrange(len(text))])
            # A space, because two halves side by side would be one character in JavaScript.
            text = f"{text[:at]}{oddity}{text[at:]}".replace("\ud83d\udc00", "\ud83d \udc00")
        inputs = {
            "text": text,
            "context": chance.choice(CONVERSATIONS),
            "attachments": chance.choice([None, None, ["lease.pdf"], ["契約書😊.docx"]]),
            "preferences": chance.choice([None, None, {"output_format": "bullets"}]),
        }
        yield inputs
        if questions := analyze(**inputs).questions:
            yield {**inputs, "answers": {questions[0].id: chance.choice(ANSWERS)}}
