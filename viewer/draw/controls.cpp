#include "viewer/draw/controls.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "decoders/io/text.h"

namespace acreplay::viewer::inline draw {
namespace {

void zoom_timeline(Controls& controls, double factor) {
  const Tick whole = std::max<Tick>(controls.player.show().last_tick + 1, 30);
  controls.timeline_ticks =
      std::clamp<Tick>(static_cast<Tick>(std::min(controls.timeline_ticks, whole) * factor), 30, whole);
}

void jump(Controls& controls, void (Player::*to)()) {
  const ObjectId before = controls.player.chosen;
  (controls.player.*to)();
  controls.wants_framing = controls.wants_framing || controls.player.chosen != before;
}

// clang-format off
constexpr auto kKeyBindings = std::to_array<KeyBinding>({
    {Key{' '}, "Space", "play or pause", [](Controls& c) { c.player.toggle_play(); }},
    {Key::Left, "Left, Right", "one tick back or on; 30 with Shift", [](Controls& c) { c.player.step(-1); }},
    {Key::Right, "", "", [](Controls& c) { c.player.step(1); }},
    {Key::ShiftLeft, "", "", [](Controls& c) { c.player.step(-30); }},
    {Key::ShiftRight, "", "", [](Controls& c) { c.player.step(30); }},
    {Key::Home, "Home, End", "the first or last tick", [](Controls& c) { c.player.seek(0); }},
    {Key::End, "", "", [](Controls& c) { c.player.seek(c.player.show().last_tick); }},
    {Key::Up, "Up, Down", "faster or slower", [](Controls& c) { c.player.change_speed(2); }},
    {Key::Down, "", "", [](Controls& c) { c.player.change_speed(0.5); }},
    {Key{'n'}, "N, P", "the next or previous problem", [](Controls& c) { jump(c, &Player::next_difference); }},
    {Key{'p'}, "", "", [](Controls& c) { jump(c, &Player::previous_difference); }},
    {Key{'g'}, "G", "side by side, or a ghost", [](Controls& c) {
       c.player.layout = c.player.layout == Layout::Ghost ? Layout::SideBySide : Layout::Ghost; }},
    {Key{'i'}, "I", "blend animation frames, as retail does not",
     [](Controls& c) { c.player.smooth = !c.player.smooth; }},
    {Key{'o'}, "O", "choose the next object", [](Controls& c) { jump(c, &Player::choose_next_object); }},
    {Key{'f'}, "F", "follow the chosen object, or stay", [](Controls& c) { c.follows = !c.follows; }},
    {Key{'c'}, "C", "point the camera at the chosen object", [](Controls& c) { c.wants_framing = true; }},
    {Key{'+'}, "+, -", "show less or more of the timeline", [](Controls& c) { zoom_timeline(c, 0.5); }},
    {Key{'='}, "", "", [](Controls& c) { zoom_timeline(c, 0.5); }},
    {Key{'-'}, "", "", [](Controls& c) { zoom_timeline(c, 2); }},
    {Key::Enter, "Enter", "sign-off: begin or end the note", [](Controls& c) {
       if (c.review != nullptr) c.note_focus = NoteFocus::Wanted; }},
    {Key{'a'}, "A, R, S", "sign-off: approve, reject or skip", [](Controls& c) { c.decide(Decision::Approve); }},
    {Key{'r'}, "", "", [](Controls& c) { c.decide(Decision::Reject); }},
    {Key{'s'}, "", "", [](Controls& c) { c.decide(Decision::Skip); }},
    {Key{'h'}, "H, ?", "this list", [](Controls& c) { c.shows_keys = !c.shows_keys; }},
    {Key{'?'}, "", "", [](Controls& c) { c.shows_keys = !c.shows_keys; }},
    {Key::Escape, "", "", [](Controls& c) { c.shows_keys = false; }},
    {Key{'q'}, "Q", "quit", [](Controls& c) { c.quit = true; }},
});
// clang-format on

}  // namespace

std::span<const KeyBinding> key_bindings() { return kKeyBindings; }

void Controls::press(Key key) {
  if (note_focus == NoteFocus::Wanted || note_focus == NoteFocus::Held) {
    if (key == Key::Enter || key == Key::Escape) note_focus = NoteFocus::Leaving;
    return;
  }
  const auto binding = std::ranges::find(kKeyBindings, key, &KeyBinding::key);
  if (binding != kKeyBindings.end()) binding->act(*this);
}

void Controls::choose(ObjectId object) {
  wants_framing = wants_framing || object != player.chosen;
  player.chosen = object;
}

void Controls::decide(Decision decision) const {
  if (review == nullptr || review->decision) return;
  if (decision != Decision::Approve || player.has_watched_all()) review->decision = decision;
}

std::string Controls::title() const {
  return fmt::format("{}: {}{} - acreplay", printable(player.show().name),
                     player.is_playing() ? "playing" : fmt::format("paused at tick {}", player.tick()),
                     note_focus == NoteFocus::Held ? ", writing a note" : "");
}

}  // namespace acreplay::viewer::inline draw
