"""Builds the C# example and a port that only exercises the kit, and runs them.

Usage: csharp_test.py ACREPLAY
"""
import json
import os
import pathlib
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest

CHECKOUT = pathlib.Path(__file__).resolve().parents[2]
ACREPLAY = pathlib.Path(sys.argv.pop(1)).resolve()
WORK = tempfile.TemporaryDirectory()
SPAWN = "spawn 1 table=0x09000001 kind=player\n"


def build(project, name):
    """Returns the words that run it."""
    done = subprocess.run(["dotnet", "build", CHECKOUT / project, "-c", "Release", "-warnaserror", "--disable-build-servers",
                           "-o", f"{WORK.name}/{name}", "--artifacts-path", f"{WORK.name}/{name}-parts"],
                          capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(done.stdout + done.stderr)
    return ["dotnet", f"{WORK.name}/{name}/{name}.dll"]


def acreplay(*arguments, scenario=None):
    return subprocess.run([ACREPLAY, *arguments], cwd=WORK.name, input=scenario, capture_output=True, text=True)


def statuses(*arguments):
    return {case["name"]: case["status"] for case in json.loads(acreplay("run", "--no-db", "--json", *arguments).stdout)["cases"]}


class Example(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.port = build("examples/csharp-port", "CsharpPort")

    def test_passes_what_it_has_live_and_from_an_export(self):
        for entry in ("object", "table"):
            with self.subTest(entry):
                live = statuses("--port", shlex.join([*self.port, entry]))
                self.assertEqual(set(live.values()), {"passed", "skipped"})
                self.assertGreater(list(live.values()).count("passed"), 200)
                acreplay("run", "--export", f"{entry}-in", "--entry", entry)
                subprocess.run([*self.port, entry, f"{entry}-in", f"{entry}-out"], cwd=WORK.name, check=True)
                self.assertEqual(statuses("--recorded", f"{entry}-out"), live)

    def test_bears_fuzzing(self):
        done = acreplay("fuzz", "--port", shlex.join(self.port), "-o", "findings", "--count", "200")
        self.assertEqual(done.returncode, 0, done.stdout)


class Kit(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.port = shlex.join(build("tests/kits/parrot", "Parrot"))

    def test_the_tracer_has_every_function_with_its_fields_in_any_culture(self):
        rows = [line.split("\t") for line in (CHECKOUT / "core/tables/functions.tsv").read_text().partition("# Collision")[0].splitlines()]
        for number in ("0.5", "12345678", "-1e-30"):
            done = acreplay("replay", "-", "--port", self.port, scenario=f"{SPAWN}jump 1 extent={number}\n")
            self.assertEqual(done.returncode, 0, done.stderr)
            for name, _, *fields in (row for row in rows if re.match(r"(?!Answer|#)\w+::|Hook", row[0])):
                with self.subTest(name, number=number):
                    printed = dict(re.findall(r"(\w+)=(\S+)", re.search(rf"^{name}: (.*)", done.stdout, re.M)[1])[2:])
                    self.assertEqual(list(printed), [field.split(":")[0] for field in fields])
                    for key, kind, _ in (field.split(":") for field in fields):
                        self.assertAlmostEqual(float(printed[key]) / (float(number) if kind == "float" else 1), 1)

    def test_move_tos_arrive_with_their_arguments(self):
        scenario = SPAWN + """spawn 2 table=0x09000001 pos=9,9,0 radius=0.7 height=1.6
            move_to_position 1 pos=3,4,5 distance=1.5 speed=1.25
            move_to_object 1 target=2 distance=2.5 flags=0x1EE1F
            turn_to_heading 1 heading=70 speed=0.5
            turn_to_object 1 target=2 heading=20
            tick 3
            """
        done = acreplay("check", "-", "--port", self.port, "--json", "--only",
                        "MoveToPosition,MoveToObject,TurnToHeading,TurnToObject", scenario=scenario)
        self.assertEqual((done.returncode, json.loads(done.stdout)["compared"]), (0, 4), done.stdout)

    def test_transitions_are_answered_alone_or_beside_the_motion_system(self):
        for port in (self.port, self.port + " transitions"):
            with self.subTest(port):
                got = statuses("--port", port, "--filter", "collision/level", "--filter", "collision/wall-head-on")
                self.assertEqual(got, {"collision/level": "passed", "collision/level-turning": "passed",
                                       "collision/wall-head-on": "failed"})
        self.assertEqual(set(statuses("--port", self.port + " transitions", "--filter", "door/").values()), {"skipped"})

    def test_an_exception_is_shown_with_its_line(self):
        done = acreplay("check", "-", "--port", self.port, scenario=SPAWN + "charge_jump 1\n")
        self.assertEqual(done.returncode, 1)
        self.assertIn("It cannot charge. It came of the line 'charge_jump 0x00000001'.", done.stdout)


if __name__ == "__main__":
    if not shutil.which("dotnet"):
        print("Skipped the C# kit: there is no 'dotnet'. conda-forge has it as dotnet-sdk.")
        sys.exit(77)
    os.environ.update(DOTNET_CLI_TELEMETRY_OPTOUT="1", DOTNET_NOLOGO="1")
    unittest.main()
