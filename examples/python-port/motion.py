"""Retail's CMotionTable and MotionTableManager. A table's answer is the count of links, or None for a refusal."""
from acreplay_kit import single
from sequence import EPSILON, STILL, plus

STYLE, SUBSTATE, MODIFIER, ACTION = 0x80000000, 0x40000000, 0x20000000, 0x10000000
READY = 0x41000003
EXCLUDES_MODIFIERS, ONLY_FROM_DEFAULT = 1, 2
DO, STOP, NO_SUCH_MOTION = 2, 4, 0x43


class Table:
    def __init__(self, data, sequence):
        self.sequence, self.default_style, self.defaults = sequence, data["default_style"], data["style_defaults"]
        self.cycles = {(each["style"], each["motion"]): each for each in data["cycles"]}
        self.entries_of_modifiers = {(each["style"], each["motion"]): each for each in data["modifiers"]}
        self.links = {(each["style"], each["from"], each["to"]): each for each in data["links"]}
        self.style, self.substate, self.speed, self.modifiers, self.actions = 0, 0, 1, [], 0

    def home(self):
        return self.defaults.get(self.style)

    def link(self, start, end, *speeds, style=None):
        style = style or self.style
        ways = [(end, start), (start, self.defaults.get(style))] if min(speeds, default=1) < 0 else [(start, end), (0, end)]
        return self.links.get((style, *ways[0])) or self.links.get((style, *ways[1]))

    def modifier(self, motion):
        return self.entries_of_modifiers.get((self.style, motion)) or self.entries_of_modifiers.get((0, motion))

    def set_default_state(self):
        self.style, self.substate, self.speed = self.default_style, self.defaults[self.default_style], 1
        self.modifiers, self.actions, self.sequence.nodes = [], 0, []
        return self.rebuild((self.cycles[self.style, self.substate], 1)) - 1

    def do(self, motion, speed, is_stop=False):
        if not is_stop and motion == self.home() and self.substate & MODIFIER:
            return 0  # Ready does not interrupt a turn on the spot.
        for bit, attempt in ((STYLE, self.enter_style), (SUBSTATE, self.enter_substate),
                             (ACTION, self.play_action), (MODIFIER, self.add_modifier)):
            if motion & bit and (count := attempt(motion, speed)) is not None:
                return count
        return None

    def stop(self, motion):
        if motion == self.substate:
            return self.do(self.home(), 1, is_stop=True) or 0
        running = next((each for each in self.modifiers if each[0] == motion), None)
        if not running or not self.modifier(motion):
            return None
        self.combine(self.modifier(motion), -running[1])
        self.modifiers.remove(running)
        return 0

    def stop_completely(self):
        while self.modifiers:
            if self.stop(self.modifiers[0][0]) is None:
                del self.modifiers[0]
        return self.stop(self.substate)

    def enter_style(self, style, speed):
        cycle = self.cycles.get((style, self.defaults.get(style)))
        if style == self.style or not cycle:
            return 0 if style == self.style else None
        if cycle.get("bitfield", 0) & EXCLUDES_MODIFIERS:
            self.modifiers = []
        home, hub = self.home(), self.default_style
        settle = self.link(self.substate, home, self.speed, speed) if self.substate != home else None
        way = [self.link(home, style, self.speed, speed)]
        if not way[0]:
            way = [self.link(home, hub), self.link(self.defaults[hub], style, style=hub)]
        count = self.rebuild(*((entry, speed) for entry in (settle, *way, cycle)))
        self.style, self.substate, self.speed = style, self.defaults[style], speed
        return self.after_modifiers(count - 1)

    def enter_substate(self, substate, speed):
        cycle = self.cycles.get((self.style, substate)) or self.cycles.get((self.default_style, substate))
        if not cycle or cycle.get("bitfield", 0) & ONLY_FROM_DEFAULT and self.substate not in (substate, self.home()):
            return None
        keeps_sign = (speed < 0) == (self.speed < 0)
        if substate == self.substate and keeps_sign and self.sequence.nodes:
            return self.rescale(cycle, speed)
        if cycle.get("bitfield", 0) & EXCLUDES_MODIFIERS:
            self.modifiers = []
        first, second = self.link(self.substate, substate, self.speed, speed), None
        if not first or not keeps_sign:
            first, second = self.link(self.substate, self.home(), self.speed), self.link(self.home(), substate, speed)
        first_speed = self.speed if second else -speed if self.speed < 0 < speed else speed
        count = self.rebuild((first, first_speed), (second, speed), (cycle, speed))
        if self.substate & MODIFIER and substate not in (self.substate, self.home()):
            self.modifiers.insert(0, (self.substate, self.speed))
        self.substate, self.speed = substate, speed
        return self.after_modifiers(count - 1)

    def rescale(self, cycle, speed):
        factor = single(speed / self.speed) if abs(self.speed) > EPSILON else 0 if abs(speed) < EPSILON else 1
        node = self.sequence.nodes[-1]
        self.sequence.nodes[-1] = node._replace(framerate=single(node.framerate * factor))
        self.combine(cycle, speed - self.speed)
        self.speed = speed
        return 0

    def play_action(self, action, speed):
        cycle, home = self.cycles.get((self.style, self.substate)), self.home()
        way = [(self.link(self.substate, action, self.speed, speed), speed)]
        if not way[0][0]:
            way = [(self.link(self.substate, home, self.speed), 1), (self.link(home, action, speed), speed),
                   (self.link(home, self.substate, self.speed), 1)]
        if not cycle or not all(entry for entry, _ in way[:2]):
            return None
        self.actions += 1
        return self.after_modifiers(self.rebuild(*way, (cycle, self.speed)) - len(cycle["anims"]))

    def add_modifier(self, motion, speed):
        def is_running():
            return motion == self.substate or any(each == motion for each, _ in self.modifiers)

        cycle = self.cycles.get((self.style, self.substate))
        if not cycle or cycle.get("bitfield", 0) & EXCLUDES_MODIFIERS or not self.modifier(motion):
            return None
        if is_running():
            self.stop(motion)
        if is_running():
            return None
        self.modifiers.insert(0, (motion, speed))
        self.combine(self.modifier(motion), speed)
        return 0

    def after_modifiers(self, count):
        """Retail's re_modify, which takes the newest each time."""
        for _ in range(len(self.modifiers)):
            if self.modifiers:
                self.do(*self.modifiers.pop(0))
        return max(count, 0)

    def rebuild(self, *parts):
        self.sequence.remove_cycle()
        for entry, speed in parts:
            if entry:
                self.sequence.velocity = self.sequence.omega = STILL
                self.combine(entry, speed)
                for node in entry["anims"]:
                    self.sequence.append(node["id"], node["low"], node["high"], single(single(node["framerate"]) * speed))
        return sum(len(entry["anims"]) for entry, _ in parts if entry)

    def combine(self, entry, speed):
        self.sequence.velocity = plus(self.sequence.velocity, entry.get("velocity", STILL), speed)
        self.sequence.omega = plus(self.sequence.omega, entry.get("omega", STILL), speed)


class Queue:
    """The commands whose links have not played out, each as [motion, links]."""

    def __init__(self, table, sequence):
        self.table, self.sequence, self.pending, self.played = table, sequence, [], 0

    def initialize(self):
        self.append(READY, self.table.set_default_state())

    def perform(self, type, motion, speed):
        table = self.table
        links = table.do(motion, speed) if type == DO else table.stop(motion) if type == STOP else table.stop_completely() or 0
        if links is None:
            return NO_SUCH_MOTION
        self.append(motion if type == DO else READY, links)
        return 0

    def append(self, motion, links):
        """If the newest command with links only leads back to an older one, the way there and back is cut."""
        self.pending.append([motion, links])
        last = max((at for at, (_, count) in enumerate(self.pending) if count), default=0)
        newest = self.pending[last][0]
        is_substate = newest & SUBSTATE and not newest & MODIFIER
        for at in reversed(range(last if is_substate or newest & STYLE else 0)):
            older, count = self.pending[at]
            if older == newest and (count or not is_substate):
                self.sequence.remove_links(sum(count for _, count in self.pending[at + 1:]))
                self.pending[at + 1:] = [[each, 0] for each, _ in self.pending[at + 1:]]
                return
            if count and older & (0xB0000000 if is_substate else 0x70000000):
                return

    def play(self, seconds):
        origin, rotation, met = self.sequence.update(seconds)
        for _ in range(met.count(None)):
            self.animation_done()
        return origin, rotation, filter(None, met)

    def sweep(self):
        while self.pending and self.pending[0][1] == 0:
            self.complete()

    def flush(self):
        self.sequence.remove_links(len(self.sequence.nodes))
        self.fail_all()

    def fail_all(self):
        while self.pending:
            self.animation_done()

    def animation_done(self):
        self.played += 1
        while self.pending and self.pending[0][1] <= self.played:
            self.played -= self.complete()
        if not self.pending:
            self.played = 0

    def complete(self):
        motion, links = self.pending.pop(0)
        if motion & ACTION and self.table.actions:
            self.table.actions -= 1
        return links
