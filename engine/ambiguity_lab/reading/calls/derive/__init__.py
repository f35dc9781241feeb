"""Values that nobody said, but that follow from what was said."""

from ..arguments import Argument
from ..case import Case
from .figures import Ways
from .moments import derive_date, derive_time
from .names import derive_choice, derive_identifier, derive_name
from .numbers import derive_number
from .sums import derive_sum

_BY_KIND = {
    "sum": derive_sum,
    "number": derive_number,
    "date": derive_date,
    "time": derive_time,
    "choice": derive_choice,
    "name": derive_name,
    "identifier": derive_identifier,
}


def derivations(case: Case, argument: Argument) -> Ways:
    return _BY_KIND[argument.kind](case, argument)
