"""No link of the checkout is dead, and no page or source file that is named is missing."""
import os
import pathlib
import re
import tempfile
import unittest

from links import anchors_of, dead_links

CHECKOUT = pathlib.Path(__file__).resolve().parents[3]
FOLDERS = ("bench", "ci", "cli", "cmake", "core", "decoders", "docs", "examples", "harness", "kits", "reports", "tests", "viewer")
FILES = [CHECKOUT / "README.md", *(path for name in FOLDERS for path in (CHECKOUT / name).rglob("*") if path.is_file())]
PAGES = [path for path in FILES if path.suffix == ".md"]


class Checkout(unittest.TestCase):
    def test_no_link_is_dead(self):
        self.assertGreater(len(PAGES), 30)
        self.assertEqual(dead_links(CHECKOUT, PAGES), [])

    def test_every_page_that_the_code_names_is_there(self):
        named = {(path, name.decode(), anchor.decode()) for path in FILES if path.suffix != ".md"
                 for name, anchor in re.findall(rb"\b(docs/[\w/-]+\.md)(?:#([\w-]+))?", path.read_bytes())}
        self.assertGreater(len(named), 30)
        self.assertEqual([f"{os.path.relpath(path, CHECKOUT)}: {name}" for path, name, anchor in sorted(named)
                          if not (CHECKOUT / name).exists() or (anchor and anchor not in anchors_of(CHECKOUT / name))], [])

    def test_every_source_file_that_a_page_names_is_there(self):
        named = {(page.name, name) for page in PAGES
                 for name in re.findall(rf"`((?:{'|'.join(FOLDERS)})/[a-z_/]+\.[a-z]+)`", page.read_text())}
        self.assertGreater(len(named), 10)
        self.assertEqual([each for each in sorted(named) if not (CHECKOUT / each[1]).exists()], [])

    def test_every_page_of_the_manual_is_linked_to(self):
        linked = {(page.parent / target).resolve() for page in PAGES
                  for target in re.findall(r"\]\(([^)#]+)", page.read_text())}
        self.assertEqual(sorted(set((CHECKOUT / "docs").rglob("*.md")) - linked), [])


class Checker(unittest.TestCase):
    def dead_in(self, text):
        with tempfile.TemporaryDirectory() as folder:
            root = pathlib.Path(folder, "root")
            (root / "deep").mkdir(parents=True)
            (root.parent / "outside.md").write_text("")
            (root / "a picture.png").write_text("")
            (root / "other.md").write_text("# The `State`'s fields\n## Twice\n## Twice\n```sh\n# A comment\n```\n")
            (root / "deep/page.md").write_text(f"# Top\n\n{text}\n")
            return dead_links(root)

    def test_it_accepts_what_is_there(self):
        self.assertEqual(self.dead_in("[a](../other.md#the-states-fields) [b](../other.md#twice-1) [c](#top) [d](..)\n"
                                      "![e](../a%20picture.png) [f](https://example.invalid) `[code](gone.md)`"), [])

    def test_it_finds_what_is_not(self):
        for target in ("other.md", "../gone.png", "#bottom", "../other.md#twice-2", "../other.md#a-comment",
                       "../a%20picture.png#top", "../../outside.md"):
            for form in ("[text]({})", "![text]({} 'title')", "[`code`]({})", "[name]: {}", '<img width="9" src="{}">'):
                with self.subTest(form.format(target)):
                    self.assertEqual(self.dead_in(form.format(target)), [f"deep/page.md: {target}"])


if __name__ == "__main__":
    unittest.main(argv=[__file__])
