#include "harness/checks/expect/step_counter.h"

#include <algorithm>
#include <unordered_set>

#include "decoders/io/input_error.h"
#include "decoders/scenario/verbs.h"

namespace acreplay::expect {
namespace {

// A scenario with dividers: objects that are spawned, probed and despawned between two of its steps.
class Divided {
 public:
  Divided(const Scenario& own, std::span<const std::size_t> steps, std::span<const std::string> lacking) {
    scenario.source = own.source;
    scenario.header = own.header;
    for (const Step& step : own.steps) note_names(step);
    bool has_divider_here = false;
    for (std::size_t at = 0; at < own.steps.size(); ++at) {
      if (std::ranges::binary_search(steps, at)) {
        if (!std::exchange(has_divider_here, true)) add_divider(own.steps[at].line, lacking);
        divider_before[at] = numbers_.size() - 1;
      }
      if (!std::holds_alternative<Input>(own.steps[at].statement)) continue;
      scenario.steps.push_back(own.steps[at]);
      has_divider_here = false;
    }
  }

  // For each divider, the calls before it. None unless `trace` is `plain` with every divider in its turn.
  std::optional<std::vector<std::size_t>> counts_in(const Trace& trace, const Trace& plain) const {
    std::vector<std::size_t> counts;
    std::size_t calls = 0;
    for (std::size_t index = 0; index < trace.size(); ++index) {
      if (const std::size_t* number = find_in(numbers_, ObjectId{trace.entries()[index].object})) {
        if (*number > counts.size()) return std::nullopt;
        if (*number == counts.size()) counts.push_back(calls);
      } else if (calls == plain.size() || !is_same_call(trace[index], plain[calls++])) {
        return std::nullopt;
      }
    }
    return calls == plain.size() && counts.size() == numbers_.size() ? std::optional(counts) : std::nullopt;
  }

  Scenario scenario;
  std::map<std::size_t, std::size_t> divider_before;  // By step.

 private:
  static bool is_same_call(const LoggedCall& a, const LoggedCall& b) {
    return a.function == b.function && a.object == b.object && a.tick == b.tick && a.present == b.present &&
           a.values == b.values;
  }

  void note_names(const Step& step) {
    const auto* input = std::get_if<Input>(&step.statement);
    const auto* spawn = input != nullptr ? std::get_if<verb::Spawn>(&input->verb) : nullptr;
    if (input != nullptr) taken_.insert(input->object);
    if (spawn != nullptr && table_ == TableId::None) table_ = spawn->table;
  }

  void add_divider(std::uint32_t line, std::span<const std::string> lacking) {
    while (taken_.contains(ObjectId{next_id_})) ++next_id_;
    const ObjectId id{next_id_++};
    numbers_.emplace(id, numbers_.size());
    for (const Verb& verb :
         {Verb(verb::Spawn{.table = table_}), Verb(verb::Probe{}), Verb(verb::Despawn{})}) {
      if (std::ranges::find(lacking, verb_name(verb)) == lacking.end())
        scenario.steps.push_back({Input{id, verb}, line});
    }
  }

  std::unordered_set<ObjectId> taken_;
  std::unordered_map<ObjectId, std::size_t> numbers_;
  std::uint32_t next_id_ = 0x7E000001;
  TableId table_{};
};

}  // namespace

std::size_t StepCounter::calls_before(std::size_t step) {
  if (!replay_.calls_before.empty()) return replay_.calls_before[step];
  if (const std::size_t* marked = find_in(replay_.marked_calls, step)) return *marked;
  if (step == 0) return 0;
  if (!std::exchange(has_tried_dividers_, true)) count_by_dividers();
  const auto [known, is_new] = counted_.try_emplace(step, 0);
  if (is_new) {
    Scenario beginning;
    beginning.source = scenario_.source;
    beginning.header = scenario_.header;
    beginning.steps.assign(scenario_.steps.begin(),
                           scenario_.steps.begin() + static_cast<std::ptrdiff_t>(step));
    const Replay part = engine_.run(beginning, data_);
    if (part.failure) failure_ = part.failure;
    known->second = std::min(part.trace.size(), replay_.trace.size());
  }
  return known->second;
}

void StepCounter::count_by_dividers() try {
  // Beginnings suit every port, and an export cannot fall back on them later.
  const std::size_t most_beginnings = engine_.answers_at_once() ? 4 : 200;
  if (steps_.size() <= most_beginnings) return;
  Divided divided(scenario_, steps_, {});
  Replay replay = engine_.run(divided.scenario, data_);
  if (!replay.unsupported_verbs.empty()) {
    divided = Divided(scenario_, steps_, replay.unsupported_verbs);
    replay = engine_.run(divided.scenario, data_);
  }
  const auto counts = replay.failure ? std::nullopt : divided.counts_in(replay.trace, replay_.trace);
  if (!counts) return;
  for (const auto& [step, divider] : divided.divider_before) counted_[step] = (*counts)[divider];
} catch (const InputError&) {
  return;  // The dividers have taken it past a limit.
}

}  // namespace acreplay::expect
