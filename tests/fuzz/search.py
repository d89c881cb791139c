#!/usr/bin/env python3
"""Runs libFuzzer on each target until its coverage has stopped growing, and prints a table. See docs/testing.md.

    search.py FUZZER FOLDER [SECONDS] [TARGET...]

With SECONDS, each target gets that much processor time instead; 0 only prints the table. All that the search has
learnt is in FOLDER/corpus, so it can be stopped at any time and goes on where it was. Several builds may share the
folder; each keeps the count of its own runs beside its FUZZER.
"""
import contextlib
import hashlib
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

LEAST_SECONDS = 60  # A target has stopped growing if it has searched for this much processor time,
MOST_GROWTH = 0.005  # and the later half of its runs added no more than this share to its edges.
FIRST_ROUND_SECONDS = 15

# These read the same kind of file, so each also tries what the others have found.
FAMILIES = [{"logs", "log-diff", "log-check", "log-replay", "log-transitions", "log-in-capture", "client-logs",
             "port-output", "port-answers", "port-transitions"},
            {"capture-check", "capture-audit", "capture-replay", "capture-timeline", "capture-excerpt"},
            {"archives", "frames", "dereth", "holtburger"}, {"transitions", "obstacles"}, {"core", "core-on-land"}]

# Noting in full where each block was allocated is slow. Run a finding again to see that.
ASAN_OPTIONS = "malloc_context_size=2:quarantine_size_mb=32:handle_abort=1"


class Target:
    def __init__(self, name, folder, own_folder):
        self.name = name
        self.corpus = folder / "corpus" / name
        self.kin = [self.corpus.with_name(other) for family in FAMILIES if name in family for other in family - {name}]
        self.tried = self.corpus.with_suffix(".tried")  # The hashes of its kin's files that it has been offered.
        self.found = folder / "found" / name
        self.log = own_folder / f"{name}.log"
        self.history = own_folder / f"{name}.json"
        self.rounds = json.loads(self.history.read_text()) if self.history.exists() else []

    def total(self, key):
        return sum(each[key] for each in self.rounds)

    def edges(self):
        return self.rounds[-1]["edges"] if self.rounds else 0

    def late_edges(self):
        """Those that came in the later half of the runs. Between rounds they come from kin, or from a rebuild."""
        half, before, gained, last = self.total("runs") / 2, 0, 0, 0
        for each in self.rounds:
            between = max(0, each["edges"] - sum(count for _, count in each["gains"]) - last)
            gained += sum(count for run, count in [(0, between), *each["gains"]] if before + run > half)
            before, last = before + each["runs"], each["edges"]
        return gained

    def has_stopped(self):
        return self.total("seconds") >= LEAST_SECONDS and self.late_edges() <= MOST_GROWTH * self.edges()

    def offer_kin_files(self, folder):
        """Puts those that it has not tried yet into the folder. Reading them all anew would take most of a round."""
        self.offered = set(self.tried.read_text().split()) if self.tried.exists() else set()
        for path in (path for kin in self.kin for path in kin.glob("*")):
            with contextlib.suppress(FileNotFoundError):  # A running search replaces files by shorter ones.
                content = path.read_bytes()
                name = hashlib.sha1(content).hexdigest()
                if name not in self.offered:
                    (folder / name).write_bytes(content)
                    self.offered.add(name)

    def findings(self):
        return {(path.name, path.stat().st_mtime_ns) for path in self.found.glob("*")}

    def start(self, fuzzer, seconds, scratch):
        self.corpus.mkdir(parents=True, exist_ok=True)
        self.found.mkdir(parents=True, exist_ok=True)
        self.seconds_given = seconds
        offer = Path(tempfile.mkdtemp(dir=scratch))
        self.offer_kin_files(offer)
        self.findings_before = self.findings()
        variables = {"ASAN_OPTIONS": ASAN_OPTIONS, "UBSAN_OPTIONS": "print_stacktrace=1", **os.environ,
                     "TMPDIR": scratch, "ACREPLAY_FUZZ": self.name}
        both = [str(fuzzer), str(self.corpus), "-rss_limit_mb=2048", f"-artifact_prefix={self.found}/",
                "-timeout=0", "-report_slow_units=100000",  # The fuzzer itself knows a hang, by processor time.
                "-use_counters=0"]  # Else every second run is kept, for going round some loop once more.
        merge = shlex.join([*both, "-merge=1", str(offer)]) if any(offer.iterdir()) else "true"
        fuzz = shlex.join(["env", f"ACREPLAY_FUZZ_SECONDS={seconds}", f"ACREPLAY_FUZZ_SEEDS={self.corpus}", *both,
                           f"-dict={self.corpus}.dict", "-reload=0", "-entropic_scale_per_exec_time=1",
                           "-print_funcs=0", "-print_final_stats=1"])
        with self.log.open("w") as log:
            return subprocess.Popen(f"{merge} && exec {fuzz}", shell=True, env=variables, cwd=scratch,
                                    stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def take_round(self, seconds_used):
        text = self.log.read_text(errors="replace").rpartition("MERGE-OUTER")[2]
        seen = [(int(run), int(edges)) for run, edges in re.findall(r"^#(\d+)\t(?:INITED|NEW) +cov: (\d+)", text, re.M)]
        runs = re.search(r"number_of_executed_units: (\d+)", text)
        if not seen or not runs:
            return
        corpus_runs = seen[0][0]
        gains = [(run - corpus_runs, edges - before) for (_, before), (run, edges) in zip(seen, seen[1:]) if edges > before]
        self.tried.write_text("\n".join(self.offered))
        seconds = min(seconds_used, self.seconds_given)  # The rest went to reading the corpus.
        self.rounds.append({"runs": int(runs[1]) - corpus_runs, "seconds": seconds, "edges": seen[-1][1], "gains": gains})
        new = self.history.with_suffix(".new")
        new.write_text(json.dumps(self.rounds))
        new.replace(self.history)


def search(fuzzer, targets, seconds):
    """Gives a round to whichever target has had the least time. Returns whether any found a fault."""
    waiting = [target for target in targets if seconds is not None or not target.has_stopped()]
    jobs = int(os.environ.get("JOBS", os.cpu_count()))
    running, interrupts, has_found = {}, [], False

    def end_rounds(number, _frame):
        interrupts.append(number)
        for pid in running:
            os.kill(pid, signal.SIGUSR1)

    signal.signal(signal.SIGINT, end_rounds)
    signal.signal(signal.SIGTERM, end_rounds)
    with tempfile.TemporaryDirectory(dir="/dev/shm" if os.access("/dev/shm", os.W_OK) else None) as scratch:
        while running or (waiting and not interrupts):
            if waiting and not interrupts and len(running) < jobs:
                target = min(waiting, key=lambda each: each.total("seconds"))
                waiting.remove(target)
                process = target.start(fuzzer, seconds or max(FIRST_ROUND_SECONDS, target.total("seconds") / 2), scratch)
                running[process.pid] = (target, process)
                continue
            pid, status, usage = os.wait4(-1, 0)
            target, _ = running.pop(pid)
            target.take_round(usage.ru_utime + usage.ru_stime)
            # A merge goes on after a crash, and only leaves its input behind.
            if (status != 0 and not interrupts) or target.findings() - target.findings_before:
                has_found = True
                print(f"{target.name}: FOUND a fault; see {target.log}. Once it is mended, keep its input in "
                      f"tests/fuzz/kept/{target.name}.", flush=True)
            elif seconds is None and not target.has_stopped():
                waiting.append(target)
    return has_found


def print_table(targets):
    print("| target | runs | processor time | edges | of those, in the later half | stopped growing |")
    print("|---|---|---|---|---|---|")
    for target in targets:
        print(f"| `{target.name}` | {target.total('runs'):,} | {target.total('seconds'):,.0f} s | {target.edges():,} "
              f"| {target.late_edges():,} | {'yes' if target.has_stopped() else 'no'} |")


def main(fuzzer, folder, *words):
    fuzzer, folder = Path(fuzzer).resolve(), Path(folder).resolve()
    known = subprocess.run([fuzzer], check=True, capture_output=True, text=True).stdout.split()
    seconds = int(words[0]) if words and words[0].isdigit() else None
    names = words[0 if seconds is None else 1:] or known
    for name in names:
        if name not in known:
            sys.exit(f"There is no target '{name}'. These are: {', '.join(known)}.")
    targets = [Target(name, folder, fuzzer.parent) for name in names]
    has_found = seconds != 0 and search(fuzzer, targets, seconds)
    print_table(targets)
    return 1 if has_found else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
