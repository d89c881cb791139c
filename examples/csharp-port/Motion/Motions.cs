namespace Example;

/// <summary>The commands that this example must know by name.</summary>
static class Motions
{
    public const uint NonCombat = 0x8000003D, Ready = 0x41000003, WalkForward = 0x45000005, WalkBackwards = 0x45000006,
        RunForward = 0x44000007, Fallen = 0x40000008, TurnRight = 0x6500000D, TurnLeft = 0x6500000E,
        SideStepRight = 0x6500000F, SideStepLeft = 0x65000010, Dead = 0x40000011, Crouch = 0x41000012,
        Sleeping = 0x41000014, Falling = 0x40000015, Sanctuary = 0x10000057;

    public const float Epsilon = 0.0002f;

    public static bool IsStyle(this uint motion) => (motion & 0x80000000) != 0;
    public static bool IsSubstate(this uint motion) => (motion & 0x40000000) != 0;
    public static bool IsModifier(this uint motion) => (motion & 0x20000000) != 0;
    public static bool IsAction(this uint motion) => (motion & 0x10000000) != 0;
    public static bool IsEmote(this uint motion) => (motion & 0x02000000) != 0;
    public static bool IsWithin(this uint motion, uint first, uint last) => motion >= first && motion <= last;
}
