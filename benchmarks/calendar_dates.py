"""Times counting the tilings for every date of the calendar puzzle. Usage: calendar_dates.py RUNS FILE."""

import calendar
import sys
import timeit

import dlx

PUBLISHED_TOTAL = 24405


def count_every_date() -> None:
    """Count each date as a user would, from reading the file on."""
    total = 0
    for month in range(1, 13):
        for day in range(1, calendar.monthrange(2024, month)[1] + 1):
            total += dlx.Tiling.read(sys.argv[2], leave=[calendar.month_abbr[month], day]).count(threads=1)
    if total != PUBLISHED_TOTAL:
        sys.exit(f"benchmarks: the calendar has {PUBLISHED_TOTAL} tilings, not {total}")


if __name__ == "__main__":
    seconds = min(timeit.repeat(count_every_date, number=1, repeat=int(sys.argv[1])))
    print(f"| The 24,405 tilings of the calendar's 366 dates, from Python | {seconds:.3g} |")
