using System.Numerics;
using Acreplay;
using static Example.Motions;

namespace Example;

/// <summary>Retail's CMotionInterp: from keys and messages to requests for the table. There is no move-to here.</summary>
sealed class Interpreter
{
    const uint NoKey = 1, RunKey = 2;
    const uint UsualFlags = 0x1EE0F, SetsHoldKey = 0x800, ChangesRaw = 0x2000, ChangesInterpreted = 0x4000, ForbidsJump = 0x20000;
    const uint NotOnGround = 0x24, CrouchInCombat = 0x3F, EmoteInCombat = 0x42, TooManyActions = 0x45, Constrained = 0x47,
        CannotJump = 0x48, TooLoaded = 0x49;
    static readonly Movement Standing = new(NonCombat, Ready, 1, 0, 1, 0, 1);

    readonly MotionQueue queue;
    readonly bool isPlayer, isCreature, isLate;
    readonly Queue<(uint Motion, uint JumpError)> pending = new();
    Movement raw = Standing;
    uint holdKey = NoKey, forwardKey, sidestepKey, turnKey;
    float ownRunRate = 1, jumpExtent;
    int stamp;

    public Interpreter(MotionQueue queue, bool isPlayer, bool isCreature, bool isLate)
    {
        (this.queue, this.isPlayer, this.isCreature, this.isLate) = (queue, isPlayer, isCreature, isLate);
        queue.MotionDone += () =>
        {
            if (pending.TryDequeue(out var done) && done.Motion.IsAction() && Actions > 0) Actions--;
        };
    }

    public Body Body;
    public Vector3 BodyVelocity;
    public bool LongJump;
    public Movement Interpreted { get; private set; } = Standing;
    public int Actions { get; private set; }
    public int PendingCount => pending.Count;

    float RunRate => isPlayer ? Body.RunRate : ownRunRate;
    bool CanFall => isCreature && Body.Gravity;
    bool IsInAir => CanFall && !(Body.Contact && Body.Walkable);

    public uint ThenSweep(uint code)
    {
        queue.Sweep();
        return code;
    }

    public void EnterDefaultState()
    {
        queue.Initialize();
        pending.Enqueue((Ready, 0));
        LeaveGround();
    }

    // Keys.

    public uint DoMotion(Command key)
    {
        Tracer.CMotionInterp_DoMotion(key.Motion, key.Speed, key.HoldKey);
        if ((key.Flags & SetsHoldKey) != 0) SetHoldKey(key.HoldKey);
        if (Interpreted.Style != NonCombat && key.Motion.IsWithin(Crouch, Sleeping)) return CrouchInCombat + key.Motion - Crouch;
        if (Interpreted.Style != NonCombat && key.Motion.IsEmote()) return EmoteInCombat;
        if (key.Motion.IsAction() && Actions >= 6) return TooManyActions;
        var code = DoInterpreted(Adjusted(key));
        if (code != 0 || (key.Flags & ChangesRaw) == 0 || key.Motion == RunForward) return code;
        var own = (key.Flags & SetsHoldKey) != 0 ? 0 : key.HoldKey;
        if (key.Motion is TurnRight or TurnLeft) turnKey = own;
        else if (key.Motion is SideStepRight or SideStepLeft) sidestepKey = own;
        else if (key.Motion.IsSubstate()) forwardKey = own;
        if (key.Motion != raw.Style) raw = With(raw, key, isRaw: true);
        return 0;
    }

    public uint StopMotion(Command key)
    {
        Tracer.CMotionInterp_StopMotion(key.Motion, key.Speed, key.HoldKey);
        var code = StopInterpreted(Adjusted(key));
        if (code == 0 && (key.Flags & ChangesRaw) != 0) raw = Without(raw, key.Motion, isRaw: true);
        return code;
    }

    public void HoldRun(bool on)
    {
        Tracer.CMotionInterp_set_hold_run(on, true);
        SetHoldKey(on ? RunKey : NoKey);
    }

    void SetHoldKey(uint key)
    {
        if (key == 0 || key == holdKey) return;
        holdKey = key;
        ApplyCurrent(cancelsMoveTo: true);
    }

    Command Adjusted(Command key)
    {
        if (!isCreature) return key;
        var (motion, speed) = key.Motion switch
        {
            WalkBackwards => (WalkForward, key.Speed * -0.65f),
            TurnLeft => (TurnRight, -key.Speed),
            SideStepLeft => (SideStepRight, key.Speed * -1.248f),
            SideStepRight => (SideStepRight, key.Speed * 1.248f),
            _ => (key.Motion, key.Speed),
        };
        if ((key.HoldKey == 0 ? holdKey : key.HoldKey) != RunKey) return key with { Motion = motion, Speed = speed };
        return key with
        {
            Motion = motion == WalkForward && speed > 0 ? RunForward : motion,
            Speed = motion switch
            {
                WalkForward => speed * RunRate,
                TurnRight => speed * 1.5f,
                SideStepRight => Math.Clamp(speed * RunRate, -3, 3),
                _ => speed,
            },
        };
    }

    /// <summary>Only the raw state knows left from right.</summary>
    static Movement With(Movement state, Command command, bool isRaw = false) => command.Motion switch
    {
        var motion when motion == TurnRight || (isRaw && motion == TurnLeft) => state with { Turn = motion, TurnSpeed = command.Speed },
        var motion when motion == SideStepRight || (isRaw && motion == SideStepLeft) => state with { Sidestep = command.Motion, SidestepSpeed = command.Speed },
        var motion when motion.IsSubstate() => state with { Forward = motion, ForwardSpeed = command.Speed },
        var motion when motion.IsStyle() => state with { Style = motion, Forward = Ready },
        _ => state,
    };

    static Movement Without(Movement state, uint motion, bool isRaw = false) => motion switch
    {
        _ when motion == TurnRight || (isRaw && motion == TurnLeft) => state with { Turn = 0 },
        _ when motion == SideStepRight || (isRaw && motion == SideStepLeft) => state with { Sidestep = 0 },
        _ when motion == state.Forward => state with { Forward = Ready, ForwardSpeed = 1 },
        _ when motion == state.Style => state with { Style = NonCombat },
        _ => state,
    };

    // Interpreted commands.

    bool CannotMove(uint motion) => IsInAir && motion is not (Falling or Dead or TurnRight or TurnLeft);
    bool IsHeldBack(uint motion) => CannotMove(motion) || (LongJump && motion is WalkForward or RunForward or SideStepRight);

    public uint DoInterpreted(Command command)
    {
        var (motion, speed) = (command.Motion, command.Speed);
        Tracer.CMotionInterp_DoInterpretedMotion(motion, speed);
        var code = motion.IsAction() ? NotOnGround : 0;
        if (!IsHeldBack(motion))
        {
            if (motion == Dead) queue.Flush();
            Tracer.CPhysicsObj_DoInterpretedMotion(motion, speed);
            Tracer.CPartArray_DoInterpretedMotion(motion, speed);
            code = queue.Perform(Request.Do, motion, speed);
            var forbids = (command.Flags & ForbidsJump) != 0 || IsBusy(motion) || (!motion.IsAction() && IsBusy(Interpreted.Forward));
            if (code == 0) Enqueue(motion, forbids);
        }
        if (code == 0 && (command.Flags & ChangesInterpreted) != 0)
        {
            Interpreted = With(Interpreted, command);
            if (motion.IsAction()) Actions++;
        }
        return Done(code);
    }

    public uint StopInterpreted(Command command)
    {
        Tracer.CMotionInterp_StopInterpretedMotion(command.Motion, command.Speed);
        return Stop(command, asksTable: !IsHeldBack(command.Motion));
    }

    uint Stop(Command command, bool asksTable)
    {
        if (asksTable)
        {
            Tracer.CPhysicsObj_StopInterpretedMotion(command.Motion, command.Speed);
            Tracer.CPartArray_StopInterpretedMotion(command.Motion, command.Speed);
            if (queue.Perform(Request.Stop, command.Motion, command.Speed) is > 0 and var refusal) return Done(refusal);
            Enqueue(Ready, forbidsJump: false);
        }
        if ((command.Flags & ChangesInterpreted) != 0) Interpreted = Without(Interpreted, command.Motion);
        return Done(0);
    }

    public uint StopCompletely()
    {
        Tracer.CMotionInterp_StopCompletely();
        var wasBusy = IsBusy(Interpreted.Forward);
        static Movement Still(Movement state) => state with { Forward = Ready, ForwardSpeed = 1, Sidestep = 0, Turn = 0 };
        (raw, Interpreted) = (Still(raw), Still(Interpreted));
        queue.Perform(Request.StopCompletely);
        Enqueue(Ready, wasBusy);
        return Done(0);
    }

    void Enqueue(uint motion, bool forbidsJump)
    {
        Tracer.CMotionInterp_add_to_queue(0, motion, forbidsJump ? CannotJump : 0);
        pending.Enqueue((motion, forbidsJump ? CannotJump : 0));
    }

    /// <summary>With no cell, no link would ever play out.</summary>
    uint Done(uint code)
    {
        if (!Body.Cell) queue.Flush();
        return code;
    }

    // Whole states.

    public void MoveTo(Movement state, IEnumerable<ListedAction> actions)
    {
        Tracer.CMotionInterp_move_to_interpreted_state(state.Style, state.Forward, state.ForwardSpeed, state.Sidestep,
            state.SidestepSpeed, state.Turn, state.TurnSpeed);
        var wasBusy = IsBusy(Interpreted.Forward);
        (raw, Interpreted) = (raw with { Style = state.Style }, state);
        ApplyCurrent(cancelsMoveTo: true, wasBusy);
        foreach (var action in actions)
        {
            var isNewer = Math.Abs(action.Stamp - stamp) <= 0x3FFF ? action.Stamp > stamp : action.Stamp < stamp;
            if (!isNewer || (action.Autonomous && isPlayer)) continue;
            stamp = action.Stamp;
            DoInterpreted(new(action.Motion, UsualFlags, action.Speed, 0, 0));
        }
    }

    void ApplyCurrent(bool cancelsMoveTo = false, bool forbidsJump = false)
    {
        Tracer.CMotionInterp_apply_current_movement(cancelsMoveTo, forbidsJump);
        ApplyAgain(forbidsJump);
    }

    public void ApplyAgain(bool forbidsJump = false)
    {
        if (isPlayer && Body.Autonomous)
        {
            Command Key(uint motion, float speed, uint own) => Adjusted(new(motion, 0, speed, own, 0));
            var (ahead, aside, round) = (Key(raw.Forward, raw.ForwardSpeed, forwardKey),
                Key(raw.Sidestep, raw.SidestepSpeed, sidestepKey), Key(raw.Turn, raw.TurnSpeed, turnKey));
            Interpreted = new(raw.Style, ahead.Motion, ahead.Speed, aside.Motion, aside.Speed, round.Motion, round.Speed);
        }
        var state = Interpreted;
        // A stop carries the speed of the command before it.
        var last = new Command(0, forbidsJump ? ForbidsJump : 0, 1, 0, 0);
        void Start(uint motion, float speed = 1) => DoInterpreted(last = last with { Motion = motion, Speed = speed });

        if (state.Forward == RunForward) ownRunRate = state.ForwardSpeed;
        Start(state.Style);
        if (CannotMove(state.Forward)) Start(Falling);
        else
        {
            Start(LongJump ? Ready : state.Forward, LongJump ? 1 : state.ForwardSpeed);
            if (LongJump || state.Sidestep == 0) StopInterpreted(last with { Motion = SideStepRight });
            else Start(state.Sidestep, state.SidestepSpeed);
        }
        if (state.Turn == 0) Stop(last with { Motion = TurnRight }, asksTable: true);
        else Start(state.Turn, state.TurnSpeed);
    }

    // Jumping.

    bool IsGrounded(uint motion) => motion == Fallen || motion.IsWithin(Crouch, Sleeping) || (isLate && motion == Sanctuary);

    /// <summary>Those, and reloading, picking up, aiming, casting and winding up.</summary>
    bool IsBusy(uint motion) => IsGrounded(motion) || motion.IsWithin(0x40000016, 0x40000018) ||
        motion.IsWithin(0x4000001E, 0x40000039) || motion.IsWithin(0x1000006F, 0x10000078) ||
        (isLate ? motion.IsWithin(0x1000012B, 0x10000134) || motion == 0x1000019B : motion.IsWithin(0x10000128, 0x10000131));

    uint ChargeRefusal => !isPlayer ? TooLoaded : IsGrounded(Interpreted.Forward) ? CannotJump : 0;

    public uint ChargeJump()
    {
        Tracer.CMotionInterp_charge_jump();
        LongJump |= ChargeRefusal == 0 && Body is { Contact: true, Walkable: true } && Interpreted is { Forward: Ready, Sidestep: 0, Turn: 0 };
        return ChargeRefusal;
    }

    public uint Jump(float extent)
    {
        Tracer.CMotionInterp_jump(extent);
        var code = IsInAir ? NotOnGround : Body.Constrained ? Constrained : pending.FirstOrDefault().JumpError;
        if (code == 0) code = ChargeRefusal != 0 ? ChargeRefusal : IsBusy(Interpreted.Forward) ? CannotJump : 0;
        if (code != 0)
        {
            LongJump = false;
            return code;
        }
        jumpExtent = extent;
        if (!Body.Walkable) return 0;
        Body = Body with { Walkable = false };
        LeaveGround();
        return 0;
    }

    public void LeaveGround()
    {
        Tracer.CMotionInterp_LeaveGround();
        if (!CanFall) return;
        var state = Interpreted;
        var velocity = new Vector3(state.Sidestep == SideStepRight ? 1.25f * state.SidestepSpeed : 0,
            state.ForwardSpeed * (state.Forward == WalkForward ? 3.12f : state.Forward == RunForward ? 4 : 0), 0);
        if (velocity.Length() > Math.Max(4 * RunRate, 0)) velocity *= 4 * RunRate / velocity.Length();
        if (isPlayer && jumpExtent >= Epsilon) velocity.Z = Body.JumpSpeed;
        if (velocity.Length() >= Epsilon) BodyVelocity = velocity;
        Tracer.TakeOff(BodyVelocity.X, BodyVelocity.Y, BodyVelocity.Z);
        (LongJump, jumpExtent) = (false, 0);
        queue.Flush();
        ApplyCurrent();
    }

    public void HitGround()
    {
        Tracer.CMotionInterp_HitGround();
        if (!CanFall) return;
        queue.Flush();
        ApplyCurrent();
    }
}
