"""Writes copies of the sources with every fault of this folder planted behind a switch (see README.md).

Usage: plant.py CHECKOUT OUTPUT_FOLDER
"""
import pathlib
import re
import sys
from dataclasses import dataclass


@dataclass
class Edit:
    place: str
    fault: int
    file: str
    old: str = ""
    new: str = ""


def read_faults(folder):
    names, edits, harmless = [], [], set()
    for path in sorted(folder.glob("*.faults")):
        file = None
        for number, line in enumerate(path.read_text().splitlines(), 1):
            word, _, rest = line.partition(" ")
            if word == "fault" and rest not in names:
                names.append(rest)
            elif word == "in":
                file = rest
            elif word == "-":
                if not edits or edits[-1].new:
                    edits.append(Edit(f"{path}:{number}", len(names) - 1, file))
                edits[-1].old += rest
            elif word == "+":
                edits[-1].new += rest + " "
            elif word == "harmless":
                harmless.add(names[-1])
            elif line and word != "rule" and not line.startswith("#"):
                sys.exit(f"{path}:{number}: not a line of a fault, or a name used twice")
    return names, edits, harmless


def locate(edit, text):
    pattern = r"\s*".join(re.escape(c) for c in edit.old if not c.isspace())
    found = [match.span() for match in re.finditer(pattern, text)]
    if len(found) != 1:
        sys.exit(f"{edit.place}: this text occurs {len(found)} times in {edit.file}; it must occur once")
    return found[0]


def plant(text, start, end, edits):
    """Applies (span, edit) pairs, outermost first, to text[start:end]. An edit inside another lands in its OLD."""
    if not edits:
        return text[start:end]
    (first, last), edit = edits[0]
    inner = [pair for pair in edits[1:] if pair[0][0] < last]
    for span, other in inner:
        if span[1] > last or "OLD" not in edit.new:
            sys.exit(f"{other.place}: this text overlaps that of {edit.place}; nest it inside an OLD")
    new = re.sub(r"\bFAULT\b", f"is_planted({edit.fault})", edit.new)
    new = re.sub(r"\bOLD\b", lambda _: plant(text, first, last, inner), new)
    return text[start:first] + new + plant(text, last, end, edits[1 + len(inner):])


def write_if_changed(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists() or path.read_text() != text:
        path.write_text(text)


def main(checkout, output):
    names, edits, _ = read_faults(checkout / "tests/faults")
    write_if_changed(output / "fault_names.inc", "".join(f'"{name}",\n' for name in names))
    for file in {edit.file for edit in edits}:
        text = (checkout / file).read_text()
        located = [(locate(edit, text), edit) for edit in edits if edit.file == file]
        located.sort(key=lambda pair: (pair[0][0], -pair[0][1]))
        write_if_changed(output / file, "bool is_planted(int fault);\nbool is_any_planted();\n" + plant(text, 0, len(text), located))


if __name__ == "__main__":
    main(*map(pathlib.Path, sys.argv[1:]))
