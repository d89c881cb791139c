"""`acreplay record`, between a made-up client and server. Usage: record_test.py ACREPLAY, or: record_test.py wine ACREPLAY.exe"""
import json
import os
import pathlib
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest

from relayed import HERE, Relayed, give_times, open_port, open_two_ports, records_of

CHECKOUT = pathlib.Path(__file__).resolve().parents[2]
SESSION = CHECKOUT / "tests/data/captures/session.pcap"
ACADEMY = CHECKOUT.parent / "shared/samples/captures/retail-2017-academy.pcap"
PROGRAM = [*sys.argv[1:-1], str(pathlib.Path(sys.argv[-1]).resolve())]


class Record(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.file = self.folder / "play.pcap"

    def relay(self):
        return self.enterContext(Relayed(PROGRAM, self.folder))

    def acreplay(self, *arguments):
        return subprocess.run([*PROGRAM, *arguments], cwd=self.folder, capture_output=True, text=True, timeout=60)

    def verdicts(self, name):
        check, audit = (json.loads(self.acreplay(command, name, "--json").stdout) for command in ("check", "audit"))
        return check["verdict"], check["checks"], audit["verdict"], [(rule["instances"], rule["exceptions"]) for rule in audit["rules"]]

    def test_play_gets_the_same_verdicts_even_if_the_recorder_is_killed(self):
        for capture in filter(pathlib.Path.exists, (SESSION, ACADEMY)):
            with self.subTest(capture.name), Relayed(PROGRAM, self.folder) as relay:
                relay.play(capture)
                relay.recorder.kill()
                relay.recorder.wait()
                shutil.copyfile(capture, self.folder / "original.pcap")
                wanted = self.verdicts("original.pcap")
                self.assertEqual(self.verdicts("play.pcap")[2], wanted[2])
                give_times(self.file, capture)
                self.assertEqual(self.verdicts("play.pcap"), wanted)

    def test_it_tells_what_it_has_seen_and_ends_at_ctrl_c(self):
        relay = self.relay()
        relay.play(SESSION)
        relay.recorder.send_signal(signal.SIGINT)
        told, warned = relay.recorder.communicate(timeout=60)
        self.assertEqual(relay.recorder.returncode, 0)
        self.assertRegex(told, r"77 packets from the client and 388 from the server; 5 echoes, 1 jump")
        self.assertRegex(told, r"(?s)missing .*sideways\s+jump.*acreplay audit play.pcap")
        self.assertRegex(warned, r"password.*acreplay scrub play.pcap")
        if len(PROGRAM) == 1:
            self.assertEqual(self.file.stat().st_mode & 0o777, 0o600)

    def test_each_client_gets_its_own_answers_and_strangers_get_nothing_in(self):
        relay = self.relay()
        relay.to_server(b"first")
        first = relay.client, relay.seen_as
        relay.client = open_port()
        relay.to_server(bytes(65507), 1)
        relay.to_client(b"", 1)
        relay.client.close()
        relay.client, relay.seen_as = first
        with open_port() as stranger:
            stranger.sendto(b"not the server", relay.seen_as)
        relay.to_client(b"for the first")
        self.assertEqual([len(record[3]) for record in records_of(self.file)], [5, 65507, 0, 13])

    # Limit: 250 clients of `record` at once
    def test_the_client_that_was_silent_longest_makes_room(self):
        relay = self.relay()
        if len(PROGRAM) == 1:
            resource.prlimit(relay.recorder.pid, resource.RLIMIT_AS, (512 << 20, 512 << 20))
            resource.prlimit(relay.recorder.pid, resource.RLIMIT_CPU, (10, 10))

        def seen_as(client):
            relay.client = client
            relay.to_server(b"here")
            return relay.seen_as

        def sockets():
            return {os.readlink(each) for each in pathlib.Path(f"/proc/{relay.recorder.pid}/fd").iterdir()}

        clients = [self.enterContext(relay.client)] + [self.enterContext(open_port()) for _ in range(250)]
        ports = [seen_as(client) for client in clients[:250]]
        self.assertEqual(seen_as(clients[0]), ports[0])
        before = sockets()
        seen_as(clients[250])
        self.assertEqual([seen_as(client) for client in [clients[0], *clients[2:250]]], [ports[0], *ports[2:]])
        if len(PROGRAM) == 1:
            self.assertEqual((len(sockets()), len(sockets() - before)), (len(before), 1))

    def test_it_outlives_a_server_that_is_not_there_yet(self):
        relay = self.relay()
        port = relay.server[0].getsockname()[1]
        relay.server[0].close()
        relay.client.sendto(b"anybody?", (HERE, relay.port))
        while "does not answer" not in relay.recorder.stdout.readline():
            self.assertIsNone(relay.recorder.poll())
        relay.server = open_port(port), relay.server[1]
        relay.to_server(b"again")
        relay.to_client(b"yes")

    def test_an_earlier_recording_is_kept(self):
        shutil.copyfile(SESSION, self.file)
        self.relay()
        self.assertEqual((self.folder / "play.1.pcap").read_bytes(), SESSION.read_bytes())

    def test_what_cannot_work_is_refused_and_touches_no_file(self):
        taken, free = open_two_ports(), open_two_ports()
        ports = [pair[0].getsockname()[1] for pair in (taken, free)]
        for each in (taken[0], *free):
            each.close()
        with taken[1]:
            for server, listen, problem in ((HERE, 0, "not HOST:PORT"), (f"{HERE}:65535", 0, "there are no ports"),
                                            (f"{HERE}:{ports[1]}", ports[0], "cannot listen"),
                                            (f"{HERE}:{ports[1]}", ports[1], "server's own")):
                refused = self.acreplay("record", "--server", server, "--listen", str(listen), "-o", "play.pcap")
                self.assertEqual((refused.returncode, self.file.exists()), (2, False))
                self.assertIn(problem, refused.stderr)


unittest.main(argv=sys.argv[:1])
