// The transport buttons, the bar for the whole show, and a lane for each object.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "viewer/draw/panels.h"

namespace acreplay::viewer::inline draw {
namespace {

constexpr ImU32 kCycleInk = IM_COL32(52, 92, 150, 255), kLinkInk = IM_COL32(40, 128, 110, 255);
constexpr ImU32 kActionInk = IM_COL32(176, 104, 28, 255), kRestInk = IM_COL32(46, 54, 70, 255);
constexpr ImU32 kHookInk = IM_COL32(235, 235, 235, 255), kAttackHookInk = IM_COL32(255, 225, 60, 255);
// By the kind of finding.
constexpr std::array<std::pair<const char*, ImU32>, 5> kFindingInks{
    {{"echo or jump", IM_COL32(255, 120, 235, 255)},
     {"movement", IM_COL32(255, 165, 50, 255)},
     {"failed line", IM_COL32(255, 165, 50, 255)},
     {"audit", IM_COL32(90, 225, 255, 255)},
     {"audit warning", IM_COL32(215, 215, 130, 255)}}};
constexpr float kLaneHeight = 18, kLaneNameWidth = 96;

// Maps ticks to pixels.
struct TimeAxis {
  float left, width;
  Tick first, count;

  float x_of(Tick tick) const {
    return left + width * std::clamp(static_cast<float>((double{1} * tick - first) / count), 0.0F, 1.0F);
  }
  std::int64_t tick_at(float x) const {
    return first + std::clamp<std::int64_t>(static_cast<std::int64_t>(double{x - left} / width * count), 0,
                                            count - 1);
  }
};

ImU32 span_ink(const Clip& clip) {
  if (clip.kind == ClipKind::Cycle) return clip.to == Motion::Ready ? kRestInk : kCycleInk;
  return clip.kind == ClipKind::Link ? kLinkInk : kActionInk;
}

// What is wrong comes first, since the row may have no room for all.
void draw_legend(const Show& show) {
  std::vector<std::pair<const char*, ImU32>> entries;
  if (!show.differences.empty()) entries.emplace_back("divergence", ink::kBad);
  for (std::size_t kind = 0; kind < kFindingInks.size(); ++kind) {
    if (std::ranges::count(show.findings, static_cast<Finding::Kind>(kind), &Finding::kind) > 0)
      entries.push_back(kFindingInks[kind]);
  }
  if (!show.table) {
    entries.insert(entries.end(), {{"cycle", kCycleInk},
                                   {"link", kLinkInk},
                                   {"action", kActionInk},
                                   {"hook", kHookInk},
                                   {"attack hook", kAttackHookInk}});
  }
  ImGui::Dummy({0, 13});
  for (const auto& [word, colour] : entries) {
    if (!continue_line(ImGui::CalcTextSize(word).x + 17)) return;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled({at.x + 4, at.y + 2}, {at.x + 13, at.y + 11}, colour);
    ImGui::SetCursorScreenPos({at.x + 17, at.y});
    write_line(word, ink::kFaint);
  }
}

// What has no room is left out. Each has a key too.
void draw_transport(Controls& controls) {
  Player& player = controls.player;
  const Show& show = player.show();
  const auto has_room = [](const char* label, float padding) {
    return continue_line(ImGui::CalcTextSize(label, nullptr, true).x + padding);
  };
  const auto button = [&](const char* label, Key key) {
    if (has_room(label, 8) && ImGui::Button(label)) controls.press(key);
  };
  if (ImGui::Button(player.is_playing() ? "Pause###play" : "Play ###play")) controls.press(Key{' '});
  button("<", Key::Left);
  button(">", Key::Right);
  if (!show.differences.empty() || !show.findings.empty()) button("next problem", Key{'n'});
  // Padded, so that the buttons after it hold still.
  const std::string last = std::to_string(show.last_tick + (show.table ? 1 : 0));
  const std::string place = fmt::format("{} {:>{}} of {}", show.table ? "row" : "tick",
                                        player.tick() + (show.table ? 1 : 0), last.size(), last);
  if (has_room(place.c_str(), 0)) write_line(place);
  button("slower", Key::Down);
  button("faster", Key::Up);
  if (const std::string speed = fmt::format("x{:<4.2g}", player.speed()); has_room(speed.c_str(), 0))
    write_line(speed);
  if (show.sides.size() == 2)
    button(player.layout == Layout::Ghost ? "side by side###layout" : "ghost###layout", Key{'g'});
  if (has_room("follow", 24)) ImGui::Checkbox("follow", &controls.follows);
  if (has_room("interpolate", 24)) ImGui::Checkbox("interpolate", &player.smooth);
}

void mark_differences(const Show& show, TimeAxis axis, float top, float bottom) {
  float drawn_to = -1;
  for (auto difference = std::ranges::lower_bound(show.differences, axis.first, {}, &Difference::last);
       difference != show.differences.end() && difference->first < axis.first + axis.count; ++difference) {
    const float left = axis.x_of(difference->first),
                right = std::max(left + 2, axis.x_of(difference->last + 1));
    if (right < drawn_to + 1) continue;
    ImGui::GetWindowDrawList()->AddRectFilled({left, top}, {drawn_to = right, bottom}, ink::kBad);
  }
}

// Each kind has a band of its own, so that none hides another.
void mark_problems(const Show& show, TimeAxis axis, float top, float bottom) {
  std::vector<Finding::Kind> kinds;
  for (const Finding& finding : show.findings) {
    if (std::ranges::count(kinds, finding.kind) == 0) kinds.push_back(finding.kind);
  }
  std::ranges::sort(kinds);
  const float band = (bottom - top) / static_cast<float>(kinds.size() + (show.differences.empty() ? 0 : 1));
  if (!show.differences.empty()) mark_differences(show, axis, top, top + band);
  float y = bottom - band * static_cast<float>(kinds.size());
  for (const Finding::Kind kind : kinds) {
    float drawn_at = -1;
    for (const Finding& finding : show.findings) {
      if (finding.kind != kind || finding.tick < axis.first || finding.tick >= axis.first + axis.count)
        continue;
      const float left = std::floor(axis.x_of(finding.tick));
      if (std::exchange(drawn_at, left) == left) continue;
      ImGui::GetWindowDrawList()->AddRectFilled({left, y},
                                                {std::max(left + 3, axis.x_of(finding.tick + 1)), y + band},
                                                kFindingInks[raw(kind)].second);
    }
    y += band;
  }
}

void mark_watched(const Player& player, TimeAxis axis, float y) {
  for (int pixel = 0; pixel < static_cast<int>(axis.width); ++pixel) {
    const float x = axis.left + static_cast<float>(pixel);
    const auto tick = static_cast<Tick>(axis.tick_at(x));
    if (player.has_watched(tick == player.show().last_tick && tick > 0 ? tick - 1 : tick))
      ImGui::GetWindowDrawList()->AddRectFilled({x, y}, {x + 1, y + 3}, ink::kGood);
  }
}

void mark_playhead(TimeAxis axis, Tick tick, float top, float bottom) {
  const float x = std::floor((axis.x_of(tick) + axis.x_of(tick + 1)) / 2);
  ImGui::GetWindowDrawList()->AddRectFilled({x - 1, top}, {x + 1, bottom}, IM_COL32_WHITE);
}

void draw_overview(const Controls& controls, TimeAxis lanes) {
  Player& player = controls.player;
  const TimeAxis whole{lanes.left, lanes.width, 0, player.show().last_tick + 1};
  const float top = ImGui::GetCursorScreenPos().y, bottom = top + 14;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddText(ImGui::GetCursorScreenPos(), ink::kFaint, player.show().table ? "all rows" : "all ticks");
  ImGui::SetCursorScreenPos({whole.left, top});
  ImGui::InvisibleButton("overview", {whole.width, bottom - top});
  if (ImGui::IsItemActive()) player.seek(whole.tick_at(ImGui::GetMousePos().x));
  list.AddRectFilled({whole.left, top}, {whole.left + whole.width, bottom}, kRestInk);
  list.AddRectFilled({whole.x_of(lanes.first), top}, {whole.x_of(lanes.first + lanes.count), bottom},
                     IM_COL32(84, 94, 114, 255));
  mark_playhead(whole, player.tick(), top - 2, bottom + 2);
  mark_problems(player.show(), whole, top, bottom);
  if (controls.review != nullptr) mark_watched(player, whole, bottom - 1);
}

// What would fall within a pixel that is already drawn is passed over, so a long show costs no more.
void draw_lane(const Track& track, const ClipFinder& clips, TimeAxis axis, float top) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float bottom = top + kLaneHeight - 2;
  const Tick end = axis.first + axis.count;
  float drawn_to = -1;
  for (auto span = std::ranges::lower_bound(track.spans, axis.first, {}, &Span::last);
       span != track.spans.end() && span->first < end; ++span) {
    const float left = std::floor(axis.x_of(span->first)), right = std::floor(axis.x_of(span->last + 1));
    if (right <= drawn_to) continue;
    drawn_to = right;
    list.AddRectFilled({left, top}, {std::max(left + 1, right - 1), bottom}, span_ink(span->clip));
    if (right - left > 5 * kLetterWidth) {
      list.AddText({left + 3, top + 1}, ink::kText,
                   fitted(clips.describe(span->clip), right - left - 5).c_str());
    }
    if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect({left, top}, {right, bottom})) {
      ImGui::SetTooltip("%s, ticks %u to %u", fitted(clips.describe(span->clip), 600).c_str(), span->first,
                        span->last);
    }
  }
  drawn_to = -1;
  for (auto hook = std::ranges::lower_bound(track.hooks, axis.first, {}, &HookMark::tick);
       hook != track.hooks.end() && hook->tick < end; ++hook) {
    const float x = (axis.x_of(hook->tick) + axis.x_of(hook->tick + 1)) / 2;
    const bool is_attack = hook->type == HookType::Attack;
    if (x < drawn_to + 1 && !is_attack) continue;
    const float size = is_attack ? 5 : 3;
    list.AddTriangleFilled({drawn_to = x, bottom - size}, {x + size, bottom + 1}, {x - size, bottom + 1},
                           is_attack ? kAttackHookInk : kHookInk);
  }
}

// The chosen object comes first, then those that change in the ticks shown, and then those that are just
// there.
std::vector<ObjectId> lane_objects(const Player& player, TimeAxis axis) {
  std::vector<ObjectId> busy, still;
  const Tick end = axis.first + axis.count;
  for (const auto& [id, track] : player.show().actual().tracks()) {
    const auto span = std::ranges::lower_bound(track.spans, axis.first, {}, &Span::last);
    if (id == player.chosen) {
      busy.insert(busy.begin(), id);
    } else if (span != track.spans.end() && span->first < end) {
      (span + 1 != track.spans.end() && span[1].first < end ? busy : still).push_back(id);
    }
  }
  busy.insert(busy.end(), still.begin(), still.end());
  return busy;
}

void draw_lanes(Player& player, TimeAxis axis) {
  const Show& show = player.show();
  const std::vector<ObjectId> objects = lane_objects(player, axis);
  ImGui::BeginChild("lanes", {0, std::max(kLaneHeight, ImGui::GetContentRegionAvail().y - 17)}, false,
                    ImGuiWindowFlags_NoNav);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float height = std::max(1.0F, static_cast<float>(objects.size() * show.sides.size()) * kLaneHeight);
  ImGui::SetCursorScreenPos({axis.left, corner.y});
  ImGui::InvisibleButton("scrub", {axis.width, height});
  if (ImGui::IsItemActive()) player.seek(axis.tick_at(ImGui::GetMousePos().x));
  float top = corner.y;
  for (const ObjectId id : objects) {
    for (const Side& side : show.sides) {
      if (ImGui::IsRectVisible({axis.left, top}, {axis.left + 1, top + kLaneHeight})) {
        const Track& track = side.tracks().at(id);
        const std::string name = guid_text(id) + ' ' + side.role.substr(0, 3);
        ImGui::GetWindowDrawList()->AddText({corner.x, top + 1}, ink_of(colour_of(id, track.kind)),
                                            name.c_str());
        draw_lane(track, *show.clips, axis, top);
      }
      top += kLaneHeight;
    }
  }
  mark_playhead(axis, player.tick(), corner.y, corner.y + height);
  ImGui::EndChild();
}

}  // namespace

void draw_timeline(Controls& controls, Area area) {
  Player& player = controls.player;
  begin_panel("timeline", area);
  draw_transport(controls);
  // The lanes turn a page at a time, so that they hold still under the mouse.
  const Tick ticks = player.show().last_tick + 1, count = std::min(controls.timeline_ticks, ticks);
  const TimeAxis axis{area.x + kLaneNameWidth, area.width - kLaneNameWidth - 26,
                      player.tick() / count * count, count};
  draw_overview(controls, axis);
  const float top = ImGui::GetCursorScreenPos().y, height = player.show().findings.empty() ? 4 : 12;
  mark_problems(player.show(), axis, top, top + height);
  ImGui::Dummy({1, height - 2});
  draw_lanes(player, axis);
  draw_legend(player.show());
  ImGui::End();
}

}  // namespace acreplay::viewer::inline draw
