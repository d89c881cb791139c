#include "decoders/client_log/client_log.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "core/sequencer.h"
#include "decoders/io/input_kind.h"
#include "decoders/io/line_reader.h"
#include "decoders/io/text.h"
#include "decoders/trace/broken_calls.h"
#include "decoders/trace/hit_values.h"
#include "decoders/trace/trace_reader.h"

namespace acreplay::inline client_log {
namespace {

// What follows the bar of a UM line is the state before its message. The message itself is the server's
// word, and says nothing of what the client made of it.
constexpr std::string_view kAcdreamPatterns = R"(
SetCycle   SetCycle(style={style}, motion={motion}, speed={speed})
PlayAction PlayAction(motion={motion}, speed={speed})
SetCycle   [door-cycle] guid={obj} stance={style} cmd={motion}
SetCycle   [door-anim] registered guid={obj}{*}initialStyle={style} initialCycle={motion}
Playing    UM guid={obj}{*}seq now style={style} motion={motion}
Playing    [UM_RAW] guid={obj}{*}seq.CurrentMotion={motion}
Object     UM guid={obj}
Object     [UM_RAW] guid={obj}
)";

class ClientLogReader {
 public:
  ClientLogReader(LineReader& lines, const LinePatterns& own) : lines_(lines), own_(own) {}

  Trace read() {
    static const LinePatterns kAcdream = parse_line_patterns("acdream's patterns", kAcdreamPatterns);
    while (const auto line = lines_.next()) {
      if (read_line(*line, own_) || read_line(*line, kAcdream)) continue;
      note_if_broken(*line, own_);
      note_if_broken(*line, kAcdream);
    }
    Trace trace;
    trace.name = lines_.name();
    trace.is_client_log = true;
    if (broken_) trace.remarks.push_back(*broken_);
    // The cycles that a client shows in passing count only for an object of which it logs no change.
    for (const auto& [call, in_passing] : calls_) {
      if (!in_passing || !changed_.contains(call.object.value_or(ObjectId::None))) trace.push_back(call);
    }
    return trace;
  }

 private:
  struct FoundCall {
    LoggedCall call;
    bool in_passing = false;
  };

  bool read_line(std::string_view line, const LinePatterns& patterns) {
    return std::ranges::any_of(patterns, [&](const LinePattern& pattern) {
      const std::optional<SlotTexts> slots = pattern.match(line);
      if (slots && pattern.meaning() != LineMeaning::Skip && pattern.meaning() != LineMeaning::Call)
        take(pattern.meaning(), *slots);
      return slots.has_value();
    });
  }

  // `line` fits no pattern as it stands.
  void note_if_broken(std::string_view line, const LinePatterns& patterns) {
    const PlainLine plain = plain_line(line);
    const auto note = [&](std::string text, std::string_view cure) {
      if (!broken_)
        broken_ = {lines_.line_number(), 1, std::move(text), Remark::Kind::Unreadable, std::string(cure)};
    };
    if (is_mojibake(line, lines_.line_was_ended()))
      note("from here on the text cannot be read", "save the whole file in one encoding");
    for (const LinePattern& pattern : patterns) {
      if (pattern.meaning() == LineMeaning::Skip) continue;
      if (!plain.cause.empty() && pattern.match(plain.text)) {
        note("a line that cannot be read, as it holds " + std::string(plain.cause), plain.cure);
      } else if (lines_.line_was_ended() && pattern.begins_in(plain.text)) {
        note("this line begins as a pattern does, but does not go on so",
             "join the lines that a console wrapped, or leave it out with a Skip pattern");
      }
    }
  }

  void take(LineMeaning meaning, const SlotTexts& slots) {
    const std::optional<ObjectId> object = slots["obj"].empty() ? subject_ : guid_in(slots["obj"]);
    if (meaning == LineMeaning::Object || meaning == LineMeaning::Playing) subject_ = object;
    if (meaning == LineMeaning::Object) return;

    const Motion motion = motion_in(slots["motion"], Motion::Ready);
    const std::optional<Function> function = function_for(meaning, motion);
    if (!function || motion == Motion::None) return;
    LoggedCall call{.function = *function, .line = lines_.line_number(), .object = object};
    const auto set = [&](std::string_view name, FieldValue value) {
      if (const auto field = info(*function).find_field(name)) call.set(*field, value);
    };
    set("motion", FieldValue::of(motion));
    if (!slots["style"].empty()) set("style", FieldValue::of(motion_in(slots["style"], Motion::None)));
    if (!slots["speed"].empty()) set("speed", FieldValue::of(speed_in(slots["speed"])));
    keep(call, meaning == LineMeaning::Playing);
  }

  void keep(LoggedCall call, bool in_passing) {
    const ObjectId object = call.object.value_or(ObjectId::None);
    if (in_passing) {
      if (changed_.contains(object)) return;
      StateContext& seen = last_seen_[object];
      seen.substate = call.field("motion")->bits;
      if (const auto style = call.field("style")) seen.style = style->bits;
    } else if (changed_.insert(object).second) {
      call.before = last_seen_[object];
    }
    if (calls_.size() == kMostClientCalls) {
      throw InputError(lines_.where(), "more than " + counted(kMostClientCalls, "call"),
                       "cut the log to the part that matters");
    }
    calls_.push_back({call, in_passing});
  }

  static std::optional<Function> function_for(LineMeaning meaning, Motion motion) {
    if (meaning == LineMeaning::Stop) return Function::CMotionTable_StopObjectMotion;
    if (meaning == LineMeaning::Route && route_of(motion) == Route::Ignored) return std::nullopt;
    const bool plays = meaning == LineMeaning::PlayAction ||
                       (meaning == LineMeaning::Route && route_of(motion) == Route::PlayAction);
    return plays ? Function::AnimationSequencer_PlayAction : Function::AnimationSequencer_SetCycle;
  }

  ObjectId guid_in(std::string_view text) const {
    if (const auto guid = logged_number(text)) return ObjectId{*guid};
    refuse(text, "a guid");
  }

  // Clients are written against servers of the late numbering. An index of 0 is a field that was not set.
  Motion motion_in(std::string_view text, Motion absent) const {
    if (equal_ignoring_case(text, "null")) return absent;
    if (const auto named = find_motion(text, Numbering::Late)) return *named;
    const std::optional<std::uint32_t> number = logged_number(text);
    if (!number) refuse(text, "a motion");
    if (*number == 0 || *number > 0xFFFF) return Motion{*number};
    return motion_from_index(static_cast<std::uint16_t>(*number), Numbering::Late).value_or(Motion{*number});
  }

  float speed_in(std::string_view text) const {
    std::string with_point(text);
    std::ranges::replace(with_point, ',', '.');
    if (const auto speed = parse_float(with_point)) return *speed;
    refuse(text, "a speed");
  }

  [[noreturn]] void refuse(std::string_view text, const std::string& wanted) const {
    throw InputError(lines_.where(), in_quotes(text) + " is not " + wanted,
                     "mend the line or its pattern, or leave it out with a Skip pattern");
  }

  static constexpr std::size_t kMostClientCalls = 2'000'000;

  LineReader& lines_;
  const LinePatterns& own_;
  std::optional<ObjectId> subject_;
  std::optional<Remark> broken_;  // The first.
  std::vector<FoundCall> calls_;
  std::unordered_set<ObjectId> changed_;
  std::unordered_map<ObjectId, StateContext> last_seen_;
};

}  // namespace

Trace parse_client_log(std::string name, std::string_view bytes, const LinePatterns& own) {
  LineReader lines(std::move(name), bytes);
  return ClientLogReader(lines, own).read();
}

Trace read_trace_or_client_log(const InputFile& file, const LinePatterns& own, Reading reading) {
  Trace trace = read_trace(file, reading, dialect_of(own));
  if (!trace.empty()) return trace;
  // A client's lines may have tags too.
  LineReader lines(file);
  Trace client = ClientLogReader(lines, own).read();
  if (!client.empty()) return client;
  if (trace.has_hits()) return trace;
  require_kind(file, InputKind::Log);
  trace.remarks.push_back(
      {.text = own.empty()
                   ? "nor is it a log of the client acdream. For a format of your own, give --patterns"
                   : "no line fits a pattern either"});
  return trace;
}

}  // namespace acreplay::inline client_log
