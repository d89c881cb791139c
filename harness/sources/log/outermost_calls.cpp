#include "harness/sources/log/outermost_calls.h"

#include <algorithm>
#include <utility>

#include "harness/sources/log/chain_finder.h"
#include "harness/sources/log/pass_functions.h"

namespace acreplay::from_log {
namespace {

template <class Read>
auto first_shown(const std::vector<Hit>& lines, Read read) {
  const auto line = std::ranges::find_if(lines, [&](const Hit& hit) { return read(hit).has_value(); });
  return read(line == lines.end() ? lines.front() : *line);
}

std::vector<OutermostCall> calls_of(const LogSection& section, bool uses_sequencer) {
  const FunctionSet functions = calls_functions(section.traced);
  const std::vector<Hit> lines = section.of(functions);
  const Chains chains = find_chains(lines, section.traced, uses_sequencer);
  std::vector<OutermostCall> calls;
  for (const Chain& chain : chains.found)
    calls.push_back({chain.entry, {chain.lines.begin(), chain.lines.end()}});
  for (const Miss& miss : chains.misses) calls.push_back({.lines = {miss.line()}, .is_unexplained = true});
  for (const Hit& line : section.of(section.traced - functions - kTableWork))
    calls.push_back({.lines = {line}});
  std::ranges::sort(calls, {}, [](const OutermostCall& call) { return call.head().index; });
  return calls;
}

bool is_rest_of(const OutermostCall& tail, const OutermostCall& begun, const Trace& log) {
  constexpr std::uint32_t kLongestChain = 16;
  const std::uint32_t apart =
      log.entries()[tail.head().index].counter - log.entries()[begun.head().index].counter;
  const auto is_repeated = [&](const Hit& line) { return begun.find(line.function) != nullptr; };
  return tail.entry && tail.entry == begun.entry && apart < kLongestChain &&
         tail.object() == begun.object() && tail.motion() == begun.motion() &&
         std::ranges::none_of(tail.lines, is_repeated);
}

}  // namespace

const Hit* OutermostCall::find(Function function) const {
  const auto line = std::ranges::find(lines, function, &Hit::function);
  return line == lines.end() ? nullptr : &*line;
}

ObjectId OutermostCall::object() const {
  const auto guid = [](const Hit& line) {
    return line.object == ObjectId::None ? std::nullopt : std::optional(line.object);
  };
  return first_shown(lines, guid).value_or(ObjectId::None);
}

// What a stop queues is Ready, and not the motion that was stopped.
std::optional<Motion> OutermostCall::motion() const {
  const bool is_start =
      entry == Entry::DoInterpretedMotion || entry == Entry::DoMotion || entry == Entry::PlayAction;
  return first_shown(lines, [&](const Hit& line) {
    const bool queues =
        line.is(Function::MotionTableManager_add_to_queue) || line.is(Function::CMotionInterp_add_to_queue);
    return queues && !is_start ? std::nullopt : line.motion();
  });
}

std::optional<float> OutermostCall::speed() const {
  return first_shown(lines, [](const Hit& line) { return line.speed(); });
}

std::vector<OutermostCall> outermost_calls(const Trace& log, std::span<const LogSection> sections) {
  std::vector<OutermostCall> calls;
  for (const LogSection& section : sections) {
    bool follows_gap = !calls.empty();
    for (OutermostCall& call : calls_of(section, may_use_sequencer(log))) {
      call.follows_gap = std::exchange(follows_gap, false);
      if (call.follows_gap && is_rest_of(call, calls.back(), log)) {
        calls.back().lines.insert(calls.back().lines.end(), call.lines.begin(), call.lines.end());
      } else {
        calls.push_back(std::move(call));
      }
    }
  }
  return calls;
}

std::vector<OutermostCall> commands_in(const OutermostCall& application, FunctionSet traced) {
  return calls_of({{application.lines.begin() + 1, application.lines.end()}, traced - kWholeStateEntries},
                  false);
}

}  // namespace acreplay::from_log
