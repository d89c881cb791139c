#!/usr/bin/env python3
"""An adapter: it speaks acreplay's port protocol on behalf of motion.py. See docs/ports.md.

    acreplay run --port 'python3 examples/python-port/adapter.py' --level behaviour
"""
import json
import sys

from motion import Mover, Table

# Whatever is not named here is reported as skipped, never as passed.
DECLARATIONS = """\
# verbs: spawn despawn tick update_motion probe
# traced: State
# fields: State.style State.substate State.speed State.modifiers State.forward"""


def parse(line):
    """Returns the verb, its object's guid (or a tick's count), and its keys."""
    verb, *words = line.split()
    keys = dict(word.split("=") for word in words if "=" in word)
    return verb, int(words[0], 0), keys


def update_motion(mover, keys):
    def axis(name):
        return int(keys[name], 16), float(keys[name + "_speed"])

    actions = []
    for action in filter(None, keys.get("actions", "").split(",")):
        motion, stamp, speed, *auto = action.split(":")
        actions.append((int(motion, 16), int(stamp), float(speed), bool(auto)))
    if keys["autonomous"] == "1" and mover.is_player:
        return  # The echo of the player's own keys.
    mover.update_motion(int(keys["style"], 16), axis("forward"), axis("sidestep"), axis("turn"), actions)
    mover.standing_longjump = keys["long_jump"] == "1"


def run(lines, tables):
    movers, ticks = {}, 0
    for verb, number, keys in map(parse, lines):
        if verb == "tick":
            ticks += number
        elif verb == "spawn":
            movers[number] = Mover(tables[int(keys["table"], 16)], is_player=keys["kind"] == "player")
        elif verb == "despawn":
            del movers[number]
        elif verb == "update_motion":
            update_motion(movers[number], keys)
        elif verb == "probe":
            mover = movers[number]
            print(f"State: obj={number:08x} tick={ticks} style={mover.style:08x} substate={mover.substate:08x}",
                  f"speed={mover.speed} modifiers={len(mover.modifiers):08x} forward={mover.forward:08x}")


def load_tables(path):
    with open(path, encoding="utf-8") as file:
        return {int(id, 16): Table(table) for id, table in json.load(file)["tables"].items()}


def main():
    print(DECLARATIONS, flush=True)
    tables_by_path, path, lines = {}, None, []
    for line in sys.stdin:
        word, _, rest = line.rstrip("\n").partition(" ")
        if word == "begin":
            path, lines = rest, []
            if path not in tables_by_path:
                tables_by_path[path] = load_tables(path)
        elif word == "end":
            run(lines, tables_by_path[path])
            print("end", flush=True)
        elif word != "numbering":
            lines.append(line)


if __name__ == "__main__":
    main()
