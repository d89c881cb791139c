"""Runs every command that the manual and --help show, and checks its exit status and output: see shown_commands.py.

Each page gets a fresh folder, which holds what the zip and the package do, and what the reader is taken to have.
Usage: commands_test.py ACREPLAY
"""
import concurrent.futures
import gzip
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import unittest

from shown_commands import Example, examples_in

CHECKOUT = pathlib.Path(__file__).resolve().parents[2]
ACREPLAY = pathlib.Path(sys.argv.pop(1)).resolve()
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/**/*.md")), *sorted(CHECKOUT.glob("examples/**/*.md"))]
JOBS = [CHECKOUT / f"docs/{name}.md" for name in ("audit", "ports", "check-capture", "check-log", "comparing", "ci", "fuzzing",
                                                 "check-collision", "reports", "captures", "cycles")]
SHIPPED = ("traces", "expected", "examples", "kits")

# What the manual takes the reader to have. All of it is right, so that a command on it must exit with 0.
READERS_FILES = {
    "examples/right-play.pcap": ["play.pcap", "captures/play.pcap"],
    "examples/walk-to-run.log": ["walk.log", "trace.log", "retail.log"],
    "traces/own-movement/walk-to-run.scn": ["walk.scn", "long.scn", "my-suite/traces/combat/walk.scn"],
    "traces/door/door-open-close.scn": ["door.scn"],
    "traces/collision/stump.tsv": ["moves.tsv"],
    "decoders/land/land_objects.tsv": ["objects.tsv"],
    "decoders/land/land_cell.dat": ["client_cell_1.dat"],
    "expected/own-movement/walk-to-run.trace": ["walk.trace", "mine.trace"],
}
READERS_PROGRAMS = {
    "my-port": '[ $# = 0 ] && exec acreplay port; exec acreplay replay "$1" --data "$2"',
    "my-collision": "ACREPLAY_FAULT=cylinder-top-has-z-in-x exec acreplay-faulty port",
    "old/acreplay": 'exec acreplay "$@"',
    "bin/man": "cat",
    "bin/dotnet": "exec acreplay port",
}
# What the examples of --help also take the reader to have: a build that passed, one that failed, and shards.
READERS_RUNS = (
    "acreplay run --filter walk-to-run --label build-40",
    "acreplay run --filter walk-to-run --label build-41 "
    '--port "acreplay replay {scenario} | sed /add_to_queue/s/=44000007/=45000005/" # exits with 1',
    *(f"acreplay run --filter door/ --shard {n}/3 --db shard-{n}.db" for n in (1, 2, 3)))
HELP_STATUSES = {
    "acreplay report compare build-40 build-41": 1,  # A case broke.
    "acreplay bless my-suite": 1,  # The reader quits, and accepts nothing.
    "acreplay shrink long.scn --port ./my-port -o short.scn": 3,  # The port is right, so there is nothing to shrink.
}


class Reader:
    """Somebody who types commands in a folder of their own."""

    def __init__(self, folder, in_powershell=False):
        self.folder, self.in_powershell = pathlib.Path(folder), in_powershell
        for name in SHIPPED:
            (self.folder / name).symlink_to(CHECKOUT / name)

    def get_own_files(self):
        (self.folder / "build").symlink_to(ACREPLAY.parent)
        shutil.copytree(CHECKOUT / "expected", self.folder / "my-traces", copy_function=os.symlink,
                        ignore=shutil.ignore_patterns("retail-*"))
        for source, names in READERS_FILES.items():
            for name in names:
                self.write(name, (CHECKOUT / source).read_bytes())
        self.write("client_portal.dat", gzip.decompress((CHECKOUT / "tests/data/dat/standin_portal.dat.gz").read_bytes()))
        for name, script in READERS_PROGRAMS.items():
            self.write(name, f"#!/bin/sh\n{script}\n".encode()).chmod(0o755)
        self.shell("acreplay replay traces/land/down-to-the-cellar.scn -o walls.log; acreplay replay "
                   "traces/own-movement/retail-walk-to-run.scn -o my-traces/own-movement/retail-walk-to-run.trace")

    def write(self, name, data):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(data)
        return self.folder / name

    def shell(self, command):
        environment = {name: value for name, value in os.environ.items()
                       if name not in ("CI", "ACREPLAY_DATA", "ACDREAM_DAT_DIR", "FORCE_COLOR", "DISPLAY", "WAYLAND_DISPLAY")}
        environment.update(PATH=f"{self.folder}/bin:{ACREPLAY.parent}:{os.environ['PATH']}", PYTHONDONTWRITEBYTECODE="1")
        words = (["pwsh", "-NoProfile", "-Command", f"$ErrorActionPreference = 'Stop'; $LASTEXITCODE = 99\n{command}\nexit $LASTEXITCODE"]
                 if self.in_powershell else [shutil.which("bash"), "-o", "pipefail", "-c", command])
        return subprocess.run(words, cwd=self.folder, env=environment, input="q\n", text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    def complaints_of(self, example):
        """Empty if the command does what the manual says."""
        command, status = example.command.replace("--count 10000", "--count 100"), example.status()
        if "5000E66B" in command:  # That is the player of this capture.
            command = command.replace("play.pcap", "examples/session.pcap")
        if command.startswith("acreplay record "):  # It runs until it is stopped; record/record_test.py tries it.
            command = command.partition(" #")[0] + " --help"
        if re.match(r"(build/)?acreplay view ", command):
            if not (ACREPLAY.parent / "acreplay-viewer").exists():
                return []
            if "--png" not in command and "--sheet" not in command:  # It must get as far as the window.
                example, status = Example(command, ["...", "acreplay: error: no window can be opened...", "..."]), 2
        done = self.shell(command)
        if done.returncode != status:
            return [f"$ {command}\nexits with {done.returncode}, and not {status}:\n{done.stdout[-2000:]}"]
        # A reader in the checkout or the zip's folder does not get this note.
        printed = re.sub(r"acreplay: note: this runs the built-in suite.*\n", "", done.stdout)
        return [] if example.fits(printed) else [f"$ {command}\nprints instead:\n{printed[:6000]}"]


def follow(examples, in_powershell=False, with_own_files=True):
    """The complaints of a new reader who types these in order."""
    with tempfile.TemporaryDirectory() as folder:
        reader = Reader(folder, in_powershell)
        complaints = [] if with_own_files else reader.complaints_of(examples[0])
        reader.get_own_files()
        for example in examples[0 if with_own_files else 1:]:
            complaints += reader.complaints_of(example)
        return complaints


def printed_by(*words):
    return subprocess.run([ACREPLAY, *words], capture_output=True, text=True, check=True).stdout


def examples_of_help(words):
    lines = printed_by(*words, "--help").partition("\nExample:\n")[2].strip().splitlines()
    return [line.strip().removeprefix("git bisect run ") for line in lines]


class Manual(unittest.TestCase):
    def expect_no_complaints(self, reading, readers):
        with concurrent.futures.ThreadPoolExecutor(2) as pool:
            complaints = [each for some in pool.map(reading, readers) for each in some]
        self.assertFalse(bool(complaints), "\n\n" + "\n".join(complaints))

    def follow_the_pages(self, in_powershell):
        examples = {page: found for page in PAGES if (found := list(examples_in(page.read_text())))}
        self.assertGreater(sum(map(len, examples.values())), 60)
        # A job's first command gets nothing but what is shipped.
        self.expect_no_complaints(lambda page: follow(examples[page], in_powershell, page not in JOBS), examples)

    def test_the_pages_commands(self):
        self.follow_the_pages(in_powershell=False)

    @unittest.skipUnless(shutil.which("pwsh"), "there is no PowerShell")
    def test_the_pages_commands_in_powershell(self):
        self.follow_the_pages(in_powershell=True)

    def test_each_job_begins_with_a_command_and_its_output(self):
        for page in JOBS:
            opening = page.read_text().partition("\n## ")[0]
            self.assertTrue(next(examples_in(opening)).shown, page)

    def test_every_command_has_examples_in_its_help_and_they_run(self):
        manual = re.sub(r"\\&?", "", printed_by("manual", "man"))
        commands = [words.split() for words in re.findall(r"^\.SS acreplay ([a-z -]+)", manual, re.M)]
        self.assertIn(["report", "merge"], commands)
        lines = []
        for words in commands:
            self.assertTrue(examples := examples_of_help(words), words)
            lines += examples
        lines += re.findall(r"^ +(acreplay .*)", printed_by("--help"), re.M)
        self.assertLessEqual(set(HELP_STATUSES), set(lines))
        # The other examples store runs too, so those of `report` get a database of their own.
        shares = [[f"{line} # exits with {HELP_STATUSES.get(line, 0)}" for line in dict.fromkeys(lines)
                   if line.startswith("acreplay report") == is_report] for is_report in (False, True)]
        self.expect_no_complaints(follow, [list(map(Example, shares[0])), list(map(Example, [*READERS_RUNS, *shares[1]]))])

    def test_it_can_fail(self):
        page = "```console\n$ acreplay check traces/collision/stump.tsv\nMATCH traces/...\n...\n```\n"
        self.assertEqual(follow(list(examples_in(page))), [])
        for right, wrong in (("traces/...", "trails/..."), ("\n...\n", "\n"), ("tsv\n", "tsv # exits with 1\n"),
                             ("$ acreplay check traces/collision/stump.tsv", "acreplay check examples/session.pcap")):
            self.assertEqual(len(follow(list(examples_in(page.replace(right, wrong))))), 1, wrong)


if __name__ == "__main__":
    unittest.main()
