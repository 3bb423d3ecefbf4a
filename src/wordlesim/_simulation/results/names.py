"""The names that a statistic of the user's own may have."""

import re
from collections.abc import Iterable

from wordlesim._base.errors import WordleSimError, brief, check_text

# A statistic has a column under its own name, and one with each of these after it.
_SUFFIXES = "_total", "_low", "_high"
# The built-in statistics, and the columns of results, comparisons and their files.
_BUILT_IN = re.compile(
    r"(all_greens_rate|mean_guesses|loss_rate|cost)_(low|high)|won_in_\d+"
    r"|all_greens_rate|mean_guesses|loss_rate|unknown_rate|mean_cost"
    r"|word|weight|attempts|all_greens|total_guesses|squared_guesses|losses|unknown"
    r"|name|standard_error|tied_with_best|unknown_answers|version"
)


def check_names(names: Iterable[str]) -> None:
    owners: dict[str, str] = {}
    for name in names:
        check_text("a statistic's name", name)
        if not name or name != name.strip() or not name.isprintable():
            raise WordleSimError(
                f"a statistic's name must be printable text with no space at either end, "
                f"not {brief(name)}"
            )
        if _BUILT_IN.fullmatch(name.lower()):
            raise WordleSimError(
                f"a statistic cannot be named {brief(name)}, because a built-in statistic or "
                "column has that name"
            )
        for column in (name, *(name + suffix for suffix in _SUFFIXES)):
            if owners.setdefault(column, name) != name:
                raise WordleSimError(
                    f"the statistics {brief(owners[column])} and {brief(name)} would both have "
                    f"a column named {brief(column)}"
                )
