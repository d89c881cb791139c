#include "viewer/figure/poser.h"

#include <algorithm>
#include <array>

#include "decoders/dat/archive.h"
#include "decoders/dat/portal_dat.h"
#include "viewer/figure/stand_ins.h"

namespace acreplay::viewer::inline figure {
namespace {

constexpr TableId kHumanTable{0x09000001};
constexpr SetupId kHumanSetup{0x02000001};

bool can_fly(const Labels* labels) { return labels != nullptr && labels->contains("fly_start"); }

// The frame that follows in the order of play. A link stays on its last.
double following_frame(const Playing& playing) {
  const double next = std::floor(playing.frame) + (playing.framerate < 0 ? -1 : 1);
  if (!playing.range || (next >= playing.range->low && next <= playing.range->high)) return next;
  if (playing.is_link) return playing.frame;
  return playing.framerate < 0 ? playing.range->high : playing.range->low;
}

}  // namespace

Colour colour_of(ObjectId id, ObjectKind kind) {
  constexpr std::array<Colour, 5> kCoats{{{0.3F, 0.66F, 0.3F},
                                          {0.82F, 0.33F, 0.27F},
                                          {0.85F, 0.62F, 0.16F},
                                          {0.15F, 0.65F, 0.62F},
                                          {0.72F, 0.4F, 0.66F}}};
  if (kind == ObjectKind::Player) return {0.2F, 0.45F, 0.92F};
  return kind == ObjectKind::Object ? Colour{0.6F, 0.6F, 0.63F} : kCoats[raw(id) % kCoats.size()];
}

SetupId Poser::setup_for_table(TableId table) const {
  if (table == kHumanTable) return kHumanSetup;
  if (!default_setups_) {
    default_setups_.emplace();
    for (const DatEntry& entry : models_.dat->archive().list(DatType::Setup, ignore_warning).entries) {
      const SetupId id{raw(entry.id)};
      if (const Setup* setup = models_.dat->setup(id)) default_setups_->emplace(setup->default_table, id);
    }
  }
  const SetupId* found = find_in(*default_setups_, table);
  return found != nullptr ? *found : SetupId::None;
}

// A real model is of no use with an invented table, whose animations have no poses.
const Setup* Poser::setup_of(const ObjectState& object) const {
  const PortalDat* dat = models_.dat;
  if (dat == nullptr) return nullptr;
  if (object.table == TableId::None) return dat->setup(object.setup);
  if (dat->table(object.table) == nullptr) return nullptr;
  if (const SetupId* paired = find_in(models_.pairs, object.table)) return dat->setup(*paired);
  const Setup* own = dat->setup(object.setup);
  return own != nullptr ? own : dat->setup(setup_for_table(object.table));
}

Parts Poser::real_parts(const Setup& setup, const ObjectState& object, double frame) const {
  const DatAnimation* animation = models_.dat->posed_animation(object.playing.anim);
  std::span<const Frame> pose;
  if (animation != nullptr && animation->frames > 0 && std::isfinite(frame)) {
    pose = animation->pose(static_cast<std::size_t>(std::clamp(frame, 0.0, animation->frames - 1.0)));
  }
  Parts parts;
  for (std::size_t i = 0; i < setup.parts.size(); ++i) {
    const Mesh* mesh = setup.parts[i].mesh == kAnchorMesh ? nullptr : models_.dat->mesh(setup.parts[i].mesh);
    if (mesh == nullptr) continue;
    Frame placed;
    if (setup.resting() != nullptr) placed = setup.resting()->parts[i];
    if (i < pose.size()) placed = pose[i];
    // Textures are not read, so shades tell neighbouring parts apart.
    const Colour shade =
        glm::mix(colour_of(object.id, object.kind), Colour{0.95F}, 0.15F + 0.2F * static_cast<float>(i % 3));
    parts.push_back(
        {mesh, to_glm(placed.origin), to_glm(placed.rotation), to_glm(setup.parts[i].scale), shade});
  }
  return parts;
}

Parts Poser::stand_in_parts(const ObjectState& object, double frame) const {
  const MotionTable* table = object.table == TableId::None ? nullptr : clips_->library().table(object.table);
  if (table == nullptr) return marker_parts();
  const std::optional<ClipPlace> place = clips_->find(object, frame);
  const Colour coat = colour_of(object.id, object.kind);
  const bool opens = table->cycles.contains(table_key(table->default_style, Motion::On));
  const bool walks = table->cycles.contains(table_key(table->default_style, Motion::WalkForward));
  // The plausible table has every command, so there only what a thing does tells a door from a corpse.
  if (opens && (!walks || (object.guise == Guise::Door && object.kind != ObjectKind::Player)))
    return door_parts(place);
  if (object.kind == ObjectKind::Object && object.guise != Guise::Corpse) return lever_parts(place);
  const bool human = object.table == kHumanTable || object.kind == ObjectKind::Player;
  if (object.table != kHumanTable && can_fly(clips_->library().labels(object.table))) {
    return flier_parts(place, object.deck, coat);
  }
  const Posture posture = place ? posture_at(*place, *clips_) : standing();
  Parts parts = biped_parts(posture, human ? Build::Human : Build::Monster, coat);
  add_cue(posture.cue, parts);
  return parts;
}

Figure Poser::pose(const ObjectState& object, double seconds, Stepping stepping) const {
  const Setup* setup = setup_of(object);
  if (setup != nullptr && object.playing.anim == AnimId::None) {
    const DatAnimation* idle = models_.dat->posed_animation(setup->default_animation);
    if (idle != nullptr && idle->frames > 0) {
      constexpr float kDefaultFramerate = 30;
      ObjectState idling = object;
      idling.playing = {setup->default_animation, std::fmod(seconds * kDefaultFramerate, idle->frames),
                        kDefaultFramerate};
      return pose(idling, seconds, stepping);
    }
  }
  const auto parts_at = [&](double frame) {
    return setup != nullptr ? real_parts(*setup, object, frame) : stand_in_parts(object, frame);
  };
  const Playing& playing = object.playing;
  Figure figure{object.id,       object.frame, object.scale, object.ground_z, parts_at(playing.frame),
                setup == nullptr};
  if (stepping == Stepping::Smooth && playing.framerate != 0) {
    const auto fraction = static_cast<float>(playing.frame - std::floor(playing.frame));
    blend_parts(figure.parts, parts_at(following_frame(playing)),
                playing.framerate < 0 ? 1 - fraction : fraction);
  }
  return figure;
}

}  // namespace acreplay::viewer::inline figure
