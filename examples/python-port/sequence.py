"""Retail's CSequence: some links, which play once, and a last node that loops."""
import collections
import math

EPSILON = 0.0002
STILL, UNTURNED = (0, 0, 0), (1, 0, 0, 0)


def plus(a, b, times=1):
    return tuple(x + y * times for x, y in zip(a, b))


def product(a, b):
    (w, x, y, z), (p, q, r, s) = a, b
    return w * p - x * q - y * r - z * s, w * q + x * p + y * s - z * r, w * r - x * s + y * p + z * q, w * s + x * r - y * q + z * p


def inverse(turn):
    return turn[0], -turn[1], -turn[2], -turn[3]


def turned(vector, turn):
    return product(product(turn, (0, *vector)), inverse(turn))[1:]


class Node(collections.namedtuple("Node", "anim data low high framerate")):
    def start(self):
        return self.high + 1 - EPSILON if self.framerate < 0 else self.low


class Sequence:
    def __init__(self, animations):
        self.animations, self.nodes, self.frame = animations, [], 0
        self.velocity = self.omega = STILL

    def append(self, anim, low, high, framerate):
        if data := self.animations.get(anim):
            low, high = (frame if 0 <= frame < data["frames"] else data["frames"] - 1 for frame in (low, high))
            self.nodes.append(Node(anim, data, low, max(low, high), framerate))
            if len(self.nodes) == 1:
                self.frame = self.nodes[0].start()

    def remove_cycle(self):
        del self.nodes[-1:]
        if not self.nodes:
            self.frame = 0

    def remove_links(self, count):
        if count > 0 and len(self.nodes) > 1:
            del self.nodes[-1 - count:-1]
            if len(self.nodes) == 1:
                self.frame = self.nodes[0].start()

    def update(self, seconds):
        """Returns the offset's origin and rotation, and the hooks that it met. None among those is the end of a link."""
        self.origin, self.rotation, self.met = STILL, UNTURNED, []
        had_links = len(self.nodes) > 1
        if not self.nodes:
            self.drift(seconds)
        while self.nodes and (seconds := self.play_to_end(self.nodes[0], seconds)) is not None:
            self.met += [None] * had_links
            if self.nodes[0].framerate < 0:
                self.move(self.nodes[0], self.nodes[0].low)
            self.nodes = self.nodes[1:] or self.nodes
            self.frame = self.nodes[0].start()
            if self.nodes[0].framerate > 0:
                self.move(self.nodes[0], self.nodes[0].low)
        return self.origin, self.rotation, self.met

    def play_to_end(self, node, seconds):
        """The seconds that are left; or None if the node has not ended."""
        if node.framerate * seconds == 0:
            return self.drift(seconds) if seconds > EPSILON else None
        way, first, reached = 1 if node.framerate > 0 else -1, int(self.frame), self.frame + node.framerate * seconds
        beyond = reached - node.high - 1 if way > 0 else reached - node.low
        has_ended = beyond >= 0 if way > 0 else beyond < 0
        self.frame = reached if not has_ended else node.high if way > 0 else node.low
        for frame in range(first, int(self.frame), way):
            self.move(node, frame)
            self.met += [(node.anim, hook) for hook in node.data.get("hooks", [])
                         if hook["frame"] == frame and hook["direction"] != -way and hook["type"] != 4]
        return None if not has_ended else beyond / node.framerate if abs(node.framerate) > EPSILON else 0

    def move(self, node, frame):
        if root := node.data.get("root"):
            step, turn = root[frame][:3], root[frame][3:]
            if node.framerate < 0:
                self.rotation = product(self.rotation, inverse(turn))
                self.origin = plus(self.origin, turned(step, self.rotation), -1)
            else:
                self.origin = plus(self.origin, turned(step, self.rotation))
                self.rotation = product(self.rotation, turn)
        if abs(node.framerate) > EPSILON:
            self.drift(1 / abs(node.framerate))

    def drift(self, seconds):
        self.origin = plus(self.origin, self.velocity, seconds)
        rate = math.hypot(*self.omega)
        if rate * seconds >= EPSILON:
            half = rate * seconds / 2
            self.rotation = product(self.rotation, (math.cos(half), *plus(STILL, self.omega, math.sin(half) / rate)))
