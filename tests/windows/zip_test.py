"""The Windows zip, unpacked and used under Wine as a new user would. Takes the zip's path."""
import gzip
import json
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile

CHECKOUT = pathlib.Path(__file__).resolve().parents[2]
sys.path.append(str(CHECKOUT / "tests/docs/links"))
from links import dead_links

SHARED = CHECKOUT.parent / "shared"
NATIVE = CHECKOUT / "build" / "acreplay"
ZIP = pathlib.Path(sys.argv.pop())
OF_WINDOWS = {"advapi32", "bcrypt", "gdi32", "imm32", "kernel32", "msvcrt", "opengl32", "shell32", "user32", "ws2_32"}
DOOR = "traces/door/swings-both-ways.scn"


class Zip(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "Mina filer åäö"
        with zipfile.ZipFile(ZIP) as packed:
            packed.extractall(cls.folder)

    def start(self, program, arguments, status):
        done = subprocess.run([*program, *map(str, arguments)], cwd=self.folder, stdin=subprocess.DEVNULL,
                              capture_output=True, timeout=300)
        self.assertEqual(done.returncode, status, (done.stdout + done.stderr).decode(errors="replace"))
        return done.stdout

    def windows(self, *arguments, status=0):
        return self.start(["wine", "acreplay.exe"], arguments, status)

    def native(self, *arguments, status=0):
        if not NATIVE.exists():
            self.skipTest("there is no build/acreplay to compare with")
        return self.start([NATIVE], arguments, status)

    def test_it_holds_all_that_it_needs(self):
        for name in ("kits/csharp/AcreplayKit.cs", "examples/csharp-port/Adapter.cs", "docs/windows.md", "LICENSE.txt",
                     "licences/libpcap.txt", "licences/imgui.txt"):
            self.assertTrue((self.folder / name).is_file(), name)
        for program in ("acreplay.exe", "acreplay-viewer.exe"):
            headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", self.folder / program], text=True)
            self.assertEqual(set(re.findall(r"dll name: (.*)\.dll", headers.lower())) - OF_WINDOWS, set())

    def test_no_link_is_dead(self):
        self.assertEqual(dead_links(self.folder), [])

    def test_its_own_suite_passes_on_the_core_and_through_a_port(self):
        added = self.folder / "traces/door/only-in-the-zip.scn"
        added.write_text("spawn 1 table=0x09000001\nexpect State 1 substate=Ready\n")
        self.addCleanup(added.unlink)
        for port in ([], ["--port", "acreplay.exe port"]):
            cases = json.loads(self.windows("run", "--json", *port))["cases"]
            self.assertEqual({case["status"] for case in cases}, {"passed"})
            self.assertIn("door/only-in-the-zip", [case["name"] for case in cases])

    def test_a_capture_with_any_letters_in_its_name_gets_the_same_verdict(self):
        academy = SHARED / "samples/captures/retail-2017-academy.pcap"
        capture, status = (academy, 0) if academy.exists() else (CHECKOUT / "tests/data/captures/session.pcap", 1)
        shutil.copy(capture, self.folder / "spel på 日本.pcap")
        verdict = self.windows("check", "spel på 日本.pcap", status=status)
        self.assertIn("spel på 日本.pcap", verdict.decode())
        for command in ("decode", "replay", "timeline"):
            self.assertEqual(self.windows(command, "spel på 日本.pcap"), self.native(command, "spel på 日本.pcap"))
        self.assertEqual(json.loads(self.windows("check", "spel på 日本.pcap", "--json", status=status))["checks"],
                         json.loads(self.native("check", "spel på 日本.pcap", "--json", status=status))["checks"])

    def test_it_records_and_audits(self):
        self.start([sys.executable, "-B", CHECKOUT / "tests/record/record_test.py"], ["wine", "acreplay.exe"], 0)

    def test_traces_are_the_same_bytes_on_both_systems(self):
        scenarios = [*(self.folder / "traces").rglob("*.scn"), *(SHARED / "reference/random").glob("*.scn")]
        asked = b"".join(b"begin\n" + self.native("convert", path, "--to", "scenario", "--plain") + b"end\n"
                         for path in scenarios)
        (self.folder / "all.txt").write_bytes(asked)
        traces = self.windows("port", "all.txt")
        self.assertEqual(traces.count(b"\nend\n"), len(scenarios))
        self.assertTrue(traces == self.native("port", "all.txt"))

    def test_it_reads_the_land_from_files_and_draws_it(self):
        for name, copy in (("land_cell.dat", "länd.dat"), ("land_portal.dat", "fôrmer.dat"), ("land_objects.tsv", "säker.tsv")):
            shutil.copy(CHECKOUT / "decoders/land" / name, self.folder / copy)
        on_land = ("traces/collision/random.tsv", "--land", "länd.dat", "--data", "fôrmer.dat", "--objects", "säker.tsv")
        for port in ([], ["--port", "acreplay.exe port"]):
            self.assertIn(b"400 transitions compared", self.windows("check", *on_land, *port))
        self.windows("fuzz", "--land", "builtin", "--port", "acreplay.exe port", "--count", "50", "-o", "fynd")
        self.windows("view", *on_land, "--png", "land.png")
        self.assertGreater((self.folder / "land.png").stat().st_size, 40_000)

    def test_a_database_of_either_system_opens_on_the_other(self):
        for first, second, db in ((self.windows, self.native, "å 1.db"), (self.native, self.windows, "å 2.db")):
            first("run", "--filter", "door/", "--label", "först", "--db", db)
            second("run", "--filter", "door/", "--label", "sedan", "--db", db)
            self.assertEqual(first("report", "show", "sedan", "--json", "--db", db),
                             second("report", "show", "sedan", "--json", "--db", db))
            second("report", "compare", "först", "sedan", "--db", db)

    def test_the_installed_game_serves_recordings_and_not_scenarios(self):
        dat = pathlib.Path(os.environ["WINEPREFIX"], "drive_c/Turbine/Asheron's Call/client_portal.dat")
        dat.parent.mkdir(parents=True, exist_ok=True)
        self.addCleanup(shutil.rmtree, dat.parents[1])
        dat.write_bytes(gzip.decompress((CHECKOUT / "tests/data/dat/standin_portal.dat.gz").read_bytes()))
        self.assertIn(b"tables from C:\\Turbine", self.windows("check", "examples\\walk-to-run.log"))
        dat.write_bytes(b"damaged")
        self.windows("check", "examples/walk-to-run.log", status=2)
        self.windows("check", "examples/walk-to-run.log", "--data", "builtin")
        self.windows("replay", DOOR)
        self.windows("run", "--filter", "door/", "--no-db")

    def test_the_viewer_writes_a_picture(self):
        self.windows("view", DOOR, "--png", "dörr 1.png", "--tick", "20")
        picture = (self.folder / "dörr 1.png").read_bytes()
        self.assertTrue(picture.startswith(b"\x89PNG") and len(picture) > 40_000, len(picture))

    def test_the_viewer_opens_its_window(self):
        with subprocess.Popen(["wine", "acreplay.exe", "view", DOOR], cwd=self.folder, stdin=subprocess.DEVNULL,
                              stderr=subprocess.DEVNULL) as viewer:
            self.addCleanup(viewer.kill)
            window = subprocess.check_output(["xdotool", "search", "--sync", "--name", "paused at tick"], timeout=60)
            subprocess.run(["xdotool", "windowfocus", "--sync", window.split()[0], "key", "q"], check=True, timeout=60)
            self.assertEqual(viewer.wait(timeout=60), 0)


unittest.main()
