"""Installs and packages the build, and uses each result as somebody without the checkout would.

Usage: install_test.py ACREPLAY
"""
import json
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
import unittest

CHECKOUT = pathlib.Path(__file__).resolve().parents[2]
sys.path.append(str(CHECKOUT / "tests/docs/links"))
from links import dead_links

BUILD = pathlib.Path(sys.argv.pop(1)).resolve().parent
# With these, CMake finds no library that is installed on the system.
NO_LIBRARIES = [f"-DCMAKE_FIND_USE_{where}=OFF" for where in ("CMAKE_SYSTEM_PATH", "PACKAGE_REGISTRY")]


class Installed(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.work = pathlib.Path(folder.name).resolve()

    def run_here(self, *command):
        environment = {name: value for name, value in os.environ.items() if name not in ("ACREPLAY_DATA", "ACDREAM_DAT_DIR")}
        done = subprocess.run(command, cwd=self.work, env=environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}\n{done.stderr}")
        return done.stdout

    def install(self):
        prefix = self.work / "my programs é"
        self.run_here("cmake", "--install", BUILD, "--prefix", prefix)
        return prefix

    def use(self, prefix):
        acreplay, share = prefix / "bin/acreplay", prefix / "share/acreplay"
        self.assertTrue((prefix / "share/doc/acreplay/README.md").is_file())
        self.assertEqual(dead_links(prefix), [])
        self.assertRegex(self.run_here(acreplay, "--version"), r"^acreplay \d+\.\d+\.\d+\n")
        run = json.loads(self.run_here(acreplay, "run", "--json"))
        self.assertGreater(run["counts"]["passed"], 200)
        self.assertIn(str(share), run["cases"][0]["file"] if os.path.isabs(run["cases"][0]["file"]) else
                      str((self.work / run["cases"][0]["file"]).resolve()))
        self.assertIn("MATCH", self.run_here(acreplay, "check", share / "examples/walk-to-run.log"))
        if (BUILD / "acreplay-viewer").exists():
            self.run_here(acreplay, "view", share / "traces/door/door-open-close.scn", "--png", "door.png", "--tick", "9")
            self.assertEqual((self.work / "door.png").read_bytes()[1:4], b"PNG")

    def build_client(self, *options):
        shutil.copytree(CHECKOUT / "examples/core-client", self.work / "client")
        self.run_here("cmake", "-S", "client", "-B", "client/build", "-G", "Ninja", *NO_LIBRARIES, *options)
        self.run_here("cmake", "--build", "client/build")
        output = self.run_here("client/build/core_client")
        self.assertIn("CMotionInterp::DoMotion\n", output)
        self.assertIn("walked 3 m\n", output)

    def test_the_program_runs_from_its_prefix(self):
        self.use(self.install())

    def test_both_packages_hold_a_program_that_runs(self):
        self.run_here("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.work)
        [deb], [archive] = self.work.glob("*.deb"), self.work.glob("*.tar.gz")
        self.assertIn("libpcap", self.run_here("dpkg-deb", "--field", deb, "Depends"))
        self.run_here("dpkg-deb", "--extract", deb, "deb")
        self.use(self.work / "deb/usr")
        self.run_here("tar", "-xf", archive)
        self.use(self.work / archive.name.removesuffix(".tar.gz"))

    def test_the_manual_page_has_every_command(self):
        page = (self.install() / "share/man/man1/acreplay.1").read_text()
        for text in ("acreplay check EVIDENCE", "acreplay report compare", r"\-\-junit", "calls|behaviour|cycles"):
            self.assertIn(text, page)

    def test_bash_completes_commands_options_and_choices(self):
        script = 'source "$1"; shift; COMP_WORDS=(acreplay "$@"); COMP_CWORD=$#; _acreplay; echo "${COMPREPLY[*]}"'
        completion = self.install() / "share/bash-completion/completions/acreplay"
        for words, offered in ((["ch"], "check"), (["report", "h"], "history html"), (["run", "--ju"], "--junit"),
                               (["diff", "a", "--level", "c"], "calls cycles"), (["run", "--db", ""], "")):
            self.assertEqual(self.run_here("bash", "-c", script, "bash", completion, *words), offered + "\n")

    def test_find_package_gives_the_core(self):
        self.build_client(f"-DCMAKE_PREFIX_PATH={self.install()}")

    def test_every_installed_header_compiles_by_both_of_its_names(self):
        include = self.install() / "include"
        old = "".join(f'#include "core/{path.name}"\n' for path in (include / "acreplay/core").glob("*.h"))
        (self.work / "old.cpp").write_text(old)
        self.run_here("c++", "-std=c++20", "-fsyntax-only", "-I", include / "acreplay", "old.cpp")
        # A client's own core/ comes first on its path, and is not taken for ours.
        (self.work / "core").mkdir()
        (self.work / "core/inputs.h").write_text("#error the client's own header\n")
        stable = ("world", "inputs", "motion_data", "trace", "sequencer")
        (self.work / "new.cpp").write_text("".join(f"#include <acreplay/{name}.h>\n" for name in stable))
        self.run_here("c++", "-std=c++20", "-fsyntax-only", "-I.", "-I", include, "-I", include / "acreplay", "new.cpp")

    def test_fetch_content_gives_the_core(self):
        # A repository of the files as they are now, committed or not.
        for name in ("core", "cmake"):
            shutil.copytree(CHECKOUT / name, self.work / "origin" / name)
        shutil.copy(CHECKOUT / "CMakeLists.txt", self.work / "origin")
        git = ("git", "-C", "origin", "-c", "user.name=test", "-c", "user.email=test@example.invalid")
        for words in (("init", "-b", "main"), ("add", "."), ("commit", "--no-gpg-sign", "-m", "Add the core")):
            self.run_here(*git, *words)
        self.build_client(f"-DACREPLAY_GIT_URL={(self.work / 'origin').as_uri()}")


if __name__ == "__main__":
    unittest.main()
