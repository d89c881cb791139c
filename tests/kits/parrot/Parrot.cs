// A port with no motion code. It repeats its move-tos, and on a jump calls every method of the tracer.
using System.Globalization;
using Acreplay;

var european = (CultureInfo)CultureInfo.InvariantCulture.Clone();
(european.NumberFormat.NumberDecimalSeparator, european.NumberFormat.NumberGroupSeparator) = (",", ".");
CultureInfo.CurrentCulture = european;
if (args.Length > 0) Kit.Transitions(land => new Ghost(land)).Without("Transition::Cell").Serve();
else Kit.Object(_ => new Parrot(), Enum.GetValues<Calls>().Aggregate((all, each) => all | each)).WithTransitions(land => new Ghost(land)).Serve();

// It collides with nothing, and keeps what it stood on.
sealed class Ghost : ITransitionPort
{
    public Ghost(LandFiles land)
    {
        if (!File.Exists(land.CellDat) || !File.Exists(land.PortalDat)) throw new FileNotFoundException(land.ToString());
    }

    public void AddObstacle(Obstacle obstacle) { }

    public TransitionEnd Transition(TransitionStart start) => new(TransitionResult.Ok)
    {
        Position = new(start.Position.Cell, start.Position.Origin + start.Offset, start.ToHeading),
        Contacts = start.Contacts,
        Velocity = start.Velocity,
        Cells = new[] { start.Position.Cell },
    };
}

sealed class Parrot : IObjectPort, IMoveToPort
{
    public uint Jump(float extent)
    {
        Console.WriteLine("Result: this must not reach acreplay");
        foreach (var method in typeof(Tracer).GetMethods().Where(each => Enum.IsDefined(typeof(Calls), each.Name)))
        {
            method.Invoke(null, method.GetParameters().Select(each =>
                each.ParameterType == typeof(float) ? extent : Convert.ChangeType(1, each.ParameterType)).ToArray());
        }
        return 0;
    }

    public uint ChargeJump() => throw new InvalidOperationException("It cannot charge.");

    public void MoveToPosition(Point to, float runRate, Move move) =>
        Tracer.MoveToManager_MoveToPosition((float)to.X, (float)to.Y, (float)to.Z, move.Flags, move.Distance, move.Speed);
    public void MoveToObject(uint target, float radius, float height, bool sticky, float runRate, Move move) =>
        Tracer.MoveToManager_MoveToObject(target, radius, height, move.Flags, move.Distance, move.Speed);
    public void TurnToHeading(Move move) => Tracer.MoveToManager_TurnToHeading(move.Flags, move.Heading, move.Speed);
    public void TurnToObject(uint target, bool sticky, Move move) =>
        Tracer.MoveToManager_TurnToObject(target, move.Flags, move.Heading, move.Speed);

    public void CancelMoveTo() { }
    public void TargetMoved(uint target, Point position, Point predicted) { }
    public void TargetLost(uint target) { }
    public void UseTime() { }
    public void EnterWorld() { }
    public void ExitWorld() { }
    public Offset Step(double seconds) => Offset.None;
    public void Sweep() { }
    public State Probe() => new();
    public void SetBody(Body body) { }
    public void SetPlace(Place place) { }
    public void EnterDefaultState() { }
    public uint DoMotion(Command command) => 0;
    public uint StopMotion(Command command) => 0;
    public uint DoInterpreted(Command command) => 0;
    public uint StopInterpreted(Command command) => 0;
    public void StopCompletely() { }
    public void EnterStyle(Command command) { }
    public void UpdateMotion(Movement movement, IReadOnlyList<ListedAction> actions) { }
    public void SetLongJump(bool on) { }
    public void HoldRun(bool on) { }
    public void ReportExhaustion() { }
    public void HitGround() { }
    public void LeaveGround() { }
    public Interp ProbeInterp() => new(default, false);
}
