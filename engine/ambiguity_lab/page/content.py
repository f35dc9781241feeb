"""What the page is told when it is built: the numbers of the method, and the examples."""

from pathlib import Path
from typing import Any, get_args

from ..bridge import analysis, typed_call
from ..gate.defaults import NUMBERS
from ..gate.policy import Policy
from ..logs.rows import FORMAT_NAMES
from ..logs.vocabulary import DATA
from ..reading.catalogue import RULES
from ..reading.profile import ProfileName, profile
from ..reading.rules import RuleSet
from ..resolution.analysis import FIELDS
from ..resolution.analyze import analyze
from ..resolution.presets import PRESETS
from ..resources import folder, read_toml
from ..spec import DCRL, HARD_RULES, LIMITS, POLICY, SIGNALS, TAXONOMY

_OPENING = "preset-3"

#: Each state's colour and icon, and its name in plain words.
_LOOKS = {
    "PENDING_SPECIFICATION": ("stop", "Stop"),
    "CLARIFICATION_REQUIRED": ("ask", "Ask first"),
    "READY_WITH_DISCLOSED_ASSUMPTION": ("assume", "Act, with a note"),
    "READY": ("act", "Act"),
}

#: Names for the gaps that are short enough to stand under a word.
_GAP_TAGS = {
    "no_task": "no task",
    "no_revision_goal": "no goal",
    "cut_off": "cut off",
    "no_object": "no object",
    "unresolved_reference": "unresolved",
    "absent_material": "absent",
    "placeholder": "unfilled",
    "vague_scope": "vague scope",
    "missing_argument": "incomplete",
    "contradiction": "conflict",
    "unsettled_word": "unsettled",
}

#: What a wrong guess would cost, in plain words.
_STAKES = {
    "harmless": ("Harmless if wrong.", "The agent asks only when something is plainly missing."),
    "reversible": ("Can be undone if wrong.", "The agent may act on the likeliest reading."),
    "irreversible": ("Hard to undo if wrong.", "The agent must not guess."),
}

_APPROVAL = "ありがとう。進めてください😊"
_GLOSS = "Thanks, please go ahead"
_PLAN = [
    {"role": "user", "content": "Research how coastal cities are adapting to rising seas."},
    {
        "role": "assistant",
        "content": "My plan is to collect recent studies, compare five cities and write a short "
        "report. Shall I go ahead?",
    },
]


def context() -> dict[str, Any]:
    """The templates' variables. `data` is the part that the scripts get too."""
    states = {
        rule.state: rule._asdict() | dict(zip(("tone", "label"), _LOOKS[rule.state], strict=True))
        for rule in HARD_RULES
    }
    presets = [_example(p.id, p.label, p.text, p.context) | {"title": p.title} for p in PRESETS]
    scenes = [
        _example("story-kept", "With its plan", _APPROVAL, _PLAN),
        _example("story-lost", "Plan wiped", _APPROVAL, [])
        | {"gloss": analyze(_GLOSS).recommended_clarification},
    ]
    calls = _calls()
    types = {entry["id"]: entry["name"] for entry in TAXONOMY["types"]}
    return {
        "states": states,
        "presets": presets,
        "opening": next(preset for preset in presets if preset["id"] == _OPENING),
        "scenes": scenes,
        "gloss": _GLOSS,
        "calls": calls,
        "profiles": {name: profile(name).description for name in get_args(ProfileName)},
        "fields": FIELDS,
        "policy": POLICY,
        "signals": SIGNALS,
        "taxonomy": TAXONOMY,
        "dcrl": DCRL,
        "limits": LIMITS,
        "modules": _modules(),
        "gate": {"numbers": NUMBERS, "mode": Policy().mode},
        "logs": {
            "formats": FORMAT_NAMES,
            "encodings": {name: name for name in DATA["encodings"]},
            "file_bytes": DATA["limits"]["page"]["file_bytes"],
        },
        "data": {
            "states": list(states.values()),
            "rehearsal": analysis.REHEARSAL,
            "types": types,
            "tags": {
                rule.id: _GAP_TAGS.get(rule.gaps[0].id, "gap")
                for rule in RULES.values()
                if rule.gaps
            },
            "learnable": DCRL["learnable"],
            "stakes": {
                level: {"label": label, "meaning": meaning}
                for level, (label, meaning) in _STAKES.items()
            },
            "profile": Policy().profile,
            "opening": _OPENING,
            "presets": presets,
            "scenes": scenes,
            "calls": calls,
        },
    }


def _example(name: str, label: str, text: str, turns: list[dict[str, str]]) -> dict[str, Any]:
    """An instruction with its result under each rule set, to show before the engine has loaded."""
    results = {
        rules: analyze(text, context=turns, rules=rules).to_dict() for rules in get_args(RuleSet)
    }
    profiles = {
        rules: analysis.rivals({"base": rules}, text=text, context=turns)["profiles"]
        for rules in results
    }
    request = {"text": text, "context": turns, "call": None}
    return {"id": name, "label": label, **request, "results": results, "profiles": profiles}


def _calls() -> list[dict[str, Any]]:
    """The tool calls, each with its decision."""
    texts = dict.fromkeys(("id", "label", "tool", "proposed", "today?"), str)
    shape = {"examples": [{**texts, "context": [{"*": str}]}], "tools": {"*": str}}
    file = read_toml("page/calls.toml", shape)
    examples = []
    for entry in file["examples"]:
        tools, turns = file["tools"][entry["tool"]], entry["context"]
        call = {"proposed": entry["proposed"], "tools": tools, "today": entry.get("today", "")}
        request = {"text": "", "context": turns, "call": call}
        decision = typed_call.check(**call, context=turns)
        examples.append(
            {"id": entry["id"], "label": entry["label"], **request, "decision": decision}
        )
    return examples


def _modules() -> list[str]:
    """The page's modules, for the browser to fetch at once and not import by import."""
    site = Path(folder("site"))
    paths = [*site.glob("js/**/*.js"), site / "offline.js"]
    return sorted(path.relative_to(site).as_posix() for path in paths)
