#include "viewer/playback/clip.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace acreplay::viewer::inline playback {
namespace {

// As the sequence repairs them.
FrameRange played_range(const AnimData& data, const Animation& animation) {
  const std::int32_t last = animation.frames - 1;
  const auto repaired = [last](std::int32_t frame) { return frame < 0 || frame > last ? last : frame; };
  return {repaired(data.low), std::max(repaired(data.low), repaired(data.high))};
}

// A key has lost the class bits of both its commands.
Clip clip_of_key(TableKey key, Numbering numbering) {
  const auto index = static_cast<std::uint16_t>(raw(key));
  const Motion motion =
      index == 0 ? Motion::None : motion_from_index(index, numbering).value_or(Motion{index});
  return {.style = Motion{raw(MotionClass::Style) | raw(key) >> 16}, .to = motion};
}

}  // namespace

void ClipFinder::add_uses(const Clip& clip, const MotionEntry& entry, Uses& uses) const {
  std::vector<std::pair<AnimId, Use>> found;
  std::int64_t frames = 0;
  for (const AnimData& data : entry.anims) {
    const Animation* animation = library_->animation(data.id);
    if (animation == nullptr || animation->frames < 1) continue;
    const FrameRange range = played_range(data, *animation);
    found.emplace_back(data.id, Use{clip, range, data.framerate < 0, frames, 0});
    frames += range.high - range.low + 1;
  }
  for (auto& [id, use] : found) {
    use.frames_in_all = frames;
    uses[id].push_back(use);
  }
}

const ClipFinder::Uses& ClipFinder::uses_in(TableId id) const {
  const auto [kept, is_new] = tables_.try_emplace(id);
  Uses& uses = kept->second;
  const MotionTable* table = is_new && id != TableId::None ? library_->table(id) : nullptr;
  if (table == nullptr) return uses;
  for (const auto& [key, cycle] : table->cycles) add_uses(clip_of_key(key, numbering_), cycle, uses);
  for (const auto& [key, links] : table->links) {
    const Clip origin = clip_of_key(key, numbering_);
    for (const auto& [to, link] : links) {
      add_uses({is_action(to) ? ClipKind::Action : ClipKind::Link, origin.style, origin.to, to}, link, uses);
    }
  }
  if (const Labels* labels = library_->labels(id)) {
    for (const auto& [label, entry] : *labels) add_uses({.label = label}, entry, uses);
  }
  return uses;
}

// Entries share animations. Each sign here outweighs all those after it.
int ClipFinder::likelihood(const Use& use, const ObjectState& object) {
  const Playing& playing = object.playing;
  const Clip& clip = use.clip;
  const bool is_label = !clip.label.empty();
  const Motion aim =
      playing.is_link && object.link_owner() != Motion::None ? object.link_owner() : object.substate;
  int score = 0;
  for (const bool sign :
       {playing.frame >= use.range.low && playing.frame < use.range.high + 1.0, playing.range == use.range,
        is_label || playing.is_link == (clip.kind != ClipKind::Cycle),
        !is_label && wire_index(clip.to) == wire_index(aim), use.backwards == (playing.framerate < 0),
        clip.style == object.style, clip.from == Motion::Ready}) {
    score = 2 * score + int{sign};
  }
  return score;
}

std::optional<ClipPlace> ClipFinder::find(const ObjectState& object, double frame) const {
  const std::vector<Use>* uses = find_in(uses_in(object.table), object.playing.anim);
  if (uses == nullptr || !std::isfinite(frame)) return std::nullopt;
  const Use& use =
      *std::ranges::max_element(*uses, {}, [&](const Use& one) { return likelihood(one, object); });
  const double whole = std::clamp<double>(std::floor(frame), use.range.low, use.range.high);
  const double played = static_cast<double>(use.frames_before) +
                        (use.backwards ? use.range.high - whole : whole - use.range.low);
  const auto frames = static_cast<double>(use.frames_in_all);
  ClipPlace place{use.clip, static_cast<float>(frames > 1 ? played / (frames - 1) : 1),
                  static_cast<float>(played / frames)};
  place.clip.reversed = object.playing.framerate != 0 && use.backwards != (object.playing.framerate < 0);
  if (!use.clip.label.empty() && object.playing.is_link) place.clip.kind = ClipKind::Action;
  return place;
}

std::string ClipFinder::name(Motion motion) const {
  const Numbering other = numbering_ == Numbering::Late ? Numbering::Of2013 : Numbering::Late;
  for (const Numbering numbering : {numbering_, other}) {
    if (const std::string_view known = motion_name(motion, numbering); !known.empty())
      return std::string(known);
  }
  return fmt::format("0x{:08X}", raw(motion));
}

std::string ClipFinder::describe(const Clip& clip) const {
  const std::string to = clip.label.empty() ? name(clip.to) : std::string(clip.label);
  if (clip.kind != ClipKind::Link) return clip.reversed ? to + " reversed" : to;
  const Motion from = is_style(clip.to) ? clip.style : clip.from;
  if (from == Motion::None) return "> " + to;
  return clip.reversed ? to + " > " + name(from) : name(from) + " > " + to;
}

}  // namespace acreplay::viewer::inline playback
