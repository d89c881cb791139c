"""Drives `acreplay report html`'s page in headless Chromium, from a file, with real key presses.

Usage: page_test.py ACREPLAY [SCREENSHOT_FOLDER]. Exits with 77 if there is no Chromium.
"""
import base64
import json
import os
import pathlib
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import unittest

CHROMIUM = shutil.which("chromium")
HOSTILE = "<script>window.ran=1<\\script><img src=x onerror='window.ran=1'>\"]]>|"
LABEL = "</script><script>window.ran=1</script>"
CASES, BUILDS = 1000, 50
RUNS_AS_WALK = "/Manager::add_to_queue/s/motion=44000007/motion=45000005/"
KEY_CODES = {"Enter": 13, "Escape": 27, "End": 35, "ArrowLeft": 37, "ArrowDown": 40}


class Browser:
    """Speaks the DevTools protocol over a pair of pipes, which Chromium takes as files 3 and 4."""

    def __init__(self, folder):
        theirs_in, self.out = os.pipe()
        ours_in, theirs_out = os.pipe()
        flags = ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
                 "--disable-component-update --disable-sync --remote-debugging-pipe --window-size=1440,1000").split()
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", CHROMIUM, *flags,
             f"--user-data-dir={folder}/profile", "about:blank"], stdin=theirs_in, stdout=theirs_out)
        os.close(theirs_in)
        os.close(theirs_out)
        self.input, self.unread, self.events, self.count, self.session = ours_in, b"", [], 0, None
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def receive(self):
        while b"\0" not in self.unread:
            block = os.read(self.input, 1 << 20)
            if not block:
                raise RuntimeError("Chromium has ended")
            self.unread += block
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.count += 1
        request = {"id": self.count, "method": method, "params": params}
        if self.session:
            request["sessionId"] = self.session
        os.write(self.out, json.dumps(request).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.count:
            pass
        return reply["result"]

    def open(self, url, scheme="light"):
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.events.clear()
        self.call("Page.navigate", url=url)
        while not self.params_of("Page.loadEventFired"):
            self.receive()

    def params_of(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def value(self, expression):
        return self.call("Runtime.evaluate", expression=expression, returnByValue=True)["result"].get("value")

    def text(self, selector):
        return self.value(f"document.querySelector({json.dumps(selector)}).textContent")

    def count_of(self, selector):
        return self.value(f"document.querySelectorAll({json.dumps(selector)}).length")

    def press(self, *keys):
        for key in keys:
            text = key if len(key) == 1 else "\r" if key == "Enter" else ""
            for kind in ("keyDown", "keyUp"):
                self.call("Input.dispatchKeyEvent", type=kind, key=key, text=text,
                          windowsVirtualKeyCode=KEY_CODES.get(key, 0))

    def photograph(self, name):
        if SCREENSHOTS:
            picture = base64.b64decode(self.call("Page.captureScreenshot")["data"])
            pathlib.Path(SCREENSHOTS, name + ".png").write_bytes(picture)

    def close(self):
        os.close(self.out)  # Chromium ends when its pipe does.
        self.process.wait()


def multiply_runs(database):
    """Turns a good run and a bad one into many builds of many cases, each a copy from one of the two."""
    db = sqlite3.connect(database)
    names = [name for name, in db.execute("SELECT name FROM results WHERE run = 1")]
    per_case = ("results", "divergences", "kept_files", "notes")
    stored = {table: db.execute(f"SELECT * FROM {table}").fetchall() for table in per_case}
    runs = db.execute("SELECT * FROM runs").fetchall()
    db.executescript("".join(f"DELETE FROM {table};" for table in (*per_case, "shards", "runs")))

    def insert(table, row):
        db.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row)

    for build in range(1, BUILDS + 1):
        label = LABEL if build == 7 else f"build-{build}"
        insert("runs", (build, "run", label, runs[1][3], runs[1][4] + build, *runs[1][5:]))
        insert("shards", (build, 1, str(build), 0))
        for case in range(CASES):
            source = names[case % len(names)]
            name = source if case < len(names) else f"{source}-{case}"
            is_bad = build > BUILDS - 1 - case % 23 if case % 29 < 5 else case % 7 == 0 and 20 < build < 26
            for table in per_case:
                for row in stored[table]:
                    if row[:2] == (1 + is_bad, source):
                        insert(table, (build, name, *row[2:]))
    db.commit()
    db.close()


def write_page(folder):
    def acreplay(*arguments):
        environment = {name: value for name, value in os.environ.items() if name != "CI"}
        done = subprocess.run([PROGRAM, *arguments], cwd=folder, env=environment, capture_output=True, text=True)
        assert done.returncode in (0, 1), done.stderr

    acreplay("init", ".")
    sample = next(pathlib.Path(folder, "traces").rglob("*.scn"))
    sample.with_name(HOSTILE + ".scn").write_text(sample.read_text())
    start = "spawn 0x50000001 table=0x09000001 kind=player\ndo_motion 0x50000001 "
    sample.with_name("stand.scn").write_text(start + "Ready\ntick 5\n")
    sample.with_name("back.scn").write_text(start + "WalkBackwards\ntick 20\nprobe 0x50000001\n")
    acreplay("bless", "--all")
    acreplay("run", ".", "--label", "good")
    edits = RUNS_AS_WALK + ";/^[^ ]* State/s/ speed=-[^ ]*/ speed=1/"
    acreplay("run", ".", "--label", "bad", "--port", f"'{PROGRAM}' replay {{scenario}} | sed '{edits}'",
             "--ignore", "framerate")
    acreplay("report", "file", "walk-to-run")
    multiply_runs(f"{folder}/.acreplay/reports.db")
    acreplay("report", "html", "-o", "page.html")
    return pathlib.Path(folder, "page.html").as_uri()


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.mkdtemp()
        cls.addClassCleanup(shutil.rmtree, folder, ignore_errors=True)
        cls.url = write_page(folder)
        cls.browser = Browser(folder)
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        browser = self.browser
        self.assertIsNone(browser.value("window.ran"))
        self.assertEqual(browser.params_of("Runtime.exceptionThrown") + browser.params_of("Log.entryAdded"), [])
        fetched = {each["request"]["url"] for each in browser.params_of("Network.requestWillBeSent")}
        self.assertEqual({url for url in fetched if not url.startswith("data:")}, {self.url})

    def test_shows_the_matrix_and_is_worked_by_keyboard(self):
        browser = self.browser
        browser.open(self.url)
        self.assertEqual((browser.count_of(".row"), browser.count_of("#heads span")), (CASES, BUILDS))
        self.assertEqual((browser.count_of("#causes button"), browser.count_of("#regressions button")), (1, 1))
        self.assertIn(LABEL, browser.text("#heads"))
        self.assertIn(HOSTILE, browser.text("#rows"))
        browser.photograph("matrix-light")

        browser.press("/", *"stand", "Enter")
        self.assertEqual(browser.text("#shown"), "250 of 1,000 cases")
        browser.press("ArrowLeft")
        self.assertIn("in build-49", browser.text("#pointed"))
        browser.value("search.value = ''")
        browser.press("/", *"to-run", "Enter", "Enter")
        self.assertIn("walk-to-run failed", browser.text("#detail-title"))
        self.assertIn("motion=WalkForward", browser.text(".diff .plus mark"))
        self.assertIn("RunForward", browser.text(".chart"))
        browser.photograph("case-light")

        shown = browser.count_of(".diff tr")
        browser.value("document.querySelector('.fold button').focus()")
        browser.press("Enter")
        self.assertGreater(browser.count_of(".diff tr"), shown)
        browser.press("Escape")
        self.assertFalse(browser.value("detail.open"))

    def test_lists_what_a_build_did_not_compare(self):
        self.browser.open(self.url)
        self.browser.value("document.getElementById('build-excused').focus()")
        self.browser.press("Enter")
        self.assertRegex(self.browser.text("#detail"), r"framerate \(--ignore\) \([\d,]+ calls\)")

    def test_follows_the_dark_scheme_and_filters_by_cause(self):
        browser = self.browser
        browser.open(self.url, "dark")
        background = "getComputedStyle(document.body).backgroundColor"
        self.assertEqual(browser.value(background), "rgb(16, 19, 24)")
        browser.value("document.querySelector('#causes button').focus()")
        browser.press("Enter")
        self.assertEqual(browser.count_of(".row"), int(browser.text("#causes b")))
        browser.photograph("matrix-dark")
        browser.press("n", "Enter")
        browser.photograph("case-dark")
        browser.press("Escape", "t")
        self.assertEqual(browser.value(background), "rgb(244, 245, 247)")


if __name__ == "__main__":
    PROGRAM = os.path.abspath(sys.argv[1])
    SCREENSHOTS = sys.argv[2] if len(sys.argv) > 2 else None
    if not CHROMIUM:
        sys.exit(77)
    unittest.main(argv=sys.argv[:1])
