using Acreplay;

namespace Example;

enum Request { Do = 2, Stop = 4, StopCompletely = 5 }

/// <summary>Retail's MotionTableManager: the commands whose links have not played out.</summary>
sealed class MotionQueue
{
    const uint NoSuchMotion = 0x43;

    readonly MotionTable table;
    readonly Sequence sequence;
    readonly List<(uint Motion, int Links)> pending = new();
    int played;

    public MotionQueue(MotionTable table, Sequence sequence) => (this.table, this.sequence) = (table, sequence);

    public event Action? MotionDone;
    public int Count => pending.Count;

    public void Initialize() => Append(Motions.Ready, table.SetDefaultState() ?? 0);

    public uint Perform(Request request, uint motion = 0, float speed = 1)
    {
        Tracer.MotionTableManager_PerformMovement((int)request);
        if (request == Request.Do) Tracer.CMotionTable_DoObjectMotion(motion, speed);
        else if (request == Request.Stop) Tracer.CMotionTable_StopObjectMotion(motion, speed);
        else Tracer.CMotionTable_StopObjectCompletely();
        var answer = request switch
        {
            Request.Do => table.Do(motion, speed),
            Request.Stop => table.Stop(motion, speed),
            _ => table.StopCompletely() ?? 0,
        };
        if (answer is not { } links) return NoSuchMotion;
        var queued = request == Request.Do ? motion : Motions.Ready;
        Tracer.MotionTableManager_add_to_queue(queued, links);
        Append(queued, links);
        return 0;
    }

    /// <summary>If the newest command with links only leads back to an older one, the way there and back is cut.</summary>
    void Append(uint motion, int links)
    {
        pending.Add((motion, links));
        var at = pending.FindLastIndex(each => each.Links > 0);
        var newest = at < 0 ? 0 : pending[at].Motion;
        var isSubstate = newest.IsSubstate() && !newest.IsModifier();
        while ((isSubstate || newest.IsStyle()) && --at >= 0)
        {
            if (pending[at].Motion == newest && (pending[at].Links > 0 || !isSubstate))
            {
                Truncate(at);
                return;
            }
            if (pending[at].Links > 0 && (pending[at].Motion & (isSubstate ? 0xB0000000 : 0x70000000)) != 0) return;
        }
    }

    void Truncate(int lastKept)
    {
        Tracer.MotionTableManager_truncate_animation_list(pending[lastKept].Motion, pending[lastKept].Links);
        var removed = pending.Skip(lastKept + 1).Sum(each => each.Links);
        for (var at = lastKept + 1; at < pending.Count; at++) pending[at] = (pending[at].Motion, 0);
        sequence.RemoveLinks(removed);
    }

    public Offset Play(double seconds)
    {
        var events = new List<Sequence.Event>();
        var offset = sequence.Update(seconds, events);
        foreach (var (anim, hook) in events)
        {
            if (hook == null) AnimationDone(true);
            else Tracer.Hook(anim, hook.Frame, hook.Type, hook.Direction);
        }
        return offset;
    }

    public void Sweep()
    {
        while (pending.Count > 0 && pending[0].Links == 0) Complete(true);
    }

    public void Flush()
    {
        sequence.RemoveAllLinks();
        FailAll();
    }

    public void FailAll()
    {
        while (pending.Count > 0) AnimationDone(false);
    }

    void AnimationDone(bool success)
    {
        Tracer.MotionTableManager_AnimationDone(success);
        played++;
        while (pending.Count > 0 && pending[0].Links <= played)
        {
            played -= pending[0].Links;
            Complete(success);
        }
        if (pending.Count == 0) played = 0;
    }

    void Complete(bool success)
    {
        if (pending[0].Motion.IsAction() && table.Actions > 0) table.Actions--;
        Tracer.CPhysicsObj_MotionDone(pending[0].Motion, success);
        MotionDone?.Invoke();
        pending.RemoveAt(0);
    }
}
