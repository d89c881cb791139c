"""Runs the suite's cases of motion, or of collision, on each fault of the core as a port. Holds the rules that it names to the fault's `rule` line, and
requires that one fault mostly gives one cause.

Usage: rules_test.py ACREPLAY
"""
import collections
import concurrent.futures
import json
import os
import pathlib
import re
import shlex
import subprocess
import sys
import tempfile
from xml.etree import ElementTree

MOST_CAUSES, LEAST_SHARE_WITH_ONE = 3, 0.8
FOLDERS = [path.name for path in (pathlib.Path(__file__).parents[2] / "traces").iterdir() if path.is_dir()]


def rules_of_core_faults():
    for path in sorted(pathlib.Path(__file__).parent.glob("*.faults")):
        for block in re.split(r"^fault ", path.read_text(), flags=re.M)[1:]:
            if re.search(r"^in core/", block, re.M):
                rules = " ".join(re.findall(r"^rule (.*)", block, re.M)).split()
                yield block.split()[0], rules, "harmless" in block.splitlines(), path.stem == "collision"


def try_fault(program, fault, rules, is_harmless, is_of_collision):
    """Returns how many causes it gives, or None if it should give none; and any complaint."""
    port = f"ACREPLAY_FAULT={fault} {shlex.quote(program + '-faulty')} port"
    filters = [f"--filter={name}/*" for name in FOLDERS if (name in ("collision", "land")) == is_of_collision]
    with tempfile.TemporaryDirectory() as folder:
        junit = pathlib.Path(folder, "junit.xml")
        run = subprocess.run([program, "run", "--no-db", "--json", "--junit", junit, "--jobs", "1", "--port", port, *filters],
                             capture_output=True, text=True)
        reports = "\n".join(ElementTree.parse(junit).getroot().itertext())
    causes = len(json.loads(run.stdout)["causes"])
    if is_harmless:
        return None, f"the suite accuses {fault}, which is harmless" if causes else None
    named = set(re.findall(r"^  rule +([a-z-]+):", reports, re.M))
    if not named <= set(rules) or not set(rules[:1]) <= named:
        return causes, f"{fault} breaks {rules}, but its reports name {sorted(named)}"
    return causes, f"{fault} gives {causes} causes" if causes > MOST_CAUSES else None


with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
    counts, complaints = zip(*pool.map(lambda each: try_fault(sys.argv[1], *each), rules_of_core_faults()))
counts = [count for count in counts if count is not None]
print("faults by their count of causes:", dict(sorted(collections.Counter(counts).items())))
if counts.count(1) < LEAST_SHARE_WITH_ONE * len(counts):
    complaints += ("too few faults give one cause",)
sys.exit("\n".join(filter(None, complaints)) or None)
