from ambiguity_lab.resolution.analyze import examine, make_request

WHICH = (
    "What is there?",
    "I found app.log and sync.log.",
    "Delete it",
    "Which file should I delete, app.log or sync.log?",
)
WHAT = ("Delete those", "Which ones should I delete?")
WHO = ("Send payroll.xlsx.", "Who should I send payroll.xlsx to?")
DROP = "I can drop the table users. Shall I?"


def turns(*texts):
    """Alternating turns, of which the last is the assistant's."""
    roles = ("assistant", "user")
    return [{"role": roles[i % 2], "content": t} for i, t in enumerate(reversed(texts))][::-1]


def derived(text, *before, **options):
    """The analysis by the rules alone, with no preset match."""
    return examine(make_request(text, context=turns(*before), **options))


def fired(analysis):
    return {finding.rule.id for finding in analysis.findings}


def spec(analysis):
    return {slot.name: (slot.value, slot.source) for slot in reversed(analysis.specification)}
