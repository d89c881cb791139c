"""Runs the suite on each fault of the core as a port, and holds the rules that it names to the fault's `rule` line.

Usage: rules_test.py ACREPLAY
"""
import concurrent.futures
import os
import pathlib
import re
import shlex
import subprocess
import sys


def rules_of_core_faults():
    for path in sorted(pathlib.Path(__file__).parent.glob("*.faults")):
        for block in re.split(r"^fault ", path.read_text(), flags=re.M)[1:]:
            if re.search(r"^in core/", block, re.M):
                yield block.split()[0], " ".join(re.findall(r"^rule (.*)", block, re.M)).split()


def complaint(program, fault, rules):
    port = f"ACREPLAY_FAULT={fault} {shlex.quote(program + '-faulty')} port"
    report = subprocess.run([program, "run", "--no-db", "--all", "--jobs", "1", "--port", port],
                            capture_output=True, text=True).stdout
    named = set(re.findall(r"^  rule +([a-z-]+):", report, re.M))
    if not named <= set(rules) or not set(rules[:1]) <= named:
        return f"{fault} breaks {rules}, but its reports name {sorted(named)}"


with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
    complaints = pool.map(lambda pair: complaint(sys.argv[1], *pair), rules_of_core_faults())
    sys.exit("\n".join(filter(None, complaints)) or None)
