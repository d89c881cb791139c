using Acreplay;

namespace Example;

/// <summary>Retail's CMotionTable and MotionState. An answer is the count of links, or null for a refusal.</summary>
sealed class MotionTable
{
    const int ExcludesModifiers = 1, OnlyFromDefault = 2;

    readonly TableData data;
    readonly Sequence sequence;

    public MotionTable(TableData data, Sequence sequence) => (this.data, this.sequence) = (data, sequence);

    public uint Style { get; private set; }
    public uint Substate { get; private set; }
    public float Speed { get; private set; } = 1;
    /// <summary>The newest first.</summary>
    public List<(uint Motion, float Speed)> Modifiers { get; } = new();
    public int Actions;

    uint Home => DefaultOf(Style);
    uint DefaultOf(uint style) => data.StyleDefaults.GetValueOrDefault(style);
    EntryData? Cycle(uint style, uint motion) => data.Cycles.GetValueOrDefault((style, motion));
    EntryData? Modifier(uint motion) => data.Modifiers.GetValueOrDefault((Style, motion)) ?? data.Modifiers.GetValueOrDefault((0u, motion));

    EntryData? Link(uint style, uint from, uint to, float fromSpeed = 1, float toSpeed = 1)
    {
        EntryData? Stored(uint a, uint b) => data.Links.GetValueOrDefault((style, a, b));
        return fromSpeed < 0 || toSpeed < 0 ? Stored(to, from) ?? Stored(from, DefaultOf(style)) : Stored(from, to) ?? Stored(0, to);
    }

    public int? SetDefaultState()
    {
        if (Cycle(data.DefaultStyle, DefaultOf(data.DefaultStyle)) is not { } cycle) return null;
        Modifiers.Clear();
        (Style, Substate, Speed, Actions) = (data.DefaultStyle, DefaultOf(data.DefaultStyle), 1, 0);
        sequence.Clear();
        return Add(cycle, 1) - 1;
    }

    public int? Do(uint motion, float speed, bool isStop = false)
    {
        Tracer.CMotionTable_GetObjectSequence(motion, speed, isStop);
        if (Style == 0) return null;
        if (!isStop && Substate.IsModifier() && motion == Home) return 0;
        return (motion.IsStyle() ? EnterStyle(motion, speed) : null) ?? (motion.IsSubstate() ? EnterSubstate(motion, speed) : null) ??
            (motion.IsAction() ? PlayAction(motion, speed) : null) ?? (motion.IsModifier() ? AddModifier(motion, speed) : null);
    }

    public int? Stop(uint motion, float speed)
    {
        Tracer.CMotionTable_StopSequenceMotion(motion, speed);
        if (motion.IsSubstate() && motion == Substate) return Do(Home, 1, isStop: true) ?? 0;
        var at = Modifiers.FindIndex(each => each.Motion == motion);
        if (at < 0 || Modifier(motion) is not { } entry) return null;
        Combine(entry, -Modifiers[at].Speed);
        Modifiers.RemoveAt(at);
        return 0;
    }

    public int? StopCompletely()
    {
        while (Modifiers.Count > 0)
        {
            if (Stop(Modifiers[0].Motion, Modifiers[0].Speed) == null) Modifiers.RemoveAt(0);
        }
        return Stop(Substate, Speed);
    }

    int? EnterStyle(uint style, float speed)
    {
        if (style == Style) return 0;
        if (Cycle(style, DefaultOf(style)) is not { } cycle) return null;
        if ((cycle.Bitfield & ExcludesModifiers) != 0) Modifiers.Clear();
        var settle = Substate == Home ? null : Link(Style, Substate, Home, Speed, speed);
        var (leave, enter) = (Link(Style, Home, style, Speed, speed), (EntryData?)null);
        if (leave == null)
            (leave, enter) = (Link(Style, Home, data.DefaultStyle), Link(data.DefaultStyle, DefaultOf(data.DefaultStyle), style));
        var count = Rebuild((settle, speed), (leave, speed), (enter, speed), (cycle, speed));
        (Style, Substate, Speed) = (style, DefaultOf(style), speed);
        return AfterModifiers(count - 1);
    }

    int? EnterSubstate(uint substate, float speed)
    {
        if ((Cycle(Style, substate) ?? Cycle(data.DefaultStyle, substate)) is not { } cycle) return null;
        if ((cycle.Bitfield & OnlyFromDefault) != 0 && substate != Substate && Substate != Home) return null;
        var keepsSign = speed < 0 == Speed < 0;
        if (substate == Substate && keepsSign && sequence.Count > 0) return Rescale(cycle, speed);
        if ((cycle.Bitfield & ExcludesModifiers) != 0) Modifiers.Clear();

        var (first, second) = (Link(Style, Substate, substate, Speed, speed), (EntryData?)null);
        if (first == null || !keepsSign) (first, second) = (Link(Style, Substate, Home, Speed), Link(Style, Home, substate, 1, speed));
        var firstSpeed = second != null ? Speed : Speed < 0 && speed > 0 ? -speed : speed;
        var count = Rebuild((first, firstSpeed), (second, speed), (cycle, speed));
        if (Substate.IsModifier() && substate != Substate && substate != Home) Modifiers.Insert(0, (Substate, Speed));
        (Substate, Speed) = (substate, speed);
        return AfterModifiers(count - 1);
    }

    int Rescale(EntryData cycle, float speed)
    {
        if (Math.Abs(Speed) > Motions.Epsilon) sequence.ScaleCycle(speed / Speed);
        else if (Math.Abs(speed) < Motions.Epsilon) sequence.ScaleCycle(0);
        Combine(cycle, -Speed);
        Combine(cycle, Speed = speed);
        return 0;
    }

    int? PlayAction(uint action, float speed)
    {
        if (Cycle(Style, Substate) is not { } cycle) return null;
        EntryData? away = null, act = Link(Style, Substate, action, Speed, speed), back = null;
        if (act == null)
        {
            (away, act, back) = (Link(Style, Substate, Home, Speed), Link(Style, Home, action, 1, speed), Link(Style, Home, Substate, 1, Speed));
            if (away == null || act == null) return null;
        }
        Actions++;
        return AfterModifiers(Rebuild((away, 1), (act, speed), (back, 1), (cycle, Speed)) - cycle.Anims.Count);
    }

    int? AddModifier(uint motion, float speed)
    {
        if (Cycle(Style, Substate) is not { } cycle || (cycle.Bitfield & ExcludesModifiers) != 0 || Modifier(motion) is not { } entry) return null;
        bool IsRunning() => Substate == motion || Modifiers.Any(each => each.Motion == motion);
        if (IsRunning()) Stop(motion, 1);
        if (IsRunning()) return null;
        Modifiers.Insert(0, (motion, speed));
        Combine(entry, speed);
        return 0;
    }

    /// <summary>Retail's re_modify, which takes the newest each time.</summary>
    int AfterModifiers(int count)
    {
        for (var rounds = Modifiers.Count; rounds > 0 && Modifiers.Count > 0; rounds--)
        {
            var (motion, speed) = Modifiers[0];
            Modifiers.RemoveAt(0);
            Do(motion, speed);
        }
        return Math.Max(count, 0);
    }

    int Rebuild(params (EntryData? Entry, float Speed)[] parts)
    {
        sequence.RemoveCycle();
        return parts.Sum(part => part.Entry == null ? 0 : Add(part.Entry, part.Speed));
    }

    int Add(EntryData entry, float speed)
    {
        (sequence.Velocity, sequence.Omega) = (entry.Velocity * speed, entry.Omega * speed);
        foreach (var node in entry.Anims) sequence.Append(node with { Framerate = node.Framerate * speed });
        return entry.Anims.Count;
    }

    void Combine(EntryData entry, float speed)
    {
        sequence.Velocity += entry.Velocity * speed;
        sequence.Omega += entry.Omega * speed;
    }
}
