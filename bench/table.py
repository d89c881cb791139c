"""Times whole processes of acreplay beside their baselines, and prints the tables of docs/speed.md."""
import argparse
import gzip
import json
import os
import pathlib
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from dataclasses import dataclass

import scenarios

ROOT = pathlib.Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "tests/record"))
from relayed import Relayed

SHARED = ROOT.parent / "shared"
CROWD = ROOT / "bench/replay/crowd.scn"
LAND = ROOT / "decoders/land"
STAND_IN = ROOT / "decoders/motion/standin.motion.json"


@dataclass
class Cost:
    seconds: float
    mebibytes: float

    def __str__(self):
        return f"{self.seconds:.3g} s, {self.mebibytes:.0f} MiB"


def run(*command, may_refuse=False, **options):
    """Returns the standard output. A verdict's exit status is no failure."""
    done = subprocess.run(list(map(str, command)), **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options})
    if done.returncode not in (0, 1, 3) and not (may_refuse and done.returncode == 2):
        raise SystemExit(f"{' '.join(map(str, command))}: {done.stderr.decode()}")
    return done.stdout


class Bench:
    def __init__(self, build, capture, work, rounds):
        self.acreplay, self.tools = build / "acreplay", build / "bench"
        self.capture, self.work, self.rounds = capture, work, rounds

    def costs(self, *commands, rounds=None, may_refuse=False):
        """The best time of each. The commands take turns, so that the machine's noise falls on all alike."""
        best = [float("inf")] * len(commands)
        for _ in range(rounds or self.rounds):
            for index, command in enumerate(commands):
                start = time.perf_counter()
                run(*command, may_refuse=may_refuse, stdout=subprocess.DEVNULL)
                best[index] = min(best[index], time.perf_counter() - start)
        return [Cost(seconds, self.peak_memory(command)) for seconds, command in zip(best, commands)]

    def peak_memory(self, command):
        run("/usr/bin/time", "-o", self.work / "peak", "-f", "%M", *command, may_refuse=True, stdout=subprocess.DEVNULL)
        return int((self.work / "peak").read_text().split()[-1]) / 1024

    def instructions(self, *command):
        run("valgrind", "--tool=callgrind", f"--callgrind-out-file={self.work}/calls", *command)
        return int(re.search(r"^summary: (\d+)", (self.work / "calls").read_text(), re.M)[1])

    def scenario(self, name, text):
        (self.work / name).write_text(text)
        return self.work / name

    def copies_of_capture(self, copies):
        path = self.work / f"{copies}.pcap"
        if not path.exists():
            run(self.tools / "repeat_capture", self.capture, copies, path)
        return path

    def folder_of_captures(self, copies):
        folder = self.work / f"{copies}-captures"
        folder.mkdir(exist_ok=True)
        for copy in range(copies):
            shutil.copyfile(self.capture, folder / f"{copy:03}{self.capture.suffix}")
        return folder

    def log_of(self, scenario, first, count):
        """That many of the replay's calls, as a debugger prints them."""
        hits = [line.split(" ", 1)[1] for line in run(self.acreplay, "replay", scenario).decode().splitlines()
                if line.startswith("[") and "::" in line][first:first + count]
        return self.scenario("long.log", "".join(f"[{n}] {re.sub(r' tick=[0-9]+', '', hit)}\n" for n, hit in enumerate(hits, 1)))

    def suite(self, name, copies):
        """The reference scenarios that are at hand, that many times over."""
        pairs = [(ROOT / "traces" / trace.relative_to(ROOT / "expected").with_suffix(".scn"), trace)
                 for trace in ROOT.glob("expected/*/*.trace") if trace.read_text().startswith("# origin: reference")]
        pairs += [(scenario, scenario.with_suffix(".trace")) for scenario in SHARED.glob("reference/random/*.scn")]
        for copy in range(copies):
            for folder, files in zip(("traces", "expected"), zip(*pairs)):
                (self.work / name / folder / str(copy)).mkdir(parents=True, exist_ok=True)
                for file in files:
                    shutil.copyfile(file, self.work / name / folder / str(copy) / file.name)
        return self.work / name, len(pairs) * copies

    def replay_rows(self):
        replay = (self.acreplay, "replay", CROWD, "--data", STAND_IN)
        instructions = self.instructions(*replay, "--quiet") / 1e9
        lines = run(*replay).count(b"\n")
        quiet, traced, printed = self.costs((*replay, "--quiet"), replay, (self.tools / "fmt_lines", lines))
        yield ("`replay crowd.scn --quiet`", f"{instructions:.3f} G instructions, {1.5 / quiet.seconds:.1f} M object-ticks/s",
               "", "at most 0.6 G", instructions <= 0.6)
        speed, ratio = lines / traced.seconds / 1e6, traced.seconds / printed.seconds
        yield (f"the same, writing {lines:,} lines", f"{speed:.1f} M lines/s; {ratio:.2f} × fmt", f"fmt: {printed}",
               "5 M lines/s; 0.59 ×", speed >= 5 and round(ratio, 2) <= 0.59)

    def land_rows(self):
        repeat = (self.tools / "repeat_moves", ROOT / "traces/collision/random.tsv")
        moves = int(run(*repeat, 1))
        each = (self.instructions(*repeat, 2) - self.instructions(*repeat, 1)) // moves
        yield (f"a transition: the {moves} moves of `random.tsv`", f"{each:,} instructions", "GDLE's code: 25,900",
               "at most 13,000", each <= 13_000)
        run(self.tools / "padded_cell_dat", self.work / "padded.dat")
        one_row = self.scenario("one.tsv", "".join(repeat[1].read_text().splitlines(True)[:4]))
        padded, plain = self.costs(*((self.acreplay, "check", one_row, "--land", dat, "--objects", LAND / "land_objects.tsv")
                                     for dat in (self.work / "padded.dat", LAND / "land_cell.dat")))
        yield ("`check` of one row, with a cell dat padded to 805,348 files", str(padded), f"not padded: {plain}", "0.1 s, 64 MiB",
               padded.seconds < 0.1 and padded.mebibytes < 64)

    def capture_rows(self):
        big = self.copies_of_capture(round(201e6 / self.capture.stat().st_size))
        loop, inspect, check, audit = self.costs((self.tools / "bare_pcap_loop", big),
                                                 *((self.acreplay, command, big) for command in ("inspect", "check", "audit")))
        ratio = inspect.seconds / loop.seconds
        yield ("`inspect` of 200 MB", f"{inspect}; {ratio:.1f} ×", f"bare libpcap loop: {loop}", "4 ×, 64 MiB",
               ratio <= 4 and inspect.mebibytes < 64)
        for work, cost in (("`check` of all its clients, with every kind of evidence", check), ("`audit` of the same", audit)):
            ratio = cost.seconds / loop.seconds
            yield work, f"{cost}; {ratio:.1f} ×", "the same", "6 ×, 64 MiB", ratio <= 6 and cost.mebibytes < 64

    def folder_rows(self):
        folder = self.folder_of_captures(500)
        loop, *costs = self.costs((self.tools / "bare_pcap_loop", *sorted(folder.iterdir())),
                                  *((self.acreplay, command, folder) for command in ("check", "audit")), rounds=3)
        for work, cost, baseline in zip(("`check` of a folder of 500 captures", "`audit` of the same"), costs,
                                        (f"bare libpcap loop: {loop}", "the same")):
            ratio = cost.seconds / loop.seconds
            yield work, f"{cost}; {ratio:.1f} ×", baseline, "15 ×, 64 MiB", ratio <= 15 and cost.mebibytes < 64

    def stranger_rows(self):
        """Copies ask the same questions about movement, which are answered once. Strangers ask their own."""
        one, two = (self.instructions(self.acreplay, "check", self.folder_of_captures(count)) for count in (1, 2))
        start = self.instructions(self.acreplay, "--version")
        loop = self.instructions(self.tools / "bare_pcap_loop", self.capture)
        yield ("`check` of a capture like none before it", f"{(one - start) / 1e6:.0f} M instructions; {(one - start) / loop:.1f} ×",
               f"a second copy: {(two - one) / 1e6:.0f} M; bare libpcap loop: {loop / 1e6:.1f} M", "", None)

    def shrink_rows(self):
        text = run(self.acreplay, "convert", self.capture, "--to", "scenario").decode()
        source = "the capture's scenario"
        if text.count("\nupdate_motion") < 500 or "\nhold_run" not in text:
            text, source = scenarios.busy_visit(), "a made-up visit"
        scenario, runs = self.scenario("visit.scn", text), self.work / "runs"
        for work, edit, target in ((f"`shrink` of {source}, for a port that ignores `hold_run`", "!/^hold_run/", 2),
                                   ("the same, for a port that loses its 500th `update_motion`", "!/^update_motion/ || ++n != 500", 15)):
            port = ("--port", f"echo >>{shlex.quote(str(runs))}; awk '{edit}' {{scenario}} | "
                              f"{shlex.quote(str(self.acreplay))} replay - --data {{data}}")
            shrink = (self.acreplay, "shrink", scenario, *port, "-o", self.work / "short.scn", "--json")
            runs.write_text("")
            lines, count = json.loads(run(*shrink))["lines"], len(runs.read_text())
            cost, once = self.costs(shrink, (self.acreplay, "check", scenario, *port), rounds=3)
            yield work, f"{cost}; {count} runs, to {lines} lines", f"`check` with that port: {once}", f"{target} s", cost.seconds <= target

    def record_rows(self):
        def median_ms(send):
            return statistics.median(timeit.repeat(send, number=1, repeat=5000)) * 1000

        with Relayed([self.acreplay], self.work) as relay:
            server, packet = relay.server[0], bytes(400)
            direct = median_ms(lambda: (relay.client.sendto(packet, server.getsockname()), server.recv(65536)))
            added = median_ms(lambda: relay.to_server(packet)) - direct
            yield "`record`: a packet's way, at the median", f"{added:.3f} ms more", f"without it: {direct:.3f} ms", "1 ms more", added < 1
            lost = 50_000 - relay.flood(50_000, 5000)
            yield "`record` of 5,000 packets a second, for 10 s", f"{lost} lost", "", "none", lost == 0

    def diff_rows(self):
        run(self.tools / "diff_inputs", self.work)
        for name, work in (("few", "`diff` of a million calls a side, 100 edits"), ("many", "the same, 10,000 edits"),
                           ("cut", "the same, 50,000 calls cut"), ("unrelated", "two unrelated traces")):
            ours = (self.acreplay, "diff", self.work / "base.trace", self.work / f"{name}.trace", "--whole")
            own, gnu = self.costs(ours, ("diff", self.work / "base.txt", self.work / f"{name}.txt"),
                                  rounds=1 if name == "unrelated" else None)
            minimal, ratio = json.loads(run(*ours, "--json"))["after"]["minimal"], own.seconds / gnu.seconds
            target, met = (("0.2 ×", ratio <= 0.2) if name == "unrelated" else
                           ("1 ×, minimal, 100 MiB", ratio <= 1 and minimal and own.mebibytes < 100))
            yield work, f"{own}, {'' if minimal else 'not '}minimal; {ratio:.2f} ×", f"GNU diff: {gnu}", target, met

    def suite_rows(self):
        suite, cases = self.suite("suite", 1)
        [cost] = self.costs((self.acreplay, "run", suite, "--db", self.work / "runs.db"))
        yield f"`run` of {cases} reference scenarios, stored", str(cost), "", "0.5 s", cost.seconds < 0.5
        world, entered = self.costs(*((self.acreplay, "run", "--no-db", "--port", f"'{self.acreplay}' port --entry {entry}")
                                      for entry in ("world", "object")))
        ratio = entered.seconds / world.seconds
        yield "the built-in suite on a port entered at `object`", f"{entered}; {ratio:.2f} ×", f"at `world`: {world}", "3 ×", ratio <= 3
        small = self.scenario("small.scn", "spawn 1 table=0x09000001\ndo_motion 1 WalkForward\ntick 30\n")
        [cost] = self.costs((self.acreplay, "replay", small), rounds=30)
        yield "`replay` of three lines", f"{cost.seconds * 1000:.1f} ms", "", "10 ms", cost.seconds < 0.01

    def log_rows(self):
        log = self.log_of(self.scenario("turns.scn", scenarios.walk_run_and_stop(20, 120)), 0, 44_000)
        check, read = self.instructions(self.acreplay, "check", log, "--data", STAND_IN), self.instructions(self.acreplay, "inspect", log)
        yield ("`check` of a log of 44,000 hits, with data: 20 objects walk, run and stop", f"{check / 1e9:.2f} G instructions",
               f"`inspect` of it: {read / 1e9:.2f} G", "1 G", check <= 1e9)

    def evidence_rows(self):
        log = self.log_of(CROWD, 100_000, 50_000)
        [cost] = self.costs((self.acreplay, "check", log, "--data", STAND_IN), rounds=3)
        yield "`check` of a log of 50,000 of the crowd's hits, with data", str(cost), "", "5 s", cost.seconds < 5

        # Only what is asked for is read, so a hole stands in for the rest of the real file.
        dat = self.work / "client_portal.dat"
        dat.write_bytes(gzip.decompress((ROOT / "tests/data/dat/standin_portal.dat.gz").read_bytes()))
        os.truncate(dat, 927_000_000)
        [cost] = self.costs((self.acreplay, "replay", ROOT / "traces/own-movement/walk-to-run.scn", "--data", dat))
        yield ("`replay` with a stand-in dat padded to 927 MB", str(cost), "", "0.1 s, 50 MiB",
               cost.seconds < 0.1 and cost.mebibytes < 50)

    def viewer_rows(self):
        results = json.loads(run(self.tools / "viewer_bench", "--benchmark_format=json",
                                 env=dict(os.environ, ACREPLAY_BENCH_INPUT=self.capture)))["benchmarks"]
        empty, crowd, seek, whole = (result["real_time"] for result in results)  # In milliseconds.
        yield ("the viewer: 20 objects at 1280 × 720, on software GL", f"{1000 / crowd:.0f} frames/s",
               f"none: {1000 / empty:.0f} frames/s", "30 frames/s", 1000 / crowd >= 30)
        yield "the viewer: a seek in the capture", f"{seek:.1f} ms", f"playing it all: {whole:.0f} ms", "200 ms", seek < 200

    def growing_commands(self, times):
        """For each kind of work, what makes its command at `times` its smaller size."""
        def on(command, make, *sizes, options=()):
            return lambda: (command, self.scenario(f"growing{times}.scn", make(*sizes)), *options)

        def on_capture(command):
            return lambda: (command, self.copies_of_capture(10 * times))

        def diff():
            traces = self.work / f"traces{times}"
            traces.mkdir()
            run(self.tools / "diff_inputs", traces, 100_000 * times)
            return "diff", traces / "base.trace", traces / "few.trace", "--whole"

        def report():
            suite, database = self.suite("suite", 1)[0], self.work / f"{times}.db"
            for _ in range(5 * times):
                run(self.acreplay, "run", suite, "--db", database)
            return "report", "html", "--db", database, "-o", self.work / "page.html"

        port = ("--port", f"{shlex.quote(str(self.acreplay))} port")
        return {"`replay`: objects": on("replay", scenarios.walkers, 500 * times, 1000),
                "`replay`: ticks and lines": on("replay", scenarios.walkers, 10, 100_000 * times),
                "`replay`: objects that move to one target, and stop": on("replay", scenarios.followers, 8000 * times, options=["--quiet"]),
                "`replay`: motions with no tick between them": on("replay", scenarios.motions_without_ticks, 16_000 * times, options=["--quiet"]),
                "`check`: `expect` lines, with a port": on("check", scenarios.expectations_in_turn, 1000 * times, options=port),
                "`check`: objects in one group of `expect` lines": on("check", scenarios.expectations_in_one_group, 2000 * times),
                "`check`: objects in one group of `expect ends` lines": on("check", scenarios.paths_in_one_group, 2000 * times),
                "`inspect`: bytes and connections": on_capture("inspect"),
                "`decode`: bytes and connections": on_capture("decode"),
                "`check`: bytes and connections": on_capture("check"),
                "`audit`: bytes and connections": on_capture("audit"),
                "`check`: captures in a folder": lambda: ("check", self.folder_of_captures(20 * times)),
                "`diff`: calls": diff,
                "`run`: cases": lambda: ("run", self.suite(f"suite{times}", times)[0], "--db", self.work / f"cases{times}.db"),
                "`report html`: stored runs": report}

    def growth_rows(self, wanted):
        small, large = self.growing_commands(1), self.growing_commands(10)
        for work in (work for work in small if any(text in work for text in wanted)):
            one, ten = self.costs((self.acreplay, *small[work]()), (self.acreplay, *large[work]()), rounds=3,
                                  may_refuse="no tick" in work)
            yield work, str(one), str(ten), f"{ten.seconds / one.seconds:.1f} ×", ten.seconds <= 12 * one.seconds


def print_table(heads, groups):
    print("|", " | ".join(heads), "| met |\n" + "|---" * (len(heads) + 1) + "|")
    for rows in groups:
        for *cells, met in rows:
            print("|", " | ".join(cells), "|", {True: "yes", False: "**no**", None: ""}[met], "|", flush=True)
    print()


def main():
    academy = SHARED / "samples/captures/retail-2017-academy.pcap"
    known = "replay land capture folder stranger record diff suite shrink log evidence viewer growth".split()
    parser = argparse.ArgumentParser(prog="ci/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", default=known,
                        help=f"{', '.join(known)} (default: all); growth:TEXT is only the rows of growth that hold TEXT")
    parser.add_argument("--capture", type=pathlib.Path, help="a pcap of one client, to be repeated up to 200 MB",
                        default=academy if academy.exists() else ROOT / "tests/data/captures/session.pcap")
    parser.add_argument("--build", type=pathlib.Path, default=ROOT / "build")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    growth = [part.partition(":")[2] for part in options.parts if part.partition(":")[0] == "growth"]
    parts = [part for part in options.parts if part.partition(":")[0] != "growth"]
    if unknown := [part for part in parts if part not in known]:
        parser.error(f"there is no part {unknown[0]}; choose from {', '.join(known)}")
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(options.build.resolve(), options.capture, pathlib.Path(work), options.rounds)
        print(f"The capture is {options.capture.name}.\n")
        if parts:
            print_table(["work", "acreplay", "baseline", "target"], [getattr(bench, f"{part}_rows")() for part in parts])
        if growth:
            print_table(["ten times the", "once", "ten times", "time"], [bench.growth_rows(growth)])


if __name__ == "__main__":
    main()
