"""Runs every command that the README, the docs and --help show, and follows every link of the docs.

A command after `$` must print the lines under it, where `...` stands for anything. Any other must not be refused.
Usage: commands_test.py ACREPLAY
"""
import gzip
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import unittest

CHECKOUT = pathlib.Path(__file__).resolve().parents[2]
ACREPLAY = pathlib.Path(sys.argv.pop(1)).resolve()
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]

# What the docs take the reader to have.
READERS_FILES = {
    "tests/data/captures/session.pcap": ["play.pcap", "captures/play.pcap"],
    "examples/walk-to-run.log": ["walk.log", "trace.log", "retail.log", "play.log"],
    "traces/own-movement/walk-to-run.scn": ["walk.scn", "first.scn", "long.scn", "my-suite/traces/combat/walk.scn"],
    "traces/door/door-open-close.scn": ["door.scn"],
    "traces/collision/stump.tsv": ["moves.tsv"],
    "decoders/land/land_objects.tsv": ["objects.tsv"],
    "decoders/land/land_cell.dat": ["client_cell_1.dat"],
    "expected/own-movement/walk-to-run.trace": ["walk.trace", "mine.trace", "my-traces/walk-to-run.trace"],
}
READERS_PROGRAMS = {
    "my-port": '[ $# = 0 ] && exec acreplay port; exec acreplay replay "$1" --data "$2"',
    "old/acreplay": 'exec acreplay "$@"',
    "bin/man": "cat",
    "bin/dotnet": "exec acreplay port",
}
READERS_RUNS = ("acreplay run --filter walk-to-run --label build-40; acreplay run --filter walk-to-run --label build-41 "
                "--port \"acreplay replay {scenario} | sed /add_to_queue/s/=44000007/=45000005/\"; "
                "acreplay replay traces/land/down-to-the-cellar.scn -o walls.log; "
                "for n in 1 2 3; do acreplay run --filter door/ --shard $n/3 --db shard-$n.db; done")


def commands_in(page):
    """Yields each command, with the lines that it should print or None."""
    for indent, prompt, command, shown in re.findall(
            r"^( *)(\$ )?((?(2)\S|(?:build/)?acreplay ).*)\n((?(2)(?:(?! *\$ | *```)(?:\1.*)?\n)*))", code_of(page), re.M):
        if not re.search(r"(?<![\w/.$])[A-Z]{3,}\b", command.partition(" #")[0]):  # A synopsis names no real file.
            yield command, [line.removeprefix(indent) for line in shown.rstrip().splitlines()] if prompt else None


def code_of(page):
    """The page's blocks of code, fenced or indented, with a fence after each."""
    blocks = re.findall(r"^ *```\w*\n(.*?)^ *```|(?<=\n\n)((?:    [^\n]*\n|\n(?=    ))+)", page.read_text(), re.M | re.S)
    return "".join(fenced + indented + "```\n" for fenced, indented in blocks)


def help_of(words):
    return subprocess.run([ACREPLAY, *words, "--help"], capture_output=True, text=True, check=True).stdout


def all_commands(words=()):
    yield words
    for name in re.findall(r"^  ([a-z-]+)", help_of(words).lower().partition("subcommands:\n")[2].partition("\n\n")[0], re.M):
        yield from all_commands((*words, name))


class Docs(unittest.TestCase):
    in_powershell = False

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.work = pathlib.Path(folder.name)
        for name in ("traces", "expected", "examples", "kits", "tests"):
            (self.work / name).symlink_to(CHECKOUT / name)
        (self.work / "build").symlink_to(ACREPLAY.parent)
        for source, names in READERS_FILES.items():
            for name in names:
                self.write(name, (CHECKOUT / source).read_bytes())
        self.write("client_portal.dat", gzip.decompress((CHECKOUT / "tests/data/dat/standin_portal.dat.gz").read_bytes()))
        for name, script in READERS_PROGRAMS.items():
            self.write(name, f"#!/bin/sh\n{script}\n".encode()).chmod(0o755)
        self.shell(READERS_RUNS)

    def write(self, name, data):
        (self.work / name).parent.mkdir(parents=True, exist_ok=True)
        (self.work / name).write_bytes(data)
        return self.work / name

    def shell(self, command):
        environment = {name: value for name, value in os.environ.items()
                       if name not in ("CI", "ACREPLAY_DATA", "ACDREAM_DAT_DIR", "FORCE_COLOR", "DISPLAY", "WAYLAND_DISPLAY")}
        environment.update(PATH=f"{self.work}/bin:{ACREPLAY.parent}:{os.environ['PATH']}", PYTHONDONTWRITEBYTECODE="1")
        words = (["pwsh", "-NoProfile", "-Command", f"$ErrorActionPreference = 'Stop'; $LASTEXITCODE = 99\n{command}\nexit $LASTEXITCODE"]
                 if self.in_powershell else [shutil.which("bash"), "-o", "pipefail", "-c", command])
        return subprocess.run(words, cwd=self.work, env=environment, input="q\n", capture_output=True, text=True)

    def try_command(self, command, shown=None):
        is_view = re.match(r"(build/)?acreplay view ", command)
        if is_view and not (ACREPLAY.parent / "acreplay-viewer").exists():
            return
        if command.startswith("acreplay record "):  # It runs until it is stopped; record/record_test.py tries it.
            command = command.partition(" #")[0] + " --help"
        with self.subTest(command):
            done = self.shell(command.replace("--count 10000", "--count 100"))
            if is_view and "--png" not in command and "--sheet" not in command:
                self.assertIn("no window can be opened", done.stderr)  # It got that far.
                return
            self.assertIn(done.returncode, (0, 1, 3), done.stderr)
            if shown:
                pattern = ".*".join(map(re.escape, ("\n".join(shown) + "\n").replace("...\n", "...").split("...")))
                self.assertTrue(re.fullmatch(pattern, done.stdout, re.S), f"it prints instead:\n{done.stdout}")

    def test_the_pages_commands(self):
        commands = [command for page in PAGES for command in commands_in(page)]
        self.assertGreater(len(commands), 40)
        for command, shown in commands:
            self.try_command(command, shown)

    @unittest.skipUnless(shutil.which("pwsh"), "there is no PowerShell")
    def test_the_pages_commands_in_powershell(self):
        self.in_powershell = True
        self.test_the_pages_commands()

    def test_every_help_has_examples_that_run(self):
        commands = list(all_commands())
        self.assertIn(("report", "merge"), commands)
        for words in commands:
            examples = help_of(words).partition("\nExample:\n")[2].strip().splitlines()
            self.assertTrue(examples, words)
            for example in examples:
                self.try_command(example.strip().removeprefix("git bisect run "))

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, link=target):
                    file = page.parent / target if target else page
                    self.assertTrue(file.exists())
                    if anchor:
                        headings = re.findall(r"^#+ (.*)", file.read_text(), re.M)
                        self.assertIn(anchor, [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings])


if __name__ == "__main__":
    unittest.main()
