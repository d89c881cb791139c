#include <fmt/format.h>

#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "decoders/dat/fields.h"
#include "decoders/dat/records.h"

namespace acreplay::inline dat {
namespace {

// By type.
constexpr std::array<HookLayout, 27> kHookLayouts{{
    {"NoOp", ""},
    {"Sound", "x"},
    {"SoundTable", "u"},
    {"Attack", "uffffff"},
    {"AnimationDone", ""},
    {"ReplaceObject", "ux"},
    {"Ethereal", "i"},
    {"TransparentPart", "ufff"},
    {"Luminous", "fff"},
    {"LuminousPart", "ufff"},
    {"Diffuse", "fff"},
    {"DiffusePart", "ufff"},
    {"Scale", "ff"},
    {"CreateParticle", "xufffffffu"},
    {"DestroyParticle", "u"},
    {"StopParticle", "u"},
    {"NoDraw", "i"},
    {"DefaultScript", ""},
    {"DefaultScriptPart", "u"},
    {"CallPES", "xf"},
    {"Transparent", "fff"},
    {"SoundTweaked", "xfff"},
    {"SetOmega", "fff"},
    {"TextureVelocity", "ff"},
    {"TextureVelocityPart", "uff"},
    {"SetLight", "i"},
    {"CreateBlockingParticle", "xufffffffu"},
}};

std::uint32_t read_mesh_reference(Cursor& in) {
  constexpr std::uint32_t kFirstMesh = 0x01000000;
  const std::uint32_t first = in.u16("mesh id");
  if ((first & 0x8000) == 0) return kFirstMesh + first;
  return kFirstMesh + ((first & 0x3FFF) << 16 | in.u16("mesh id"));
}

void take_effect(Hook& hook, std::span<const std::uint32_t> payload) {
  const auto number = [&](std::size_t field) {
    const auto value = std::bit_cast<float>(payload[field]);
    return std::isfinite(value) ? value : 0;
  };
  if (hook.type == HookType::Ethereal) hook.effect = EtherealHook{payload[0] != 0};
  if (hook.type == HookType::Scale) hook.effect = ScaleHook{number(0), number(1)};
  if (hook.type == HookType::SetOmega) hook.effect = SetOmegaHook{{number(0), number(1), number(2)}};
}

DatHook read_hook(Cursor& in, std::int32_t frame) {
  const std::size_t start = in.offset();
  DatHook read{{frame, HookType{in.u32("hook type")}, HookDirection{in.i32("hook direction")}}};
  const HookLayout* layout = hook_layout(read.hook.type);
  // A hook's length is not stored, so nothing after an unknown one can be found.
  if (layout == nullptr) throw BadDatRecord(fmt::format("unknown hook type {}", raw(read.hook.type)), start);
  if (read.hook.type == kReplaceObjectHook) {
    read.payload = {in.u8("part"), read_mesh_reference(in)};
    in.align();
    return read;
  }
  read.payload.resize(layout->fields.size());
  for (std::uint32_t& field : read.payload) field = in.u32("hook payload");
  take_effect(read.hook, read.payload);
  return read;
}

enum class Poses : std::uint8_t { Keep, Skip };

DatAnimation read_animation(Cursor& in, Poses poses) {
  constexpr std::uint32_t kHasRootFrames = 1;
  DatAnimation animation{AnimId{in.u32("id")}, in.u32("flags"), in.u32("number of parts")};
  const std::uint64_t pose_bytes = std::uint64_t{animation.parts} * dat::kFrameBytes;
  animation.frames = dat::read_count(in, pose_bytes + sizeof(std::uint32_t), "poses");
  if ((animation.flags & kHasRootFrames) != 0) {
    dat::append_frames(in, animation.frames, "root frames", animation.root);
  }
  for (std::uint32_t frame = 0; frame < animation.frames; ++frame) {
    if (poses == Poses::Keep) {
      dat::append_frames(in, animation.parts, "poses", animation.part_frames);
    } else {
      in.take(pose_bytes, "poses");
    }
    dat::append_hooks(in, static_cast<std::int32_t>(frame), animation.hooks);
  }
  return animation;
}

}  // namespace

const HookLayout* hook_layout(HookType type) {
  return raw(type) < kHookLayouts.size() ? &kHookLayouts[raw(type)] : nullptr;
}

void append_hooks(Cursor& in, std::int32_t frame, std::vector<DatHook>& hooks) {
  for (std::uint32_t left = read_count(in, 8, "hooks"); left > 0; --left)
    hooks.push_back(read_hook(in, frame));
}

DatAnimation parse_dat_animation(Cursor& in) { return read_animation(in, Poses::Keep); }

Animation parse_core_animation(Cursor& in) {
  DatAnimation whole = read_animation(in, Poses::Skip);
  Animation animation{whole.id, static_cast<std::int32_t>(whole.frames), std::move(whole.root)};
  for (const DatHook& stored : whole.hooks) {
    // Retail discards it too: only the sequence may say that an animation is done.
    if (stored.hook.type != HookType::AnimationDone) animation.hooks.push_back(stored.hook);
  }
  return animation;
}

}  // namespace acreplay::inline dat
