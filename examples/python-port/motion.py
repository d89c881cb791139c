"""The beginning of a port: which cycle an UpdateMotion selects. It has no animation, time or movement yet."""

STYLE, SUBSTATE, MODIFIER, ACTION = 0x80000000, 0x40000000, 0x20000000, 0x10000000
READY, TURN, SIDESTEP = 0x41000003, 0x6500000D, 0x6500000F
NON_COMBAT = 0x8000003D
CLEARS_MODIFIERS, ONLY_FROM_DEFAULT = 1, 2


class Table:
    def __init__(self, data):
        def numbers(entry, *names):
            return tuple(int(entry[name], 16) for name in names)

        self.default_style = int(data["default_style"], 16)
        self.defaults = {int(style, 16): int(substate, 16) for style, substate in data["style_defaults"].items()}
        self.cycles = {numbers(cycle, "style", "motion"): cycle.get("bitfield", 0) for cycle in data["cycles"]}
        self.modifiers = {numbers(modifier, "style", "motion") for modifier in data["modifiers"]}
        self.links = {numbers(link, "style", "from", "to") for link in data["links"]}

    def has_link(self, style, start, end, backwards):
        ways = [(end, start), (start, self.defaults[style])] if backwards else [(start, end), (0, end)]
        return any((style, *way) in self.links for way in ways)


class Mover:
    def __init__(self, table, is_player):
        self.table, self.is_player = table, is_player
        self.style, self.substate, self.speed = table.default_style, table.defaults[table.default_style], 1
        self.modifiers = []
        self.wanted_style, self.forward, self.action_stamp, self.standing_longjump = NON_COMBAT, READY, 0, False

    def update_motion(self, style, forward, sidestep, turn, actions):
        if style != self.wanted_style:
            self.do(style, 1)
        self.wanted_style, self.forward = style, forward[0]
        self.do(style, 1)
        if self.standing_longjump:
            self.do(READY, 1)
        else:
            self.do(*forward)
            self.do(*sidestep) if sidestep[0] else self.stop(SIDESTEP)
        self.do(*turn) if turn[0] else self.stop(TURN)
        for motion, stamp, speed, autonomous in actions:
            apart = abs(stamp - self.action_stamp)
            is_newer = stamp > self.action_stamp if apart <= 0x3FFF else stamp < self.action_stamp
            if is_newer and not (autonomous and self.is_player):
                self.action_stamp = stamp
                self.do(motion, speed)

    def home(self):
        return self.table.defaults[self.style]

    def do(self, motion, speed):
        if motion == self.home() and self.substate & MODIFIER:
            return  # Ready does not interrupt a turn on the spot.
        for bit, attempt in ((STYLE, self.enter_style), (SUBSTATE, self.enter_substate),
                             (ACTION, self.play_action), (MODIFIER, self.add_modifier)):
            if motion & bit and attempt(motion, speed):
                return

    def stop(self, motion):
        if motion == self.substate:
            self.enter_substate(self.home(), 1)
        elif running := [each for each in self.modifiers if each[0] == motion]:
            self.modifiers.remove(running[0])

    def enter_style(self, style, speed):
        substate = self.table.defaults.get(style)
        if style != self.style and (style, substate) in self.table.cycles:
            if self.table.cycles[style, substate] & CLEARS_MODIFIERS:
                self.modifiers = []
            self.style, self.substate, self.speed = style, substate, speed
            self.re_modify()
        return True

    def enter_substate(self, substate, speed):
        cycles = self.table.cycles
        bits = cycles.get((self.style, substate), cycles.get((self.table.default_style, substate)))
        if bits is None or bits & ONLY_FROM_DEFAULT and self.substate not in (substate, self.home()):
            return False
        if substate == self.substate and (speed < 0) == (self.speed < 0):
            self.speed = speed
            return True
        if bits & CLEARS_MODIFIERS:
            self.modifiers = []
        if self.substate & MODIFIER and substate not in (self.substate, self.home()):
            self.modifiers.insert(0, (self.substate, self.speed))
        self.substate, self.speed = substate, speed
        self.re_modify()
        return True

    def play_action(self, action, speed):
        def link(start, end, backwards):
            return self.table.has_link(self.style, start, end, backwards)

        direct = link(self.substate, action, self.speed < 0 or speed < 0)
        by_way_of_home = link(self.substate, self.home(), self.speed < 0) and link(self.home(), action, speed < 0)
        if (self.style, self.substate) in self.table.cycles and (direct or by_way_of_home):
            self.re_modify()
        return True

    def add_modifier(self, modifier, speed):
        bits = self.table.cycles.get((self.style, self.substate), CLEARS_MODIFIERS)
        if bits & CLEARS_MODIFIERS or not {(self.style, modifier), (0, modifier)} & self.table.modifiers:
            return False
        self.stop(modifier)
        self.modifiers.insert(0, (modifier, speed))
        return True

    def re_modify(self):
        for _ in range(len(self.modifiers)):
            if self.modifiers:
                self.do(*self.modifiers.pop(0))
