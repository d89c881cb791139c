"""Shows that the build refuses folders that include each other. The argument that ctest gives is not needed."""
import pathlib
import subprocess
import tempfile
import unittest

SCRIPT = pathlib.Path(__file__).resolve().parents[2] / "cmake/CheckIncludes.cmake"


def complaint(includes):
    with tempfile.TemporaryDirectory() as root:
        for folder, other in includes.items():
            pathlib.Path(root, folder).mkdir(parents=True, exist_ok=True)
            pathlib.Path(root, folder, "x.h").write_text(f'#include "{other}/x.h"\n')
        done = subprocess.run(["cmake", f"-DROOT={root}", "-DLAYER=low", "-DFORBIDDEN=high", "-P", SCRIPT],
                              capture_output=True, text=True)
    return " ".join(done.stderr.split()) if done.returncode != 0 else None


class Includes(unittest.TestCase):
    def test_one_way_is_allowed(self):
        self.assertIsNone(complaint({"low/a": "low/b", "low/b": "low", "low": "core"}))

    def test_a_circle_is_refused(self):
        self.assertIn("include each other", complaint({"low/a": "low/b", "low/b": "low", "low": "low/a"}))

    def test_a_later_layer_is_refused(self):
        self.assertIn("only on those before it", complaint({"low/a": "high/b"}))


if __name__ == "__main__":
    unittest.main(argv=["includes_test"])
