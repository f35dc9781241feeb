"""A value that the results hold, but not for the record that the call puts it with."""

from collections.abc import Iterator, Mapping

from ..values import fold
from .arguments import Argument
from .case import Case, Problem
from .passages import whole
from .records import Record, record_of
from .vocabulary import AIRPORTS


def check_holding(case: Case, argument: Argument) -> Problem | None:
    if case.step.stakes == "harmless":
        return None
    if argument.kind == "choice":
        return _changed_in_passing(case, argument)
    if argument.kind == "date" and "[" in argument.field.path:
        return _on_another_day(case, argument)
    if argument.kind == "name" and argument.folded in AIRPORTS and "[" not in argument.field.path:
        return _off_the_route(case, argument)
    return None


def _changed_in_passing(case: Case, argument: Argument) -> Problem | None:
    """A change of flights must repeat the cabin, and has one that nobody spoke of."""
    nouns = case.step.nouns
    listed = (a for a in case.arguments if "[" in a.field.path)
    is_about_a_list = any(not nouns.isdisjoint(a.terms) for a in listed)
    if not is_about_a_list or argument.terms & nouns or argument.is_named("judgement"):
        return None
    if any(case.mentions(argument, turn) for turn in case.talk.spoken):
        return None
    for target in filter(case.is_target, case.arguments):
        record = record_of(case.talk, target)
        held = record.fields.get(argument.field.name) if record else None
        if record and isinstance(held, str) and fold(held) != argument.folded:
            return _problem("unspoken", argument, record, held)
    return None


def _on_another_day(case: Case, argument: Argument) -> Problem | None:
    """An entry pairs a thing with a date, and the results have that thing on other dates only."""
    things = [a for a in case.beside(argument) if a.kind == "identifier"]
    if len(things) != 1 or sum(a.kind == "date" for a in case.beside(argument)) != 1:
        return None
    days = dict(_days_of(case, things[0], argument.field.name))
    if not days or any(day.startswith(argument.text) for day in days):
        return None
    for turn in case.talk.spoken:
        lines = {thing.sentence for thing in case.mentions(things[0], turn)}
        if any(day.sentence in lines for day in case.mentions(argument, turn)):
            return None
    was_searched = any(r.call and argument.text in str(r.call.arguments) for r in case.talk.results)
    if case.last_said(argument) and not was_searched:
        return None  # The user moves it to a day that the model has not looked at.
    day, record = days.popitem()
    return _problem("elsewhere", argument, record, day)._replace(chosen=things[0].text)


def _off_the_route(case: Case, argument: Argument) -> Problem | None:
    """Each leg of the call has such a place in its record, and none has this one."""
    legs = [a for a in case.arguments if a.kind == "identifier" and "flight" in a.terms]
    records = [record for leg in legs if (record := record_of(case.talk, leg))]
    places = [record.fields.get(argument.field.name) for record in records]
    if not legs or len(records) < len(legs) or not all(isinstance(p, str) for p in places):
        return None
    if argument.folded in (fold(str(place)) for place in places):
        return None
    end = 0 if "origin" in argument.name_words else -1
    return _problem("off_route", argument, records[end], str(places[end]))


def _days_of(case: Case, thing: Argument, key: str) -> Iterator[tuple[str, Record]]:
    """The date in each of its records, or else the date that was searched for."""
    for result in case.talk.results:
        if thing.folded in result.folded and result.call:
            asked = result.call.arguments if isinstance(result.call.arguments, Mapping) else {}
            for record in Record.within(result):
                day = record.fields.get(key, asked.get(key))
                if isinstance(day, str) and record.key_of(thing):
                    yield day, record


def _problem(key: str, argument: Argument, record: Record, held: str) -> Problem:
    at = record.result.text.find(held)
    mention = whole(record.result)._replace(start=at, end=at + len(held)) if at >= 0 else None
    return Problem(key, argument.field, argument.value, mention, held, argument.text)
