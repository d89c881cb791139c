using System.Numerics;
using Acreplay;

namespace Example;

/// <summary>Retail's CSequence: some links, which play once, and a last node that loops.</summary>
sealed class Sequence
{
    public sealed record Node(AnimationData Animation, int Low, int High, float Framerate)
    {
        double Top => High + 1.0 - Motions.Epsilon;
        public double Start => Framerate < 0 ? Top : Low;
        public double End => Framerate < 0 ? Low : Top;
    }

    /// <summary>With no hook, it is the end of a link.</summary>
    public readonly record struct Event(uint Anim, HookData? Hook);

    readonly MotionFile data;
    readonly List<Node> nodes = new();
    Offset offset;

    public Sequence(MotionFile data) => this.data = data;

    public Vector3 Velocity, Omega;
    public double Frame { get; private set; }
    public Node? Current => nodes.FirstOrDefault();
    public int Count => nodes.Count;

    public void Append(NodeData node)
    {
        Tracer.CSequence_append_animation(node.Anim, node.Low, node.High, node.Framerate);
        if (!data.Animations.TryGetValue(node.Anim, out var animation)) return;
        int Within(int frame) => frame < 0 || frame >= animation.Frames ? animation.Frames - 1 : frame;
        nodes.Add(new(animation, Within(node.Low), Math.Max(Within(node.Low), Within(node.High)), node.Framerate));
        if (nodes.Count == 1) Frame = nodes[0].Start;
    }

    public void RemoveCycle()
    {
        Tracer.CSequence_remove_cyclic_anims();
        if (nodes.Count > 0) nodes.RemoveAt(nodes.Count - 1);
        if (nodes.Count == 0) Frame = 0;
    }

    public void RemoveLinks(int count)
    {
        Tracer.CSequence_remove_link_animations(count);
        DropNewestLinks(count);
    }

    public void RemoveAllLinks()
    {
        Tracer.CSequence_remove_all_link_animations();
        DropNewestLinks(nodes.Count);
    }

    void DropNewestLinks(int count)
    {
        count = Math.Min(count, nodes.Count - 1);
        if (count <= 0) return;
        nodes.RemoveRange(nodes.Count - 1 - count, count);
        if (nodes.Count == 1) Frame = nodes[0].Start;
    }

    public void ScaleCycle(float factor)
    {
        Tracer.CSequence_multiply_cyclic_animation_fr(factor);
        nodes[^1] = nodes[^1] with { Framerate = nodes[^1].Framerate * factor };
    }

    public void Clear()
    {
        Tracer.CSequence_clear_animations();
        nodes.Clear();
        Frame = 0;
    }

    public Offset Update(double seconds, List<Event> events)
    {
        offset = Offset.None;
        if (nodes.Count == 0) Drift(seconds);
        var hadLinks = nodes.Count > 1;
        while (nodes.Count > 0 && PlayToEnd(nodes[0], ref seconds, events))
        {
            if (hadLinks) events.Add(new(0, null));
            if (nodes[0].Framerate < 0) Move(nodes[0], nodes[0].Low);
            if (nodes.Count > 1) nodes.RemoveAt(0);
            Frame = nodes[0].Start;
            if (nodes[0].Framerate > 0) Move(nodes[0], nodes[0].Low);
        }
        return offset;
    }

    /// <summary>True if the node has ended, with the seconds that are left.</summary>
    bool PlayToEnd(Node node, ref double seconds, List<Event> events)
    {
        var way = Math.Sign(node.Framerate * seconds);
        if (way == 0)
        {
            if (seconds > Motions.Epsilon) Drift(seconds);
            return false;
        }
        var (from, reached) = ((int)Frame, Frame + node.Framerate * seconds);
        var beyond = way > 0 ? reached - node.High - 1 : reached - node.Low;
        var hasEnded = way > 0 ? beyond >= 0 : beyond < 0;
        Frame = !hasEnded ? reached : way > 0 ? node.High : node.Low;
        for (var frame = from; ((int)Frame - frame) * way > 0; frame += way)
        {
            Move(node, frame);
            var hooks = node.Animation.Hooks.Where(hook => hook.Frame == frame && hook.Direction != -way && hook.Type != 4);
            events.AddRange(hooks.Select(hook => new Event(node.Animation.Id, hook)));
        }
        if (hasEnded) seconds = Math.Abs(node.Framerate) > Motions.Epsilon ? beyond / node.Framerate : 0;
        return hasEnded;
    }

    void Move(Node node, int frame)
    {
        if (frame < node.Animation.Root.Count)
        {
            var (step, turn) = node.Animation.Root[frame];
            var turned = Quaternion.Normalize(offset.Rotation * (node.Framerate < 0 ? Quaternion.Conjugate(turn) : turn));
            offset = new(offset.Origin + (node.Framerate < 0 ? -Vector3.Transform(step, turned) : Vector3.Transform(step, offset.Rotation)), turned);
        }
        if (Math.Abs(node.Framerate) > Motions.Epsilon) Drift(1.0 / Math.Abs(node.Framerate));
    }

    void Drift(double seconds)
    {
        var turn = Omega * (float)seconds;
        var rotation = turn.Length() < Motions.Epsilon ? Quaternion.Identity : Quaternion.CreateFromAxisAngle(Vector3.Normalize(turn), turn.Length());
        offset = new(offset.Origin + Velocity * (float)seconds, offset.Rotation * rotation);
    }
}
