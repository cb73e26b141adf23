"""Dates as CT's files spell them."""

import re
from datetime import date

DATE = r"(?<!\d)(\d{4}) ?[-/年.] ?(\d{1,2}) ?[-/月.] ?(\d{1,2})(?!\d)(?: ?日)?"


def dates_in(text: str) -> list[date]:
    found = []
    for year, month, day in re.findall(DATE, text):
        try:
            found.append(date(int(year), int(month), int(day)))
        except ValueError:
            continue
    return found


def first_date(text: str) -> date | None:
    return next(iter(dates_in(text)), None)
