"""The scenarios that the benchmarks make for themselves. Each function returns the text."""
SPAWN = "spawn {:#x} table=0x09000001"


def each(count, *lines, first=1):
    """The lines for one object after another."""
    return "".join(f"{line.format(guid)}\n" for guid in range(first, first + count) for line in lines)


def walkers(objects, ticks):
    turns = "do_motion 1 TurnRight\ntick 5\nstop_motion 1 TurnRight\ntick 5\n"
    return each(objects, SPAWN, "do_motion {:#x} WalkForward") + turns * (ticks // 10)


def walk_run_and_stop(objects, rounds):
    """The server has each object walk, run and stop in turn. No two runs have the same speed."""
    lines = each(objects, SPAWN, first=0x50000001)
    for turn in range(objects * rounds):
        state = (" forward=WalkForward", f" forward=RunForward forward_speed={1 + turn / 10_000}", "")[turn // objects % 3]
        lines += f"update_motion {0x50000001 + turn % objects:#x}{state}\ntick\n"
    return lines


def busy_visit():
    """About the size of the academy capture's scenario: a player who presses keys, among 60 creatures."""
    lines = "spawn 0x50000001 table=0x09000001 kind=player\n" + each(60, SPAWN)
    for turn in range(1500):
        guid, verb = turn * 7 % 60 + 1, ("do_motion", "stop_motion")[turn % 2]
        lines += (f"update_motion {guid:#x} forward=WalkForward forward_speed={1 + turn / 10_000}\ntick 9\n"
                  f"update_position {guid:#x} pos={turn % 50},{guid},0\n{verb} 0x50000001 WalkForward\ntick 9\n")
        lines += f"hold_run 0x50000001 on={1 - turn // 100 % 2}\n" * (turn % 100 == 50)
    return lines


def expectations_in_turn(count):
    return each(1, SPAWN) + "do_motion 1 Wave\nexpect DoObjectMotion motion=Wave\ntick 60\nexpect MotionDone\n" * (count // 2)


def expectations_in_one_group(objects):
    return (each(objects, SPAWN, "do_motion {:#x} Wave") + "tick 60\n" +
            each(objects, "expect State {:#x} substate=Ready", "expect MotionDone {:#x} motion=Wave"))


def paths_in_one_group(objects):
    return each(objects, SPAWN, "probe {:#x}") + "sample 3\n" + each(objects, "expect ends {:#x} x=0 y=0 turn=0")


def followers(count):
    return ("spawn 1 table=0x09000001 pos=0,50,0\n" + each(count, SPAWN, "move_to_object {:#x} target=1 pos=0,50,0", first=2) +
            each(count, "stop_completely {:#x}", first=2))


def motions_without_ticks(count):
    return each(1, SPAWN) + "do_motion 1 WalkForward\nstop_motion 1 WalkForward\n" * (count // 2)
