// The adapter: it joins the kit to the motion code in Motion/. See docs/ports.md.
using Acreplay;
using Example;

// `table` as the first argument enters it below the interpreter. Two more answer an exported folder.
var kit = args.FirstOrDefault() == "table"
    ? Kit.Table(each => new Adapter(each), Calls.Sequence | Calls.Table)
    : Kit.Object(each => new Adapter(each), Calls.Sequence | Calls.Table | Calls.Interpreter);
if (args.Length < 3) kit.Serve();
else
{
    foreach (var file in Directory.GetFiles(args[1], "*.scn", SearchOption.AllDirectories))
        kit.AnswerFile(file, Path.Combine(args[2], Path.ChangeExtension(Path.GetRelativePath(args[1], file), "trace")));
}

sealed class Adapter : IObjectPort, ITablePort
{
    readonly Sequence sequence;
    readonly MotionTable table;
    readonly MotionQueue queue;
    readonly Interpreter interp;

    public Adapter(Creation creation)
    {
        sequence = new(creation.Data);
        table = new(creation.Table, sequence);
        queue = new(table, sequence);
        interp = new(queue, isPlayer: creation.Kind == "player", isCreature: creation.Kind != "object", creation.LateNumbering);
    }

    public void EnterWorld() => queue.Flush();
    public void ExitWorld() => queue.FailAll();
    public Offset Step(double seconds) => queue.Play(seconds);
    public void Sweep() => queue.Sweep();

    public void InitializeState() => queue.Initialize();
    public uint PerformMovement(int type, uint motion, float speed) => queue.Perform((Request)type, motion, speed);

    public void SetBody(Body body) => interp.Body = body;
    public void SetPlace(Place place) => interp.BodyVelocity = place.Velocity;
    public void EnterDefaultState() => interp.EnterDefaultState();
    public uint DoMotion(Command command) => interp.ThenSweep(interp.DoMotion(command));
    public uint StopMotion(Command command) => interp.ThenSweep(interp.StopMotion(command));
    public uint DoInterpreted(Command command) => interp.ThenSweep(interp.DoInterpreted(command));
    public uint StopInterpreted(Command command) => interp.ThenSweep(interp.StopInterpreted(command));
    public void StopCompletely() => interp.ThenSweep(interp.StopCompletely());
    public void EnterStyle(Command command) => interp.DoMotion(command);
    public void UpdateMotion(Movement movement, IReadOnlyList<ListedAction> actions) => interp.MoveTo(movement, actions);
    public void SetLongJump(bool on) => interp.LongJump = on;
    public void HoldRun(bool on) => interp.HoldRun(on);
    public uint ChargeJump() => interp.ChargeJump();
    public uint Jump(float extent) => interp.Jump(extent);
    public void ReportExhaustion() => interp.ApplyAgain();
    public void HitGround() => interp.HitGround();
    public void LeaveGround() => interp.LeaveGround();

    public Interp ProbeInterp() => new(interp.Interpreted, interp.LongJump);

    public State Probe() => new()
    {
        Style = table.Style, Substate = table.Substate, Speed = table.Speed, Modifiers = table.Modifiers, Actions = table.Actions,
        Anim = sequence.Current?.Animation.Id ?? 0, Frame = sequence.Frame, Framerate = sequence.Current?.Framerate ?? 0,
        Nodes = sequence.Count, Velocity = sequence.Velocity, Omega = sequence.Omega, PendingAnims = queue.Count,
        PendingMotions = interp.PendingCount, Forward = interp.Interpreted.Forward, InterpActions = interp.Actions,
    };
}
