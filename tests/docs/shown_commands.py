"""The commands that a page shows, each with what it must print and how it must exit.

- A command after `$` must print the lines under it, warnings included. A line of `...` stands for any lines, and
  `...` within a line for any text.
- Its exit status must be that of the last verdict or error that is shown.
- Any other command must exit with 0, unless it ends in a comment that says "exits with N".
"""
import re
import textwrap
import typing

STATUSES = {"MATCH": 0, "DIVERGED": 1, "NOT SIGNED OFF": 1, "acreplay: error:": 2, "INCONCLUSIVE": 3}


class Example(typing.NamedTuple):
    command: str
    shown: list[str] | None = None

    def status(self):
        if said := re.search(r" #.*\bexits with (\d+)", self.command, re.I):
            return int(said[1])
        verdicts = [status for line in self.shown or [] for start, status in STATUSES.items() if line.startswith(start)]
        return verdicts[-1] if verdicts else 0

    def fits(self, printed):
        if self.shown is None:
            return True
        pattern = "".join(r"(?:.*\n)*?" if line.strip() == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
                          for line in self.shown)
        return re.fullmatch(pattern, printed) is not None


def examples_in(text):
    """From the blocks of code, fenced or indented."""
    for fenced, indented in re.findall(r"^ *```\w*\n(.*?)^ *```|(?<=\n\n)((?:    [^\n]*\n|\n(?=    ))+)", text, re.M | re.S):
        before, *prompted = re.split(r"^\$ ", textwrap.dedent(fenced + indented), flags=re.M)
        yield from map(Example, re.findall(r"^(?:build/)?acreplay .*", before, re.M))
        for part in prompted:
            command, *shown = part.rstrip().split("\n")
            yield Example(command, shown)
