"""Finds the dead links and pictures of Markdown files: in the checkout, an installation or the zip."""
import os
import pathlib
import re
import urllib.parse

FENCED = re.compile(r"^ *```.*?^ *```", re.M | re.S)
# [text](target), ![text](target "title"), [name]: target, and HTML's href and src.
TARGET = re.compile(r"""\]\(<?([^)\s>]*)|^\[[^]]+\]: +(\S+)|<(?:a|img) [^>]*(?:href|src)="([^"]*)""", re.M)


def anchors_of(page):
    """Those that GitHub gives to the page's headings."""
    anchors = set()
    for heading in re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text("utf-8")), re.M):
        anchor = plain = re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
        repeats = 0
        while anchor in anchors:
            repeats += 1
            anchor = f"{plain}-{repeats}"
        anchors.add(anchor)
    return anchors


def is_alive(root, page, target):
    path, _, anchor = urllib.parse.unquote(target).partition("#")
    # As a browser does, this takes ".." off the path before it follows any symbolic link.
    file = pathlib.Path(os.path.normpath(page.parent / path)) if path else page
    if not file.exists() or not file.resolve().is_relative_to(root):
        return False
    return not anchor or (file.suffix == ".md" and anchor in anchors_of(file))


def dead_links(root, pages=None):
    """Each as "PAGE: TARGET". A link that leaves `root` is dead. By default the pages are all those below `root`."""
    root = root.resolve()
    dead = []
    for page in sorted(root.rglob("*.md") if pages is None else pages):
        prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", page.read_text("utf-8")))
        for target in map("".join, TARGET.findall(prose)):
            if not re.match(r"https?:|mailto:", target) and not is_alive(root, page, target):
                dead.append(f"{page.relative_to(root).as_posix()}: {target}")
    return dead
