"""A made-up client and server on loopback, with `acreplay record` between them."""
import re
import socket
import struct
import subprocess
import time

HERE = "127.0.0.1"


def open_port(port=0):
    own = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    own.settimeout(30)
    own.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 << 20)
    try:
        own.bind((HERE, port))
    except (OSError, OverflowError):
        own.close()
        return None
    return own


def open_two_ports():
    while True:
        first = open_port()
        if second := open_port(first.getsockname()[1] + 1):
            return first, second
        first.close()


def records_of(pcap):
    """The time, the two ports and the payload of each frame, which must be UDP over IPv4 and Ethernet."""
    data, at = pcap.read_bytes(), 24
    while at < len(data):
        seconds, micros, size, _ = struct.unpack_from("<4I", data, at)
        source, target, length = struct.unpack_from(">3H", data, at + 50)
        yield seconds + micros / 1e6, source, target, data[at + 58:at + 50 + length]
        at += 16 + size


def give_times(pcap, original):
    """Play that is sent in a hurry gets the times at which it was recorded."""
    data, at = bytearray(pcap.read_bytes()), 24
    times = [seconds for seconds, *_ in records_of(original)]
    for seconds in times[:sum(1 for _ in records_of(pcap)) - len(times)] + times:
        struct.pack_into("<2I", data, at, *divmod(round(seconds * 1e6), 10**6))
        at += 16 + struct.unpack_from("<I", data, at + 8)[0]
    pcap.write_bytes(data)


class Relayed:
    def __init__(self, program, folder, output="play.pcap"):
        self.server, self.client, self.seen_as = open_two_ports(), open_port(), None
        self.recorder = subprocess.Popen(
            [*program, "record", "--server", f"{HERE}:{self.server[0].getsockname()[1]}", "--listen", "0", "-o", output],
            cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.port = int(re.search(rf"{HERE}:(\d+)", self.recorder.stdout.readline())[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.recorder, self.client, self.server[0], self.server[1]:
            self.recorder.kill()

    def to_server(self, payload, which=0):
        self.client.sendto(payload, (HERE, self.port + which))
        arrived, self.seen_as = self.server[which].recvfrom(65536)
        assert arrived == payload

    def to_client(self, payload, which=0):
        self.server[which].sendto(payload, self.seen_as)
        assert self.client.recvfrom(65536) == (payload, (HERE, self.port + which))

    def play(self, pcap):
        """Sends the capture of one client of a server on the usual ports."""
        records = list(records_of(pcap))
        if records[0][1] in range(9000, 9014):
            self.to_server(b"here I am")
        for _, source, target, payload in records:
            self.to_client(payload, source % 2) if source in range(9000, 9014) else self.to_server(payload, target % 2)

    def flood(self, count, each_second):
        """Returns how many arrive."""
        self.server[0].setblocking(False)
        start, arrived = time.perf_counter(), 0
        for sent in range(count + each_second // 5):
            while time.perf_counter() < start + sent / each_second:
                pass
            if sent < count:
                self.client.sendto(bytes(400), (HERE, self.port))
            try:
                while self.server[0].recv(65536):
                    arrived += 1
            except BlockingIOError:
                pass
        return arrived
