#!/usr/bin/env python3
"""The adapter: it joins the kit to the motion code beside it, at the entry `table`. See docs/reference/entries.md.

    acreplay run --port "python3 examples/python-port/adapter.py"
"""
import pathlib
import sys

sys.path.append(str(pathlib.Path(__file__).resolve().parents[2] / "kits/python"))

from acreplay_kit import serve, trace
from motion import Queue, Table
from sequence import Sequence


class Adapter:
    def __init__(self, creation):
        self.sequence = Sequence(creation.data["animations"])
        self.table = Table(creation.table, self.sequence)
        self.queue = Queue(self.table, self.sequence)

    def initialize_state(self):
        self.queue.initialize()

    def perform_movement(self, type, motion, speed):
        return self.queue.perform(type, motion, speed)

    def enter_world(self):
        self.queue.flush()

    def exit_world(self):
        self.queue.fail_all()

    def sweep(self):
        self.queue.sweep()

    def step(self, seconds):
        origin, rotation, hooks = self.queue.play(seconds)
        for anim, hook in hooks:
            trace("Hook", anim=anim, frame=hook["frame"], type=hook["type"], direction=hook["direction"])
        return dict(zip(("x", "y", "z", "qw", "qx", "qy", "qz"), origin + rotation))

    def probe(self):
        table, sequence = self.table, self.sequence
        (mod1, mod1_speed), (mod2, mod2_speed), *_ = table.modifiers + [(0, 0)] * 2
        return dict(style=table.style, substate=table.substate, speed=table.speed, modifiers=len(table.modifiers),
                    mod1=mod1, mod1_speed=mod1_speed, mod2=mod2, mod2_speed=mod2_speed, actions=table.actions,
                    anim=sequence.nodes[0].anim if sequence.nodes else 0, frame=sequence.frame,
                    framerate=sequence.nodes[0].framerate if sequence.nodes else 0, nodes=len(sequence.nodes),
                    pending_anims=len(self.queue.pending),
                    **dict(zip(("vx", "vy", "vz", "wx", "wy", "wz"), sequence.velocity + sequence.omega)))


def main():
    # No function is instrumented, so all but behaviour is reported as skipped, never as passed.
    serve("table", Adapter, traced="Hook")


if __name__ == "__main__":
    main()
