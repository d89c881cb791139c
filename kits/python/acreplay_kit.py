"""The port's side of acreplay's protocol, for the entries `table` and `object`: see docs/reference/entries.md.

It needs no package, and holds no rule of the game. MIT licence, as acreplay has.

Write a class with a method for each line, named as the line is and taking its keys by name, and call
serve(entry, TheClass, traced). A line with no method is declared as lacking. The class is made with a Creation.
"""
import collections
import functools
import json
import struct
import sys

Creation = collections.namedtuple("Creation", "guid table kind data is_late")

_FACTS = ("create", "destroy", "body", "place", "clock", "mark")
_LINES = {
    "table": "enter_world exit_world step sweep probe initialize_state perform_movement",
    "object": "enter_world exit_world step sweep probe enter_default_state do_motion stop_motion do_interpreted "
              "stop_interpreted enter_style stop_completely update_motion set_long_jump hold_run charge_jump jump "
              "report_exhaustion hit_ground leave_ground probe_interp move_to_position move_to_object turn_to_heading "
              "turn_to_object cancel_move_to target_moved target_lost use_time",
}
# A method returns the fields of these, as a dict; or a code.
_ANSWERS = {"step": "Answer::Offset", "probe": "State", "probe_interp": "Interp", "perform_movement": "Answer::Performed",
            **dict.fromkeys("do_motion stop_motion do_interpreted stop_interpreted charge_jump jump".split(), "Result")}
_WHOLE_KEYS = set("type tick id stamp on sticky cell contact walkable gravity constrained autonomous".split())
_FLOAT_FIELDS = set("speed framerate multiplier extent radius height distance heading x y z vx vy vz wx wy wz "
                    "qw qx qy qz".split())

_guid = _tick = 0
clock = 0.0


def single(number):
    """Rounds to the 32-bit float in which retail keeps speeds and framerates."""
    return struct.unpack("f", struct.pack("f", number))[0]


def trace(function, **fields):
    """Call it on entry to a function of functions.tsv, with that function's fields."""
    def text(key, value):
        is_float = key in _FLOAT_FIELDS or key.endswith("_speed") or (key == "frame" and function == "State")
        return repr(float(value)) if is_float else f"{int(value) & 0xFFFFFFFF:08x}"

    words = "".join(f" {key}={text(key, value)}" for key, value in fields.items())
    sys.stdout.write(f"{function}: obj={_guid:08x} tick={_tick}{words}\n")


@functools.cache
def load(path):
    """The motion JSON of docs/reference/game-data.md, with its ids and commands as integers."""
    def number(text):
        return int(text, 16) if isinstance(text, str) and text.startswith("0x") else text

    with open(path, encoding="utf-8-sig") as file:
        return json.load(file, object_hook=lambda pairs: {number(key): number(value) for key, value in pairs.items()})


def _value(key, text):
    if key == "actions":
        parts = (action.split(":") for action in text.split(","))
        return [(int(motion, 16), int(stamp), single(float(speed)), bool(auto)) for motion, stamp, speed, *auto in parts]
    if key in ("kind", "hold_key"):
        return text
    if text.startswith("0x") or key in _WHOLE_KEYS:
        return int(text, 0)
    if "," in text:
        return tuple(map(float, text.split(",")))
    return float(text) if key == "seconds" else single(float(text))


def _answer(lines, port_class, data):
    global _guid, _tick, clock
    ports, is_late, _tick, clock = {}, False, 0, 0.0
    for verb, *words in lines:
        keys = {key: _value(key, text) for key, _, text in (word.partition("=") for word in words) if text}
        if verb == "numbering":
            is_late = True
        elif verb == "mark":
            print("# mark")
        elif verb == "clock":
            _tick, clock = keys["tick"], keys["seconds"]
        else:
            _guid = int(words[0], 16)
            if verb == "create":
                ports[_guid] = port_class(Creation(_guid, data["tables"][keys["table"]], keys["kind"], data, is_late))
            elif verb == "destroy":
                del ports[_guid]
            else:
                answer = getattr(ports[_guid], verb)(**keys)
                if verb in _ANSWERS:
                    trace(_ANSWERS[verb], **(answer if isinstance(answer, dict) else {"code": answer}))


def serve(entry, port_class, traced=""):
    """Answers scenario after scenario on standard input. `traced` names the functions that call trace()."""
    sys.stdin.reconfigure(encoding="utf-8")  # Windows would choose its own code page, and garble a path.
    verbs = ["numbering"] + [verb for verb in _LINES[entry].split() if hasattr(port_class, verb)]
    answers = sorted({_ANSWERS[verb] for verb in verbs if verb in _ANSWERS})
    print(f"# entry: {entry}\n# verbs:", *verbs, "\n# traced:", *answers, traced, flush=True)
    path, lines = None, []
    for line in sys.stdin:
        if line.startswith("begin "):
            path, lines = line[len("begin "):].rstrip("\r\n"), []
        elif line.strip() != "end":
            lines.append(line.split())
        else:
            # acreplay skips a scenario with a line that the port lacks, but it learns of that from the first answer.
            if all(words[0] in verbs or words[0] in _FACTS for words in lines):
                _answer(lines, port_class, load(path))
            print("end", flush=True)
