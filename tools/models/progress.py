"""The progress that every back end reports while it writes."""

from tools.base.job import Progress, report


def report_written(done: int, total: int) -> None:
    report(Progress("Writing", done, total))
