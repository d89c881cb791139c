// The port's side of acreplay's protocol, for .NET 6 or later. Add this file to your project: see docs/ports.md.
// It needs no package, and holds no rule of the game. MIT licence, as acreplay has.
#nullable enable

using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Text;
using System.Text.Json;

namespace Acreplay;

// ---- What you implement: ITablePort, or IObjectPort and perhaps IMoveToPort, or IWorldPort; and ITransitionPort. ----

/// <summary>One object's sequence and queue. Both lower entries have these.</summary>
public interface IAnimatedPort
{
    /// <summary>MotionTableManager::HandleEnterWorld.</summary>
    void EnterWorld();
    /// <summary>MotionTableManager::HandleExitWorld.</summary>
    void ExitWorld();
    /// <summary>CSequence::update on a blank frame, and then the hooks that it met. Returns that frame, unscaled.</summary>
    Offset Step(double seconds);
    /// <summary>MotionTableManager::CheckForCompletedMotions.</summary>
    void Sweep();
    State Probe();
}

/// <summary>The entry `table`.</summary>
public interface ITablePort : IAnimatedPort
{
    /// <summary>MotionTableManager::initialize_state.</summary>
    void InitializeState();
    /// <summary>MotionTableManager::PerformMovement. The type is 2 to do, 4 to stop, 5 to stop completely.</summary>
    uint PerformMovement(int type, uint motion, float speed);
}

/// <summary>The entry `object`. A uint that is returned is retail's code, 0 for success.</summary>
public interface IObjectPort : IAnimatedPort
{
    /// <summary>Only store it: nothing is called.</summary>
    void SetBody(Body body);
    /// <summary>Only store it: nothing is called.</summary>
    void SetPlace(Place place);
    /// <summary>CMotionInterp::enter_default_state.</summary>
    void EnterDefaultState();
    /// <summary>CMotionInterp::PerformMovement, which ends with a sweep; as do the next four.</summary>
    uint DoMotion(Command command);
    uint StopMotion(Command command);
    uint DoInterpreted(Command command);
    uint StopInterpreted(Command command);
    void StopCompletely();
    /// <summary>CMotionInterp::DoMotion itself, with no sweep.</summary>
    void EnterStyle(Command command);
    /// <summary>CMotionInterp::move_to_interpreted_state.</summary>
    void UpdateMotion(Movement movement, IReadOnlyList<ListedAction> actions);
    /// <summary>Sets standing_longjump.</summary>
    void SetLongJump(bool on);
    /// <summary>CMotionInterp::set_hold_run(on, true).</summary>
    void HoldRun(bool on);
    uint ChargeJump();
    /// <summary>CMotionInterp::jump. If it succeeds it leaves the ground by itself: no LeaveGround follows.</summary>
    uint Jump(float extent);
    void ReportExhaustion();
    /// <summary>MovementManager::HitGround: the interpreter's, and then move-to's.</summary>
    void HitGround();
    void LeaveGround();
    Interp ProbeInterp();
}

/// <summary>MoveToManager, beside IObjectPort. Without it, the cases that have a move-to are skipped.</summary>
public interface IMoveToPort
{
    /// <summary>First set the interpreter's my_run_rate; so too in the next.</summary>
    void MoveToPosition(Point position, float runRate, Move move);
    void MoveToObject(uint target, float radius, float height, bool sticky, float runRate, Move move);
    void TurnToHeading(Move move);
    void TurnToObject(uint target, bool sticky, Move move);
    void CancelMoveTo();
    /// <summary>HandleUpdateTarget. The first comes just after MoveToObject or TurnToObject.</summary>
    void TargetMoved(uint target, Point position, Point predicted);
    void TargetLost(uint target);
    /// <summary>Tracer.Clock has the time.</summary>
    void UseTime();
}

/// <summary>The entry `world`: one for each scenario. Keep Tracer.Object and Tracer.Tick up to date yourself.</summary>
public interface IWorldPort
{
    void Apply(Line line);
}

/// <summary>Collision alone, with nothing of the motion system: see docs/reference/transitions.md. One for each scenario.</summary>
public interface ITransitionPort
{
    /// <summary>Lists an object in its cells, just where it is. All come before the first transition.</summary>
    void AddObstacle(Obstacle obstacle);
    /// <summary>Makes one transition of a new object, and then forgets that object.</summary>
    TransitionEnd Transition(TransitionStart start);
}

// ---- What you are given. ----

/// <summary>The paths of the two dats. What is at a path never changes, so what you load can be cached.</summary>
public sealed record LandFiles(string CellDat, string PortalDat);

/// <summary>The origin is measured from the cell's landblock. The heading is in degrees clockwise from +y.</summary>
public readonly record struct CellPosition(uint Cell, Vector3 Origin, float Heading);

public sealed record Obstacle(uint Id, uint Setup, float Scale, uint State, bool IsCreature, CellPosition Position);

/// <summary>Transient is the object's transient_state. The plane counts with its bit 0x1, and the normal with 0x4.</summary>
public readonly record struct Contacts(uint Transient, Plane Plane, uint PlaneCell, Vector3 SlidingNormal);

/// <summary>Op is "move", "place" or "place_slide". Only a move has an offset, which is in world axes.</summary>
public sealed record TransitionStart(string Op, uint Setup, float Scale, uint State, CellPosition Position,
    Vector3 Velocity, Contacts Contacts, Vector3 Offset, float ToHeading);

/// <summary>Kind is "player", "creature" or "object". LateNumbering asks for the final client's commands.</summary>
public sealed record Creation(uint Id, TableData Table, string Kind, MotionFile Data, bool LateNumbering);

/// <summary>What the physics object and the game object would answer.</summary>
public readonly record struct Body(bool Cell, bool Contact, bool Walkable, bool Gravity, bool Constrained,
    bool Autonomous, float RunRate, float JumpSpeed, float Radius, float Height);

/// <summary>The heading is in degrees clockwise from +y. The velocity is the body's, in its own axes.</summary>
public readonly record struct Place(Point Position, float Heading, Vector3 Velocity);

public readonly record struct Point(double X, double Y, double Z);

/// <summary>Flags are the bits of MovementParameters. HoldKey is 0 for invalid, 1 for none and 2 for run.</summary>
public readonly record struct Command(uint Motion, uint Flags, float Speed, uint HoldKey, int Stamp);

public readonly record struct Move(uint Flags, float Speed, float Heading, float Distance, float MinDistance,
    float FailDistance, float Threshold);

/// <summary>An idle sidestep or turn is 0.</summary>
public readonly record struct Movement(uint Style, uint Forward, float ForwardSpeed, uint Sidestep,
    float SidestepSpeed, uint Turn, float TurnSpeed);

public readonly record struct ListedAction(uint Motion, int Stamp, float Speed, bool Autonomous);

// ---- What you answer. docs/reference/protocol.md explains each field. ----

/// <summary>In the object's own axes: +x is right, +y forward and +z up.</summary>
public readonly record struct Offset(Vector3 Origin, Quaternion Rotation)
{
    public static Offset None => new(Vector3.Zero, Quaternion.Identity);
}

public sealed record State
{
    public uint Style { get; init; }
    public uint Substate { get; init; }
    public float Speed { get; init; }
    /// <summary>The newest first.</summary>
    public IEnumerable<(uint Motion, float Speed)> Modifiers { get; init; } = Array.Empty<(uint, float)>();
    public int Actions { get; init; }
    /// <summary>Of the current node, as are the next two; 0 with none.</summary>
    public uint Anim { get; init; }
    public double Frame { get; init; }
    public float Framerate { get; init; }
    public int Nodes { get; init; }
    /// <summary>The sequence's, as is the omega.</summary>
    public Vector3 Velocity { get; init; }
    public Vector3 Omega { get; init; }
    public int PendingAnims { get; init; }

    // The entry `table` does not need these.
    public int PendingMotions { get; init; }
    public uint Forward { get; init; }
    public int InterpActions { get; init; }
    /// <summary>The move-to's type: 0, or 6 to 9.</summary>
    public int MovingTo { get; init; }

    // Nor does `object` need these.
    public Point Position { get; init; }
    public float Heading { get; init; }
    public bool Airborne { get; init; }
}

/// <summary>The interpreted state. Only the entry `world` needs the last two.</summary>
public sealed record Interp(Movement Movement, bool LongJump, bool Airborne = false, Vector3 Velocity = default);

public enum TransitionResult { Ok, Fails, Lost }

/// <summary>The object after SetPositionInternal. Only Ok needs more than the result.</summary>
public sealed record TransitionEnd(TransitionResult Result)
{
    public CellPosition Position { get; init; }
    public Contacts Contacts { get; init; }
    public Vector3? HitNormal { get; init; }
    public Vector3 Velocity { get; init; }
    public bool HitEnvironment { get; init; }
    /// <summary>The objects that it touched, in order.</summary>
    public IEnumerable<uint> Touched { get; init; } = Array.Empty<uint>();
    /// <summary>The last cell list that was made, in order.</summary>
    public IEnumerable<uint> Cells { get; init; } = Array.Empty<uint>();
}

// ---- The motion data. ----

public sealed record HookData(int Frame, int Type, int Direction);
/// <summary>Root has a step for each frame, or none at all.</summary>
public sealed record AnimationData(uint Id, int Frames, IReadOnlyList<Offset> Root, IReadOnlyList<HookData> Hooks);
public sealed record NodeData(uint Anim, int Low, int High, float Framerate);
public sealed record EntryData(IReadOnlyList<NodeData> Anims, int Bitfield, Vector3 Velocity, Vector3 Omega);

/// <summary>A modifier's style, and a link's From, are 0 where it holds for any.</summary>
public sealed record TableData(uint Id, uint DefaultStyle, IReadOnlyDictionary<uint, uint> StyleDefaults,
    IReadOnlyDictionary<(uint Style, uint Motion), EntryData> Cycles,
    IReadOnlyDictionary<(uint Style, uint Motion), EntryData> Modifiers,
    IReadOnlyDictionary<(uint Style, uint From, uint To), EntryData> Links);

/// <summary>The same path always gives the same instance, so what you build from it can be cached.</summary>
public sealed record MotionFile(string Path, IReadOnlyDictionary<uint, AnimationData> Animations,
    IReadOnlyDictionary<uint, TableData> Tables)
{
    static readonly ConcurrentDictionary<string, MotionFile> Loaded = new();

    public static MotionFile Load(string path) => Loaded.GetOrAdd(System.IO.Path.GetFullPath(path), Read);

    static MotionFile Read(string path)
    {
        if (path.EndsWith(".dat", StringComparison.OrdinalIgnoreCase) || Directory.Exists(path))
            throw new InvalidDataException($"{path}: the kit reads no dat; give --data the output of 'acreplay convert DAT --to motion-json'");
        using var document = JsonDocument.Parse(File.ReadAllText(path));
        IEnumerable<JsonProperty> All(string key) => document.RootElement.GetProperty(key).EnumerateObject();
        return new(path, All("animations").Select(ReadAnimation).ToDictionary(each => each.Id),
            All("tables").Select(ReadTable).ToDictionary(each => each.Id));
    }

    static AnimationData ReadAnimation(JsonProperty animation) => new(
        Line.Whole(animation.Name), Int(animation.Value, "frames"),
        Each(animation.Value, "root").Select(Floats)
            .Select(n => new Offset(new(n[0], n[1], n[2]), new Quaternion(n[4], n[5], n[6], n[3]))).ToList(),
        Each(animation.Value, "hooks")
            .Select(hook => new HookData(Int(hook, "frame"), Int(hook, "type"), Int(hook, "direction"))).ToList());

    static TableData ReadTable(JsonProperty table)
    {
        Dictionary<TKey, EntryData> Entries<TKey>(string key, Func<JsonElement, TKey> keyOf) where TKey : notnull =>
            Each(table.Value, key).ToDictionary(keyOf, ReadEntry);
        return new(Line.Whole(table.Name), Id(table.Value, "default_style"),
            table.Value.GetProperty("style_defaults").EnumerateObject()
                .ToDictionary(each => Line.Whole(each.Name), each => Line.Whole(each.Value.GetString()!)),
            Entries("cycles", each => (Id(each, "style"), Id(each, "motion"))),
            Entries("modifiers", each => (Id(each, "style"), Id(each, "motion"))),
            Entries("links", each => (Id(each, "style"), Id(each, "from"), Id(each, "to"))));
    }

    static EntryData ReadEntry(JsonElement entry) => new(
        Each(entry, "anims").Select(node => new NodeData(
            Id(node, "id"), Int(node, "low"), Int(node, "high"), node.GetProperty("framerate").GetSingle())).ToList(),
        entry.TryGetProperty("bitfield", out var bits) ? bits.GetInt32() : 0, Vector(entry, "velocity"), Vector(entry, "omega"));

    static IEnumerable<JsonElement> Each(JsonElement owner, string key) =>
        owner.TryGetProperty(key, out var list) ? list.EnumerateArray() : Enumerable.Empty<JsonElement>();
    static float[] Floats(JsonElement list) => list.EnumerateArray().Select(each => each.GetSingle()).ToArray();
    static Vector3 Vector(JsonElement owner, string key) =>
        owner.TryGetProperty(key, out var list) ? new Vector3(Floats(list)) : Vector3.Zero;
    static int Int(JsonElement owner, string key) => owner.GetProperty(key).GetInt32();
    static uint Id(JsonElement owner, string key) => Line.Whole(owner.GetProperty(key).GetString()!);
}

// ---- Tracing. ----

/// <summary>The functions in which you call the Tracer. The others are reported as skipped.</summary>
[Flags]
public enum Calls : ulong
{
    None = 0,
    CPhysicsObj_DoInterpretedMotion = 1UL << 0,
    CPhysicsObj_StopInterpretedMotion = 1UL << 1,
    CPhysicsObj_MotionDone = 1UL << 2,
    CPartArray_DoInterpretedMotion = 1UL << 3,
    CPartArray_StopInterpretedMotion = 1UL << 4,
    MotionTableManager_PerformMovement = 1UL << 5,
    MotionTableManager_add_to_queue = 1UL << 6,
    MotionTableManager_truncate_animation_list = 1UL << 7,
    MotionTableManager_AnimationDone = 1UL << 8,
    CMotionTable_DoObjectMotion = 1UL << 9,
    CMotionTable_StopObjectMotion = 1UL << 10,
    CMotionTable_GetObjectSequence = 1UL << 11,
    CMotionTable_StopSequenceMotion = 1UL << 12,
    CMotionTable_StopObjectCompletely = 1UL << 13,
    CMotionInterp_DoMotion = 1UL << 14,
    CMotionInterp_StopMotion = 1UL << 15,
    CMotionInterp_DoInterpretedMotion = 1UL << 16,
    CMotionInterp_StopInterpretedMotion = 1UL << 17,
    CMotionInterp_StopCompletely = 1UL << 18,
    CMotionInterp_move_to_interpreted_state = 1UL << 19,
    CMotionInterp_apply_current_movement = 1UL << 20,
    CMotionInterp_add_to_queue = 1UL << 21,
    CMotionInterp_set_hold_run = 1UL << 22,
    CMotionInterp_charge_jump = 1UL << 23,
    CMotionInterp_jump = 1UL << 24,
    CMotionInterp_HitGround = 1UL << 25,
    CMotionInterp_LeaveGround = 1UL << 26,
    CSequence_append_animation = 1UL << 27,
    CSequence_remove_cyclic_anims = 1UL << 28,
    CSequence_remove_link_animations = 1UL << 29,
    CSequence_remove_all_link_animations = 1UL << 30,
    CSequence_multiply_cyclic_animation_fr = 1UL << 31,
    CSequence_clear_animations = 1UL << 32,
    MoveToManager_MoveToObject = 1UL << 33,
    MoveToManager_MoveToPosition = 1UL << 34,
    MoveToManager_TurnToObject = 1UL << 35,
    MoveToManager_TurnToHeading = 1UL << 36,
    MoveToManager_BeginNextNode = 1UL << 37,
    Hook = 1UL << 38,
    AnimationSequencer_SetCycle = 1UL << 39,
    AnimationSequencer_PlayAction = 1UL << 40,

    Sequence = CSequence_append_animation | CSequence_remove_cyclic_anims | CSequence_remove_link_animations |
        CSequence_remove_all_link_animations | CSequence_multiply_cyclic_animation_fr | CSequence_clear_animations |
        Hook,
    Table = CPhysicsObj_MotionDone | MotionTableManager_PerformMovement | MotionTableManager_add_to_queue |
        MotionTableManager_truncate_animation_list | MotionTableManager_AnimationDone | CMotionTable_DoObjectMotion |
        CMotionTable_StopObjectMotion | CMotionTable_GetObjectSequence | CMotionTable_StopSequenceMotion |
        CMotionTable_StopObjectCompletely,
    Interpreter = CPhysicsObj_DoInterpretedMotion | CPhysicsObj_StopInterpretedMotion |
        CPartArray_DoInterpretedMotion | CPartArray_StopInterpretedMotion | CMotionInterp_DoMotion |
        CMotionInterp_StopMotion | CMotionInterp_DoInterpretedMotion | CMotionInterp_StopInterpretedMotion |
        CMotionInterp_StopCompletely | CMotionInterp_move_to_interpreted_state |
        CMotionInterp_apply_current_movement | CMotionInterp_add_to_queue | CMotionInterp_set_hold_run |
        CMotionInterp_charge_jump | CMotionInterp_jump | CMotionInterp_HitGround | CMotionInterp_LeaveGround,
    MoveTo = MoveToManager_MoveToObject | MoveToManager_MoveToPosition | MoveToManager_TurnToObject |
        MoveToManager_TurnToHeading | MoveToManager_BeginNextNode,
}

/// <summary>Call each on entry to the function of its name. Outside a scenario they do nothing.</summary>
public static class Tracer
{
    [ThreadStatic] internal static TextWriter? Output;
    [ThreadStatic] internal static Calls Traced;
    [ThreadStatic] internal static List<string>? Answers;

    /// <summary>At the lower entries the kit keeps these three.</summary>
    [ThreadStatic] public static uint Object;
    [ThreadStatic] public static uint Tick;
    [ThreadStatic] public static double Clock;

    public static void CPhysicsObj_DoInterpretedMotion(uint motion, float speed) =>
        Call(Calls.CPhysicsObj_DoInterpretedMotion, ("motion", motion), ("speed", speed));
    public static void CPhysicsObj_StopInterpretedMotion(uint motion, float speed) =>
        Call(Calls.CPhysicsObj_StopInterpretedMotion, ("motion", motion), ("speed", speed));
    public static void CPhysicsObj_MotionDone(uint motion, bool success) =>
        Call(Calls.CPhysicsObj_MotionDone, ("motion", motion), ("success", success));
    public static void CPartArray_DoInterpretedMotion(uint motion, float speed) =>
        Call(Calls.CPartArray_DoInterpretedMotion, ("motion", motion), ("speed", speed));
    public static void CPartArray_StopInterpretedMotion(uint motion, float speed) =>
        Call(Calls.CPartArray_StopInterpretedMotion, ("motion", motion), ("speed", speed));
    public static void MotionTableManager_PerformMovement(int type) =>
        Call(Calls.MotionTableManager_PerformMovement, ("type", type));
    public static void MotionTableManager_add_to_queue(uint motion, int numAnims) =>
        Call(Calls.MotionTableManager_add_to_queue, ("motion", motion), ("num_anims", numAnims));
    public static void MotionTableManager_truncate_animation_list(uint motion, int numAnims) =>
        Call(Calls.MotionTableManager_truncate_animation_list, ("motion", motion), ("num_anims", numAnims));
    public static void MotionTableManager_AnimationDone(bool success) =>
        Call(Calls.MotionTableManager_AnimationDone, ("success", success));
    public static void CMotionTable_DoObjectMotion(uint motion, float speed) =>
        Call(Calls.CMotionTable_DoObjectMotion, ("motion", motion), ("speed", speed));
    public static void CMotionTable_StopObjectMotion(uint motion, float speed) =>
        Call(Calls.CMotionTable_StopObjectMotion, ("motion", motion), ("speed", speed));
    public static void CMotionTable_GetObjectSequence(uint motion, float speed, bool stopModifiers) =>
        Call(Calls.CMotionTable_GetObjectSequence, ("motion", motion), ("speed", speed),
            ("stop_modifiers", stopModifiers));
    public static void CMotionTable_StopSequenceMotion(uint motion, float speed) =>
        Call(Calls.CMotionTable_StopSequenceMotion, ("motion", motion), ("speed", speed));
    public static void CMotionTable_StopObjectCompletely() => Call(Calls.CMotionTable_StopObjectCompletely);
    public static void CMotionInterp_DoMotion(uint motion, float speed, uint holdKey) =>
        Call(Calls.CMotionInterp_DoMotion, ("motion", motion), ("speed", speed), ("hold_key", holdKey));
    public static void CMotionInterp_StopMotion(uint motion, float speed, uint holdKey) =>
        Call(Calls.CMotionInterp_StopMotion, ("motion", motion), ("speed", speed), ("hold_key", holdKey));
    public static void CMotionInterp_DoInterpretedMotion(uint motion, float speed) =>
        Call(Calls.CMotionInterp_DoInterpretedMotion, ("motion", motion), ("speed", speed));
    public static void CMotionInterp_StopInterpretedMotion(uint motion, float speed) =>
        Call(Calls.CMotionInterp_StopInterpretedMotion, ("motion", motion), ("speed", speed));
    public static void CMotionInterp_StopCompletely() => Call(Calls.CMotionInterp_StopCompletely);
    public static void CMotionInterp_move_to_interpreted_state(uint style, uint forward, float forwardSpeed,
        uint sidestep, float sidestepSpeed, uint turn, float turnSpeed) =>
        Call(Calls.CMotionInterp_move_to_interpreted_state, ("style", style), ("forward", forward),
            ("forward_speed", forwardSpeed), ("sidestep", sidestep), ("sidestep_speed", sidestepSpeed), ("turn", turn),
            ("turn_speed", turnSpeed));
    public static void CMotionInterp_apply_current_movement(bool cancelMoveto, bool disallowJump) =>
        Call(Calls.CMotionInterp_apply_current_movement, ("cancel_moveto", cancelMoveto),
            ("disallow_jump", disallowJump));
    public static void CMotionInterp_add_to_queue(uint contextId, uint motion, uint jumpError) =>
        Call(Calls.CMotionInterp_add_to_queue, ("context_id", contextId), ("motion", motion),
            ("jump_error", jumpError));
    public static void CMotionInterp_set_hold_run(bool on, bool cancelMoveto) =>
        Call(Calls.CMotionInterp_set_hold_run, ("on", on), ("cancel_moveto", cancelMoveto));
    public static void CMotionInterp_charge_jump() => Call(Calls.CMotionInterp_charge_jump);
    public static void CMotionInterp_jump(float extent) => Call(Calls.CMotionInterp_jump, ("extent", extent));
    public static void CMotionInterp_HitGround() => Call(Calls.CMotionInterp_HitGround);
    public static void CMotionInterp_LeaveGround() => Call(Calls.CMotionInterp_LeaveGround);
    public static void CSequence_append_animation(uint anim, int low, int high, float framerate) =>
        Call(Calls.CSequence_append_animation, ("anim", anim), ("low", low), ("high", high), ("framerate", framerate));
    public static void CSequence_remove_cyclic_anims() => Call(Calls.CSequence_remove_cyclic_anims);
    public static void CSequence_remove_link_animations(int count) =>
        Call(Calls.CSequence_remove_link_animations, ("count", count));
    public static void CSequence_remove_all_link_animations() => Call(Calls.CSequence_remove_all_link_animations);
    public static void CSequence_multiply_cyclic_animation_fr(float multiplier) =>
        Call(Calls.CSequence_multiply_cyclic_animation_fr, ("multiplier", multiplier));
    public static void CSequence_clear_animations() => Call(Calls.CSequence_clear_animations);
    public static void MoveToManager_MoveToObject(uint target, float radius, float height, uint flags, float distance,
        float speed) =>
        Call(Calls.MoveToManager_MoveToObject, ("target", target), ("radius", radius), ("height", height),
            ("flags", flags), ("distance", distance), ("speed", speed));
    public static void MoveToManager_MoveToPosition(float x, float y, float z, uint flags, float distance,
        float speed) =>
        Call(Calls.MoveToManager_MoveToPosition, ("x", x), ("y", y), ("z", z), ("flags", flags),
            ("distance", distance), ("speed", speed));
    public static void MoveToManager_TurnToObject(uint target, uint flags, float heading, float speed) =>
        Call(Calls.MoveToManager_TurnToObject, ("target", target), ("flags", flags), ("heading", heading),
            ("speed", speed));
    public static void MoveToManager_TurnToHeading(uint flags, float heading, float speed) =>
        Call(Calls.MoveToManager_TurnToHeading, ("flags", flags), ("heading", heading), ("speed", speed));
    public static void MoveToManager_BeginNextNode() => Call(Calls.MoveToManager_BeginNextNode);
    /// <summary>Call it as each hook runs, but for AnimationDone: with its animation and frame, as in the data.</summary>
    public static void Hook(uint anim, int frame, int type, int direction) =>
        Call(Calls.Hook, ("anim", anim), ("frame", frame), ("type", type), ("direction", direction));
    public static void AnimationSequencer_SetCycle(uint style, uint motion, float speed) =>
        Call(Calls.AnimationSequencer_SetCycle, ("style", style), ("motion", motion), ("speed", speed));
    public static void AnimationSequencer_PlayAction(uint motion, float speed) =>
        Call(Calls.AnimationSequencer_PlayAction, ("motion", motion), ("speed", speed));

    // At the entry `object`, these tell the world what your code wants of the body. They need no Calls.

    /// <summary>From set_local_velocity.</summary>
    public static void TakeOff(float vx, float vy, float vz) => Answer("TakeOff", ("vx", vx), ("vy", vy), ("vz", vz));
    /// <summary>From set_heading.</summary>
    public static void Facing(float heading) => Answer("Facing", ("heading", heading));
    /// <summary>From stick_to_object.</summary>
    public static void StickTo(uint target) => Answer("StickTo", ("target", target));

    // At the lower entries the kit prints these from what you return.

    public static void Result(uint code) => Print("Result", ("code", code));

    public static void State(State s)
    {
        var modifiers = s.Modifiers.ToList();
        (uint Motion, float Speed) first = modifiers.ElementAtOrDefault(0), second = modifiers.ElementAtOrDefault(1);
        Print("State", ("style", s.Style), ("substate", s.Substate), ("speed", s.Speed), ("modifiers", modifiers.Count),
            ("mod1", first.Motion), ("mod1_speed", first.Speed), ("mod2", second.Motion), ("mod2_speed", second.Speed),
            ("actions", s.Actions), ("anim", s.Anim), ("frame", s.Frame), ("framerate", s.Framerate), ("nodes", s.Nodes),
            ("vx", s.Velocity.X), ("vy", s.Velocity.Y), ("vz", s.Velocity.Z),
            ("wx", s.Omega.X), ("wy", s.Omega.Y), ("wz", s.Omega.Z),
            ("x", s.Position.X), ("y", s.Position.Y), ("z", s.Position.Z), ("heading", s.Heading), ("airborne", s.Airborne),
            ("pending_anims", s.PendingAnims), ("pending_motions", s.PendingMotions), ("forward", s.Forward),
            ("interp_actions", s.InterpActions), ("moving_to", s.MovingTo));
    }

    public static void Interp(uint id, Interp i) =>
        Print("Interp", ("id", id), ("style", i.Movement.Style),
            ("forward", i.Movement.Forward), ("forward_speed", i.Movement.ForwardSpeed),
            ("sidestep", i.Movement.Sidestep), ("sidestep_speed", i.Movement.SidestepSpeed),
            ("turn", i.Movement.Turn), ("turn_speed", i.Movement.TurnSpeed), ("long_jump", i.LongJump),
            ("airborne", i.Airborne), ("vx", i.Velocity.X), ("vy", i.Velocity.Y), ("vz", i.Velocity.Z));

    internal static void Offset(Offset o) =>
        Print("Answer::Offset", ("x", o.Origin.X), ("y", o.Origin.Y), ("z", o.Origin.Z),
            ("qw", o.Rotation.W), ("qx", o.Rotation.X), ("qy", o.Rotation.Y), ("qz", o.Rotation.Z));

    internal static void Performed(uint code) => Print("Answer::Performed", ("code", code));

    internal static void End(TransitionEnd end)
    {
        var ((cell, at, heading), (transient, plane, planeCell, slide)) = (end.Position, end.Contacts);
        var hit = end.HitNormal ?? Vector3.Zero;
        Print("Transition::End", ("result", (int)end.Result), ("cell", cell), ("x", at.X), ("y", at.Y), ("z", at.Z),
            ("heading", heading), ("transient", transient & 0x7F),
            ("nx", plane.Normal.X), ("ny", plane.Normal.Y), ("nz", plane.Normal.Z), ("d", plane.D), ("plane_cell", planeCell),
            ("hit", end.HitNormal.HasValue), ("hit_x", hit.X), ("hit_y", hit.Y), ("hit_z", hit.Z),
            ("slide_x", slide.X), ("slide_y", slide.Y), ("vx", end.Velocity.X), ("vy", end.Velocity.Y), ("vz", end.Velocity.Z),
            ("environment", end.HitEnvironment));
        foreach (var id in end.Touched) Own("Transition::Touched", ("object", id));
        foreach (var id in end.Cells) Own("Transition::Cell", ("cell", id));
    }

    internal static string NameOf(Calls call) => string.Join("::", call.ToString().Split('_', 2));

    static void Answer(string name, params (string, object)[] fields) => Own("Answer::" + name, fields);

    static void Own(string name, params (string, object)[] fields)
    {
        if (Answers?.Contains(name) == true) Print(name, fields);
    }

    static void Call(Calls call, params (string, object)[] fields)
    {
        if (Traced.HasFlag(call)) Print(NameOf(call), fields);
    }

    static void Print(string function, params (string Key, object Value)[] fields)
    {
        if (Output == null) return;
        var line = new StringBuilder(FormattableString.Invariant($"{function}: obj={Object:x8} tick={Tick}"));
        foreach (var (key, value) in fields) line.Append(' ').Append(key).Append('=').Append(Text(value));
        Output.Write(line.Append('\n'));
    }

    static string Text(object value) => value switch
    {
        bool flag => flag ? "1" : "0",
        int whole => whole.ToString("x8"),
        uint whole => whole.ToString("x8"),
        double number => Text((float)number),
        float.NaN => "nan",
        float number when float.IsInfinity(number) => number > 0 ? "inf" : "-inf",
        // With a point, eight digits are not taken for a float's bits. A float itself would print only seven.
        _ => ((double)(float)value).ToString("0.0#######E+0", CultureInfo.InvariantCulture),
    };
}

// ---- The protocol. ----

/// <summary>One line of input: `VERB WORD ... key=value ...`.</summary>
public sealed class Line
{
    readonly Dictionary<string, string> keys = new();
    readonly List<string> words = new();

    public Line(string text)
    {
        foreach (var word in text.Split(' ', StringSplitOptions.RemoveEmptyEntries))
        {
            var parts = word.Split('=', 2);
            if (parts.Length == 2) keys[parts[0]] = parts[1];
            else words.Add(word);
        }
    }

    public string Verb => words[0];
    /// <summary>The guid; or a tick's count.</summary>
    public uint Object => Whole(words[1]);
    /// <summary>The word after the guid, in the verbs of the entry `world`.</summary>
    public uint Motion => Whole(words[2]);

    public bool Has(string key) => keys.ContainsKey(key);
    public string Text(string key) => keys[key];
    public uint UInt(string key) => Whole(keys[key]);
    public bool Bool(string key) => Has(key) && keys[key] == "1";
    public double Double(string key) => Number(keys[key]);
    public float Float(string key) => (float)Double(key);
    public uint HoldKey() => keys["hold_key"] switch { "none" => 1, "run" => 2, _ => 0 };

    public Point Point(string key)
    {
        var parts = keys[key].Split(',').Select(Number).ToArray();
        return new(parts[0], parts[1], parts[2]);
    }

    public Movement Movement() => new(UInt("style"), UInt("forward"), Float("forward_speed"),
        UInt("sidestep"), Float("sidestep_speed"), UInt("turn"), Float("turn_speed"));

    public List<ListedAction> Actions() => !Has("actions") ? new() : keys["actions"].Split(',').Select(each => each.Split(':'))
        .Select(part => new ListedAction(Whole(part[0]), (int)Whole(part[1]), (float)Number(part[2]), part.Length > 3)).ToList();

    internal Obstacle Obstacle() => new(Object, UInt("setup"), Float("scale"), UInt("state"), Bool("creature"), CellPosition());

    internal TransitionStart TransitionStart() => new(Text("op"), UInt("setup"), Float("scale"), UInt("state"), CellPosition(),
        Vector("velocity"), new(UInt("transient"), new(Vector("normal"), Float("d")), UInt("plane_cell"), Vector("slide")),
        Vector("offset"), Float("to_heading"));

    internal Vector3 Vector(string key)
    {
        var (x, y, z) = Point(key);
        return new((float)x, (float)y, (float)z);
    }

    CellPosition CellPosition() => new(UInt("cell"), Vector("pos"), Float("heading"));

    internal Command Command() => new(UInt("motion"), UInt("flags"), Float("speed"), HoldKey(), (int)UInt("stamp"));

    internal Move Move() => new(UInt("flags"), Float("speed"), Float("heading"), Float("distance"),
        Float("min_distance"), Float("fail_distance"), Float("threshold"));

    internal static uint Whole(string text) => text.StartsWith("0x", StringComparison.OrdinalIgnoreCase)
        ? Convert.ToUInt32(text, 16) : uint.Parse(text, CultureInfo.InvariantCulture);

    static double Number(string text) => text switch
    {
        "nan" or "-nan" => double.NaN,
        "inf" => double.PositiveInfinity,
        "-inf" => double.NegativeInfinity,
        _ => double.Parse(text, CultureInfo.InvariantCulture),
    };
}

/// <summary>A port, ready to answer: `Kit.Object(each => new MyAdapter(each), Calls.None).Serve()`.</summary>
public sealed class Kit
{
    const string Common = "enter_world exit_world step sweep probe";
    const string OfTable = "initialize_state perform_movement";
    const string OfObject = "numbering enter_default_state do_motion stop_motion do_interpreted stop_interpreted " +
        "enter_style stop_completely update_motion set_long_jump hold_run charge_jump jump report_exhaustion " +
        "hit_ground leave_ground probe_interp";
    const string OfMoveTo = "move_to_position move_to_object turn_to_heading turn_to_object cancel_move_to " +
        "target_moved target_lost use_time";
    const string StateFields = "style substate speed modifiers mod1 mod1_speed mod2 mod2_speed actions anim frame " +
        "framerate nodes vx vy vz wx wy wz x y z heading airborne pending_anims pending_motions forward " +
        "interp_actions moving_to";

    readonly string entry;
    readonly Calls traced;
    readonly Func<MotionFile, IWorldPort> begin;
    readonly List<string> verbs, answers, stateFields = StateFields.Split(' ').ToList();
    Func<LandFiles, ITransitionPort>? beginTransitions;

    Kit(string entry, string verbs, string answers, Calls traced, Func<MotionFile, IWorldPort> begin) =>
        (this.entry, this.verbs, this.answers, this.traced, this.begin) =
            (entry, Words(verbs), Words(answers), traced, begin);

    static List<string> Words(string text) => text.Split(' ', StringSplitOptions.RemoveEmptyEntries).ToList();

    public static Kit Table(Func<Creation, ITablePort> create, Calls traced) =>
        new("table", $"{Common} {OfTable}", "State Answer::Offset Answer::Performed", traced, data => new Objects(data, create));

    public static Kit Object<T>(Func<Creation, T> create, Calls traced) where T : IObjectPort
    {
        var hasMoveTo = typeof(IMoveToPort).IsAssignableFrom(typeof(T));
        return new("object", $"{Common} {OfObject}" + (hasMoveTo ? $" {OfMoveTo}" : ""),
            "State Result Interp Answer::Offset Answer::TakeOff" + (hasMoveTo ? " Answer::Facing Answer::StickTo" : ""),
            traced, data => new Objects(data, each => create(each)));
    }

    /// <summary>The verbs are those of docs/reference/scenarios.md that you have, with spaces between.</summary>
    public static Kit World(Func<MotionFile, IWorldPort> begin, string verbs, Calls traced) =>
        new("world", verbs, "State Result Interp", traced, begin);

    /// <summary>A port that has collision, and nothing else.</summary>
    public static Kit Transitions(Func<LandFiles, ITransitionPort> begin) =>
        new Kit("world", "", "", Calls.None, _ => throw new NotSupportedException()).WithTransitions(begin);

    /// <summary>Adds collision to a port of the motion system.</summary>
    public Kit WithTransitions(Func<LandFiles, ITransitionPort> begin)
    {
        beginTransitions = begin;
        verbs.Add("transition");
        answers.AddRange(new[] { "Transition::End", "Transition::Touched", "Transition::Cell" });
        return this;
    }

    /// <summary>Names what you lack: a line, such as "jump"; a field of State, such as "nodes"; or "Answer::TakeOff" or "Transition::Cell".</summary>
    public Kit Without(params string[] names)
    {
        foreach (var name in names)
        {
            if (!verbs.Remove(name) && !stateFields.Remove(name) && !answers.Remove(name))
                throw new ArgumentException($"'{name}' is none of: {string.Join(' ', verbs.Concat(stateFields).Concat(answers))}");
        }
        return this;
    }

    /// <summary>Answers scenario after scenario on standard input. What you print yourself goes to standard error.</summary>
    public void Serve()
    {
        using var input = new StreamReader(Console.OpenStandardInput());
        using var output = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false), 1 << 16);
        Console.SetOut(Console.Error);
        Declare(output);
        output.Flush();
        var (data, lines) = ("", new List<string>());
        while (input.ReadLine() is { } text)
        {
            if (text.StartsWith("begin ", StringComparison.Ordinal)) (data, lines) = (text["begin ".Length..], new());
            else if (text != "end") lines.Add(text);
            else
            {
                try
                {
                    Answer(lines, data, output);
                }
                catch (PortException error)
                {
                    // acreplay shows the last lines of standard error, and starts the port again.
                    var frames = error.InnerException!.StackTrace?.Split('\n').Take(8) ?? Array.Empty<string>();
                    Console.Error.WriteLine($"{string.Join('\n', frames)}\n{error.Message}");
                    Environment.Exit(1);
                }
                output.Write("end\n");
                output.Flush();
            }
        }
    }

    /// <summary>For a test framework: writes the trace of one file of `acreplay run --export`.</summary>
    public void AnswerFile(string scenarioPath, string tracePath)
    {
        const string dataMark = "# motion-data: ";
        var lines = File.ReadAllLines(scenarioPath);
        if (lines.Length == 0 || !lines[0].StartsWith(dataMark, StringComparison.Ordinal) ||
            (entry != "world" && lines.Any(line => line.StartsWith("spawn ", StringComparison.Ordinal))))
            throw new InvalidDataException($"{scenarioPath}: this is no file of 'acreplay run --export DIR --entry {entry}'");
        Directory.CreateDirectory(Path.GetDirectoryName(Path.GetFullPath(tracePath))!);
        using var output = new StreamWriter(tracePath);
        Declare(output);
        var folder = Path.GetDirectoryName(scenarioPath)!;
        Answer(lines[1..], Path.Combine(folder, lines[0][dataMark.Length..]), output, folder);
    }

    void Declare(TextWriter output)
    {
        var calls = Enum.GetValues<Calls>().Where(call => BitOperations.PopCount((ulong)call) == 1 && traced.HasFlag(call));
        output.Write($"# entry: {entry}\n# verbs: {string.Join(' ', verbs)}\n");
        output.Write($"# traced: {string.Join(' ', answers.Concat(calls.Select(Tracer.NameOf)))}\n");
        output.Write($"# fields: {string.Join(' ', stateFields.Select(field => "State." + field))}\n");
    }

    void Answer(IEnumerable<string> texts, string dataPath, TextWriter output, string folder = "")
    {
        var lines = texts.Where(text => text.Length > 0).Select(text => (Text: text, Line: new Line(text))).ToList();
        // acreplay skips a scenario with a line that the port lacks, but it learns of that from the first answer.
        var facts = entry == "world" ? Array.Empty<string>() : new[] { "create", "destroy", "body", "place", "clock", "mark" };
        var isOfTransitions = beginTransitions != null && lines.Any(each => each.Line.Verb == "transition");
        if (isOfTransitions) facts = new[] { "land", "obstacle" };
        if (lines.Count == 0 || lines.Any(each => !verbs.Contains(each.Line.Verb) && !facts.Contains(each.Line.Verb))) return;

        (Tracer.Output, Tracer.Traced, Tracer.Answers) = (output, traced, answers);
        (Tracer.Object, Tracer.Tick, Tracer.Clock) = (0, 0, 0);
        var running = "begin";
        try
        {
            var world = isOfTransitions ? new Land(lines[0].Text, folder, beginTransitions!) : begin(MotionFile.Load(dataPath));
            foreach (var (text, line) in lines)
            {
                running = text;
                world.Apply(line);
            }
        }
        catch (Exception error)
        {
            output.Flush();
            throw new PortException(running, error);
        }
        finally
        {
            Tracer.Output = null;
        }
    }

    /// <summary>Turns each line of a scenario of transitions into one call.</summary>
    sealed class Land : IWorldPort
    {
        readonly ITransitionPort port;

        public Land(string landLine, string folder, Func<LandFiles, ITransitionPort> begin)
        {
            var parts = landLine.Split('"');
            port = begin(new(Path.Combine(folder, parts[1]), Path.Combine(folder, parts[3])));
        }

        public void Apply(Line line)
        {
            if (line.Verb == "obstacle") port.AddObstacle(line.Obstacle());
            if (line.Verb != "transition") return;
            Tracer.Object = line.Object;
            Tracer.End(port.Transition(line.TransitionStart()));
        }
    }

    /// <summary>Turns each line of a lower entry into one call.</summary>
    sealed class Objects : IWorldPort
    {
        readonly MotionFile data;
        readonly Func<Creation, IAnimatedPort> create;
        readonly Dictionary<uint, IAnimatedPort> ports = new();
        bool isLate;

        public Objects(MotionFile data, Func<Creation, IAnimatedPort> create) => (this.data, this.create) = (data, create);

        public void Apply(Line line)
        {
            switch (line.Verb)
            {
                case "numbering": isLate = true; return;
                case "mark": Tracer.Output!.Write("# mark\n"); return;
                case "clock": (Tracer.Tick, Tracer.Clock) = (line.UInt("tick"), line.Double("seconds")); return;
            }
            var id = Tracer.Object = line.Object;
            if (line.Verb == "create") ports[id] = create(new(id, data.Tables[line.UInt("table")], line.Text("kind"), data, isLate));
            else if (line.Verb == "destroy") ports.Remove(id);
            else Call(ports[id], line);
        }

        static void Call(IAnimatedPort port, Line line)
        {
            switch (line.Verb)
            {
                case "enter_world": port.EnterWorld(); break;
                case "exit_world": port.ExitWorld(); break;
                case "step": Tracer.Offset(port.Step(line.Double("seconds"))); break;
                case "sweep": port.Sweep(); break;
                case "probe": Tracer.State(port.Probe()); break;
                case "initialize_state": ((ITablePort)port).InitializeState(); break;
                case "perform_movement":
                    Tracer.Performed(((ITablePort)port).PerformMovement((int)line.UInt("type"), line.UInt("motion"), line.Float("speed")));
                    break;
                default: CallObject((IObjectPort)port, line); break;
            }
        }

        static void CallObject(IObjectPort port, Line line)
        {
            switch (line.Verb)
            {
                case "body":
                    port.SetBody(new(line.Bool("cell"), line.Bool("contact"), line.Bool("walkable"), line.Bool("gravity"),
                        line.Bool("constrained"), line.Bool("autonomous"), line.Float("run_rate"), line.Float("jump_speed"),
                        line.Float("radius"), line.Float("height")));
                    break;
                case "place":
                    port.SetPlace(new(line.Point("pos"), line.Float("heading"), line.Vector("velocity")));
                    break;
                case "enter_default_state": port.EnterDefaultState(); break;
                case "do_motion": Tracer.Result(port.DoMotion(line.Command())); break;
                case "stop_motion": Tracer.Result(port.StopMotion(line.Command())); break;
                case "do_interpreted": Tracer.Result(port.DoInterpreted(line.Command())); break;
                case "stop_interpreted": Tracer.Result(port.StopInterpreted(line.Command())); break;
                case "enter_style": port.EnterStyle(line.Command()); break;
                case "stop_completely": port.StopCompletely(); break;
                case "update_motion": port.UpdateMotion(line.Movement(), line.Actions()); break;
                case "set_long_jump": port.SetLongJump(line.Bool("on")); break;
                case "hold_run": port.HoldRun(line.Bool("on")); break;
                case "charge_jump": Tracer.Result(port.ChargeJump()); break;
                case "jump": Tracer.Result(port.Jump(line.Float("extent"))); break;
                case "report_exhaustion": port.ReportExhaustion(); break;
                case "hit_ground": port.HitGround(); break;
                case "leave_ground": port.LeaveGround(); break;
                case "probe_interp": Tracer.Interp(line.UInt("id"), port.ProbeInterp()); break;
                default: CallMoveTo((IMoveToPort)port, line); break;
            }
        }

        static void CallMoveTo(IMoveToPort port, Line line)
        {
            switch (line.Verb)
            {
                case "move_to_position": port.MoveToPosition(line.Point("pos"), line.Float("run_rate"), line.Move()); break;
                case "move_to_object":
                    port.MoveToObject(line.UInt("target"), line.Float("radius"), line.Float("height"), line.Bool("sticky"),
                        line.Float("run_rate"), line.Move());
                    break;
                case "turn_to_heading": port.TurnToHeading(line.Move()); break;
                case "turn_to_object": port.TurnToObject(line.UInt("target"), line.Bool("sticky"), line.Move()); break;
                case "cancel_move_to": port.CancelMoveTo(); break;
                case "target_moved": port.TargetMoved(line.UInt("target"), line.Point("pos"), line.Point("predicted")); break;
                case "target_lost": port.TargetLost(line.UInt("target")); break;
                case "use_time": port.UseTime(); break;
            }
        }
    }
}

/// <summary>Your code threw while it took that line.</summary>
public sealed class PortException : Exception
{
    public PortException(string line, Exception inner) : base($"{inner.GetType().Name}: {inner.Message} It came of the line '{line}'.", inner) { }
}
