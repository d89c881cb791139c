"""Switches on each planted fault in turn, and says whether the tests notice. Run it by ci/faults.

Usage: score.py BUILD_FOLDER [FAULT...]. Exits with 1 if a fault survives.
"""
import concurrent.futures
import os
import pathlib
import re
import subprocess
import sys

from plant import read_faults

GROUPS = ["core", "decoders", "harness", "cli"]
# These are quick, and catch most faults in verdicts, so they are tried first.
LIKELIEST = "--gtest_filter=PortOutputs.*:Recordings.*:Folders.*:Renderings.*:KnownFailures.*:Regressions.*:History.*:Levels.*:Options.*:Auditing.*:Questions.*"
SECONDS_FOR_A_PROGRAM = 600
SUITE = "the built-in suite"


class Trial:
    def __init__(self, twins, in_verdicts):
        self.in_verdicts = in_verdicts
        self.twins = twins
        # Only what everybody has may catch a fault.
        self.environment = dict(os.environ, ACREPLAY_PROGRAM_FOLDER=twins, ACREPLAY_WITHOUT_SHARED="1")

    def run(self, fault, *command):
        return subprocess.run(command, env=dict(self.environment, ACREPLAY_FAULT=fault), capture_output=True, text=True,
                              errors="replace", timeout=SECONDS_FOR_A_PROGRAM)

    def catcher(self, fault, layer):
        """What fails first with this fault on; or None."""
        if layer == "core" and self.run(fault, self.twins / "acreplay", "run", "--no-db").returncode != 0:
            return SUITE
        trials = [(group, "--gtest_filter=*") for group in sorted(GROUPS, key=lambda group: group != layer)]
        for group, tests in [("cli", LIKELIEST)] * (fault in self.in_verdicts) + trials:
            program = self.twins / f"test_{group}"
            done = self.run(fault, program, tests, "--gtest_fail_fast", "--gtest_brief=1") if program.exists() else None
            if done and done.returncode != 0:
                failed = re.search(r"\[  FAILED  \] (\S+?),? ", done.stdout)
                return failed[1] if failed else f"a crash of test_{group}"
        return None


def main(build, wanted):
    names, edits, harmless = read_faults(pathlib.Path(__file__).parent)
    layers = {names[edit.fault]: edit.file.partition("/")[0] for edit in edits}
    faults = wanted or [name for name in names if name not in harmless]
    trial = Trial(build / "twins", {names[edit.fault] for edit in edits if re.search("(verdicts|senders).faults", edit.place)})
    with concurrent.futures.ThreadPoolExecutor(int(os.environ.get("JOBS", os.cpu_count()))) as pool:
        without_a_fault = pool.submit(trial.catcher, "", "core")
        catchers = {}
        for fault, catcher in zip(faults, pool.map(lambda fault: trial.catcher(fault, layers[fault]), faults)):
            catchers[fault] = catcher
            print(f"{fault:<44}{catcher or 'SURVIVED'}", flush=True)
        if without_a_fault.result():
            sys.exit(f"{without_a_fault.result()} fails with no fault at all, so this shows nothing")

    print("\n| faults in | planted | caught by the tests | by the built-in suite alone |\n|---|---|---|---|")
    for layer in sorted(set(layers[fault] for fault in faults)):
        own = [catchers[fault] for fault in faults if layers[fault] == layer]
        print(f"| `{layer}/` | {len(own)} | {len(own) - own.count(None)} | {own.count(SUITE) if layer == 'core' else ''} |")
    return None in catchers.values()


if __name__ == "__main__":
    sys.exit(main(pathlib.Path(sys.argv[1]).resolve(), sys.argv[2:]))
