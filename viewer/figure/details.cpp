#include "viewer/figure/details.h"

#include <fmt/format.h>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"
#include "viewer/figure/posed_scene.h"

namespace acreplay::viewer::inline figure {
namespace {

std::string queue_in_words(const ObjectState& object, const ClipFinder& clips) {
  if (object.queue_length) return counted(*object.queue_length, "entry", "entries");
  std::string queue;
  for (const AnimationQueue::Entry& entry : object.queue)
    queue += fmt::format("{}{} ({})", queue.empty() ? "" : ", ", clips.name(entry.motion), entry.num_anims);
  return queue.empty() ? "empty" : queue;
}

std::vector<TextLine> state_in_words(const ObjectState* object, const ClipFinder& clips) {
  if (object == nullptr) return {{"not in the world", Emphasis::Faint}};
  if (!object->is_known()) return {{activity_of(*object, clips), Emphasis::Warning}};
  if (object->table == TableId::None) return {{"it has no motion table", Emphasis::Faint}};
  std::string state =
      fmt::format("{} {} x{:.3g}", clips.name(object->style), clips.name(object->substate), object->speed);
  for (const MotionAtSpeed& modifier : object->modifiers)
    state += fmt::format(" +{} x{:.3g}", clips.name(modifier.motion), modifier.speed);
  const Playing& playing = object->playing;
  const Vec3 at = object->frame.origin;
  return {
      {state},
      {fmt::format("anim {:08X} frame {:.2f} at {:.4g}/s", raw(playing.anim), playing.frame,
                   playing.framerate)},
      {fmt::format("at {:.2f} {:.2f} {:.2f}, heading {:.1f}", at.x, at.y, at.z, object->frame.get_heading())},
      {"queue: " + queue_in_words(*object, clips)}};
}

std::vector<TextLine> source_in_words(const ObjectState& object) {
  switch (object.source) {
    case PosedFrom::StateLine:
      return {{fmt::format(
                   "From its State line{}{}.",
                   object.place_from_core != 0 ? "; " + taken_from_core(object.place_from_core) : "",
                   object.queue_length || object.queue.empty() ? "" : "; the queue's names are the core's"),
               Emphasis::Faint}};
    case PosedFrom::LikeCore:
      return {{"A guess: no State line here, so it is drawn like the core.", Emphasis::Warning}};
    case PosedFrom::Cycles:
      return {{"A guess: no State line here, so its cycles are played.", Emphasis::Warning}};
    case PosedFrom::EarlierState:
      return {{"Its last State line differed, and is drawn in grey.", Emphasis::Faint}};
    case PosedFrom::Nothing: return {{"Its trace says nothing of this.", Emphasis::Faint}};
    case PosedFrom::Core: break;
  }
  return {};
}

// A State line is too long to list, so only its differing fields are.
std::string call_in_words(const LoggedCall& call, FieldMask differing, Numbering numbering) {
  std::string text(call.name());
  for (const std::size_t field : fields_in(call.function == Function::State ? differing : call.present))
    text += fmt::format(" {}={}", call.field_name(field), value_in_words(call, field, numbering));
  return text;
}

std::string changes_of(const Show& show, std::size_t side, std::uint32_t index, FieldMask fields) {
  const LoggedCall own = show.sides[side].trace()[index],
                   other = show.sides[1 - side].trace()[*show.sides[side].differing_calls.at(index).partner];
  return changes_in_words(side == 0 ? own : other, side == 0 ? other : own, fields, show.numbering);
}

void add_calls(const Show& show, std::size_t side, Sight sight, Details& details) {
  constexpr std::size_t kMostListed = 300;
  const Trace& trace = show.sides[side].trace();
  std::size_t own = 0, others = 0;
  for (const std::uint32_t index : show.sides[side].calls_at(sight.tick)) {
    const DifferingCall* differing = find_in(show.sides[side].differing_calls, index);
    if (differing == nullptr &&
        (trace.function(index) == Function::State || trace.function(index) == Function::Land_Position))
      continue;
    if (ObjectId{trace.entries()[index].object} != sight.object) {
      ++others;
    } else if (++own <= kMostListed) {
      const FieldMask fields = differing != nullptr ? differing->fields : 0;
      const std::string words = call_in_words(trace[index], fields, show.numbering);
      details.calls.push_back(differing != nullptr ? TextLine{"! " + words, Emphasis::Bad} : TextLine{words});
      for (const std::size_t field : fields_in(fields)) {
        details.changes.push_back(
            {fmt::format("! {} {}", trace[index].name(), changes_of(show, side, index, field_bit(field))),
             Emphasis::Bad});
      }
    }
  }
  if (own > kMostListed)
    details.calls.push_back({fmt::format("and {} more", own - kMostListed), Emphasis::Faint});
  if (own == 0) details.calls.push_back({"no calls at this tick", Emphasis::Faint});
  if (others > 0) details.calls.push_back({counted(others, "call") + " of other objects", Emphasis::Faint});
}

// Of the first differing call of that object; with None, of any.
std::optional<std::string> difference_in_words(const Show& show, Sight sight) {
  for (const std::size_t side : {std::size_t{0}, std::size_t{1}}) {
    for (const std::uint32_t index : show.sides[side].calls_at(sight.tick)) {
      const DifferingCall* differing = find_in(show.sides[side].differing_calls, index);
      if (differing == nullptr) continue;
      const LoggedCall call = show.sides[side].trace()[index];
      if (sight.object != ObjectId::None && call.object != sight.object) continue;
      const std::string whose = guid_text(call.object.value_or(ObjectId::None));
      if (differing->fields != 0)
        return fmt::format("{} {} {}", whose, call.name(), changes_of(show, side, index, differing->fields));
      return fmt::format("{}: the {} side has a differing call: {}", whose, show.sides[side].role,
                         call_in_words(call, 0, show.numbering));
    }
  }
  return std::nullopt;
}

}  // namespace

Details details_of(Show& show, std::size_t side, Sight sight) {
  const ObjectState* object = show.sides[side].at(sight.tick).find(sight.object);
  Details details{.state = state_in_words(object, *show.clips)};
  if (object != nullptr) details.source = source_in_words(*object);
  add_calls(show, side, sight, details);
  return details;
}

std::vector<TextLine> complaints_at(const Show& show, Sight sight) {
  std::vector<TextLine> lines;
  for (const Finding& finding : show.findings_at(sight.tick))
    lines.push_back({finding.words, finding.fails() ? Emphasis::Bad : Emphasis::Warning});
  if (show.sides.size() == 1 || show.difference_at(sight.tick) == nullptr) return lines;
  std::optional<std::string> words = difference_in_words(show, sight);
  if (!words) words = difference_in_words(show, {sight.tick});
  lines.push_back({words.value_or("the port's answer to the world is not the core's"), Emphasis::Bad});
  return lines;
}

std::vector<TextLine> heading_of(const Show& show) {
  constexpr std::size_t kLongestPath = 40;
  const std::string name =
      show.name.size() > kLongestPath ? show.name.substr(show.name.find_last_of("/\\") + 1) : show.name;
  std::vector<TextLine> lines = show.verdicts;
  if (lines.empty()) lines.emplace_back();
  if (!show.table) lines.front().text.insert(0, name + "   ");  // A table's verdict names it.
  return lines;
}

}  // namespace acreplay::viewer::inline figure
