#include "harness/port/entry_answers.h"

#include <fmt/format.h>

#include "decoders/io/text.h"
#include "harness/diff/tolerance.h"
#include "harness/port/reach.h"

namespace acreplay::port {
namespace {

consteval std::size_t field_of(Function function, std::string_view name) {
  return *info(function).find_field(name);
}
constexpr std::size_t kStateX = field_of(Function::State, "x"),
                      kStateHeading = field_of(Function::State, "heading"),
                      kInterpVx = field_of(Function::Interp, "vx");
constexpr FieldMask kPoseFields = field_bit(kStateX) | field_bit(kStateX + 1) | field_bit(kStateHeading);
constexpr FieldMask kVelocityFields = FieldMask{7} << kInterpVx;

Vec3 vector_at(const LoggedCall& call, std::size_t first) {
  return {call.values[first].as_float(), call.values[first + 1].as_float(),
          call.values[first + 2].as_float()};
}

Frame offset_in(const LoggedCall& call) {
  const Vec3 axis = vector_at(call, 4);
  return {vector_at(call, 0), {call.values[3].as_float(), axis.x, axis.y, axis.z}};
}

void set_floats(LoggedCall& call, std::size_t first, std::initializer_list<double> values) {
  for (const double value : values) call.set(first++, FieldValue::of(static_cast<float>(value) + 0.0F));
}

// A quaternion and its negative are one rotation.
void set_offset(LoggedCall& call, const Frame& offset) {
  const auto& [to, turn] = offset;
  const double sign = turn.w < 0 ? -1 : 1;
  set_floats(call, 0, {to.x, to.y, to.z, sign * turn.w, sign * turn.x, sign * turn.y, sign * turn.z});
}

// Takes one side's lines in their order, and knows where its own offsets have led each object.
class Follower {
 public:
  explicit Follower(const EntryScript& script) : script_(script) {}

  // Gives a State its pose.
  void follow(LoggedCall& call) {
    const EntryScript::Lives* lives = call.object ? find_in(script_.objects, *call.object) : nullptr;
    if (lives == nullptr) return;
    Followed& own = objects_[*call.object];
    const auto begin = [&](std::size_t life) {
      if (std::exchange(own.life, life) != life) own.pose = lives->spawns[life];
    };
    if (call.function == Function::Answer_Offset && own.steps < lives->steps.size()) {
      const EntryScript::Step& step = lives->steps[own.steps++];
      begin(step.life);
      Frame offset = offset_in(call);
      offset.origin *= step.stretch;
      if (own.pose.rotation.rotate(offset.origin).is_tiny()) offset.origin = {};
      own.pose.combine(offset);
    } else if (call.function == Function::Answer_Facing) {
      own.pose.set_heading(call.values[0].as_float());
    } else if (call.function == Function::State) {
      begin(lives->probes.empty() ? 0 : lives->probes[std::min(own.probes++, lives->probes.size() - 1)]);
      set_floats(call, kStateX, {own.pose.origin.x, own.pose.origin.y});
      set_floats(call, kStateHeading, {own.pose.get_heading()});
    }
  }

 private:
  struct Followed {
    std::optional<std::size_t> life;
    std::size_t steps = 0, probes = 0;
    Frame pose;
  };

  const EntryScript& script_;
  std::map<ObjectId, Followed> objects_;
};

// Whether the core's own offsets alone, with no flight, glide or placing, lead to every pose that is probed.
bool offsets_give_the_pose(const EntryScript& script, FunctionSet printed) {
  if (!printed.has(Function::Answer_Offset)) return false;
  Follower follower(script);
  for (std::size_t index = 0; index < script.told.size(); ++index) {
    if (!printed.has(script.told.function(index))) continue;
    const LoggedCall core = script.told[index];
    LoggedCall followed = core;
    follower.follow(followed);
    if (core.function != Function::State) continue;
    // Far tighter than a comparison, which this must not use up.
    const auto apart = [&](std::size_t field) {
      return double{core.values[field].as_float()} - followed.values[field].as_float();
    };
    const double scale =
        1 + 0.01 * std::hypot(core.values[kStateX].as_float(), core.values[kStateX + 1].as_float());
    if (!(std::hypot(apart(kStateX), apart(kStateX + 1)) < 1e-4 * scale &&
          std::abs(std::remainder(apart(kStateHeading), 360)) < 0.002))
      return false;
  }
  return true;
}

// The body's velocity at each probe_interp: the core's, but for how much the port's last take-off differed.
class TakeOffs {
 public:
  explicit TakeOffs(const Trace& told) {
    std::map<ObjectId, Vec3> last;
    for (std::size_t index = 0; index < told.size(); ++index) {
      if (told.function(index) != Function::Answer_TakeOff && told.function(index) != Function::Interp)
        continue;
      const LoggedCall call = told[index];
      if (call.function == Function::Answer_TakeOff) {
        last[*call.object] = vector_at(call, 0);
      } else {
        objects_[*call.object].since_take_off.push_back(vector_at(call, kInterpVx) - last[*call.object]);
      }
    }
  }

  void follow(LoggedCall& call) {
    Flight& own = objects_[call.object.value_or(ObjectId::None)];
    if (call.function == Function::Answer_TakeOff) own.take_off = vector_at(call, 0);
    if (call.function != Function::Interp) return;
    const Vec3 velocity =
        own.take_off + (own.probes < own.since_take_off.size() ? own.since_take_off[own.probes++] : Vec3());
    set_floats(call, kInterpVx, {velocity.x, velocity.y, velocity.z});
  }

 private:
  struct Flight {
    std::vector<Vec3> since_take_off;
    std::size_t probes = 0;
    Vec3 take_off;
  };

  std::map<ObjectId, Flight> objects_;
};

// Where a step ends on a frame, a port that rounds otherwise leaves that frame one step sooner or later.
std::uint64_t forgive_frames_in_the_next_step(const EntryScript& script, std::span<const LoggedCall> expected,
                                              std::span<LoggedCall> actual) {
  std::map<ObjectId, std::vector<std::size_t>> offsets;
  for (std::size_t i = 0; i < std::min(expected.size(), actual.size()); ++i) {
    if (expected[i].function != actual[i].function || expected[i].object != actual[i].object) break;
    if (expected[i].function == Function::Answer_Offset) offsets[*expected[i].object].push_back(i);
  }
  std::uint64_t forgiven = 0;
  for (const auto& [object, places] : offsets) {
    for (std::size_t n = 0; n + 1 < places.size(); ++n) {
      const std::size_t first = places[n], second = places[n + 1];
      if (differing_fields(expected[first], actual[first]) == 0) continue;
      const auto both_steps = [&](std::span<const LoggedCall> side) {
        Frame offset = offset_in(side[first]);
        offset.combine(offset_in(side[second]));
        LoggedCall call = side[second];
        set_offset(call, offset);
        return call;
      };
      if (!script.objects.at(object).steps[n].ends_on_a_frame ||
          differing_fields(both_steps(expected), both_steps(actual)) != 0)
        continue;
      actual[first].values = expected[first].values;
      actual[second].values = expected[second].values;
      ++forgiven;
    }
  }
  return forgiven;
}

Trace like(const Trace& printed) {
  Trace trace = printed;
  trace.clear_calls();
  trace.remarks.clear();
  return trace;
}

Answers answers_of(const EntryScript& script, FunctionSet printed, std::vector<LoggedCall> actual,
                   const Trace& output) {
  std::vector<LoggedCall> expected;
  std::map<Function, std::uint64_t> not_printed;
  for (std::size_t index = 0; index < script.told.size(); ++index) {
    const Function function = script.told.function(index);
    if (!kAnswers.has(function)) continue;
    if (printed.has(function)) {
      expected.push_back(script.told[index]);
    } else {
      ++not_printed[function];
    }
  }
  for (std::vector<LoggedCall>* side : {&expected, &actual}) {
    for (LoggedCall& call : *side) {
      if (call.function == Function::Answer_Offset) set_offset(call, offset_in(call));
    }
  }
  Answers answers{.actual = like(output),
                  .not_printed = std::move(not_printed),
                  .frames_forgiven = forgive_frames_in_the_next_step(script, expected, actual)};
  answers.expected.name = kCoreName;
  answers.expected.is_program_output = true;
  answers.actual.declared.reset();
  for (const LoggedCall& call : expected) answers.expected.push_back(call);
  for (const LoggedCall& call : actual) answers.actual.push_back(call);
  return answers;
}

}  // namespace

void take_answers(const EntryScript& script, std::span<const std::uint32_t> mark_lines, Replay& replay) {
  const FunctionSet printed = FunctionSet::all() - replay.unsupported.functions;
  const bool gives_pose = offsets_give_the_pose(script, printed),
             gives_velocity = printed.has(Function::Answer_TakeOff);
  FieldSet unsupported;
  for (const FunctionInfo& each : kFunctions) {
    const FieldMask worked_out = each.function == Function::State    ? kPoseFields
                                 : each.function == Function::Interp ? kVelocityFields
                                                                     : 0;
    const FieldMask lacking = replay.unsupported.fields.of(each.function);
    const bool is_given = each.function == Function::State ? gives_pose : gives_velocity;
    unsupported.add(each.function, is_given ? lacking & ~worked_out : lacking | worked_out);
  }
  replay.unsupported.fields = unsupported;

  const Trace output = replay.trace;
  replay.trace.clear_calls();
  if (output.declared) replay.trace.declared = *output.declared - kAnswers;
  Follower follower(script);
  TakeOffs take_offs(script.told);
  std::vector<LoggedCall> answered;
  std::vector<std::size_t> calls_before_mark;
  for (std::size_t index = 0; index < output.size(); ++index) {
    LoggedCall call = output[index];
    while (calls_before_mark.size() < mark_lines.size() && mark_lines[calls_before_mark.size()] < call.line)
      calls_before_mark.push_back(replay.trace.size());
    if (gives_pose) follower.follow(call);
    if (gives_velocity && (call.function == Function::Interp || call.function == Function::Answer_TakeOff))
      take_offs.follow(call);
    if (!kAnswers.has(call.function)) {
      call.present &= ~unsupported.of(call.function);  // A kit prints 0 for what only the world knows.
      replay.trace.push_back(call);
    } else if (printed.has(call.function)) {
      answered.push_back(call);
    }
  }
  // They are only counted and named, so their place does not matter.
  for (const ForeignHit& hit : output.foreign_hits)
    replay.trace.foreign_hits.push_back(
        {static_cast<std::uint32_t>(replay.trace.size()), hit.counter, hit.name, hit.fields});
  calls_before_mark.resize(mark_lines.size(), replay.trace.size());
  replay.answers = std::make_shared<const Answers>(answers_of(script, printed, std::move(answered), output));

  const std::size_t marks = script.marks.empty() ? 0 : script.marks.rbegin()->second + 1;
  if (mark_lines.size() == marks) {
    for (const auto& [step, mark] : script.marks) replay.marked_calls[step] = calls_before_mark[mark];
  } else if (!replay.failure) {
    const InputError error(output.name,
                           fmt::format("it was given {}, and printed '# mark' {}",
                                       counted(marks, "'mark' line"), counted(mark_lines.size(), "time")),
                           "answer each 'mark' with the line '# mark'");
    replay.failure = PortFailure{PortFailure::Kind::Garbled, error.what()};
  }
}

}  // namespace acreplay::port
