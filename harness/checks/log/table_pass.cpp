#include "harness/checks/log/table_pass.h"

#include <algorithm>
#include <tuple>

#include "harness/sources/log/pass_functions.h"

namespace acreplay::log_check {
namespace {

// The tables that served last are tried first, and this many batches ahead of the rest.
constexpr std::size_t kFavourites = 3;
constexpr std::size_t kHeadStart = 4;

// Each request that is reached brings this much more, so that one hard line does not leave the rest unread.
constexpr std::uint64_t kFreeStepsPerRequest = 200;

// The batches hold 1, 4, 16, ... states.
std::size_t first_state_of(std::size_t batch) { return ((std::size_t{1} << (2 * batch)) - 1) / 3; }

StateSet some_of(const StateSet& states, std::size_t begin, std::size_t end) {
  StateSet chosen;
  MotionState state;
  for (std::size_t number = begin; number < std::min(end, states.size()); ++number) {
    states.load(number, state);
    chosen.add(state);
  }
  return chosen;
}

// A player is a creature, and a creature that is made applies its default state: Falling, or on the ground
// its style. Any other object may be asked anything first.
bool may_be_first(const LoggedRequest& request) {
  const bool is_start = request.type == MovementType::InterpretedCommand;
  return !from_log::is_player_guid(request.ahead.front().object) ||
         (is_start && (request.motion == Motion::Falling || request.motion == Motion::NonCombat));
}

}  // namespace

bool TablePass::Attempt::is_better_than(const Attempt& other) const {
  if (matched.size() != other.matched.size()) return matched.size() > other.matched.size();
  if (miss && other.miss) return miss->is_nearer_than(*other.miss);
  if (miss || other.miss) return miss.has_value();
  return std::tie(other.leaves_lines, matched) > std::tie(leaves_lines, other.matched);
}

TablePass::TablePass(TableCache& tables, Renumbering renumbering, std::uint64_t steps, const Trace& log,
                     Findings& findings)
    : tables_(tables),
      renumbering_(renumbering),
      steps_left_(steps),
      log_(log),
      findings_(findings),
      by_last_use_(tables.library().table_ids()) {}

void TablePass::check(const from_log::LogSection& section) {
  traced_ = table_functions(section.traced);
  run_.emplace(tables_.library(), traced_, renumbering_);
  const std::vector<from_log::Hit> lines = section.of(traced_);
  for (const RequestSeries& series : find_request_series(lines, traced_, log_)) {
    for (Requests rest = series; !rest.empty();) rest = rest.subspan(explain(rest));
  }
}

// Returns how many of the requests are dealt with. The object is unknown again after those.
std::size_t TablePass::explain(Requests requests) {
  const std::vector<TableId> tables = tables_for(requests.front());
  if (tables.empty()) return requests.size();
  Budget budget(kFreeStepsPerRequest + steps_left_ / 2);
  furthest_ = 0;
  const Attempt best = search(requests, tables, budget);

  const std::size_t through = best.matched.size();
  const std::uint64_t taken = budget.spent();
  steps_taken_ += taken;
  steps_left_ -= std::min(steps_left_, taken - std::min(taken, kFreeStepsPerRequest * through));
  for (std::size_t at = 0; at < through; ++at) {
    findings_.chain(LogPass::Table, requests[at].ahead.first(best.matched[at]));
  }
  if (const auto used = std::ranges::find(by_last_use_, best.table);
      through > 0 && used != by_last_use_.end()) {
    std::rotate(by_last_use_.begin(), used, std::next(used));
  }
  if (through == requests.size()) return through;

  if (budget.is_spent()) {
    findings_.past_budget(requests[through].lines());
  } else if (best.miss) {
    findings_.differs(LogPass::Table, *best.miss);
  } else if (through > 0) {
    return through;  // The state that the log shows is news: begin from that.
  }
  return through + 1;
}

std::vector<TableId> TablePass::tables_for(const LoggedRequest& request) {
  const std::optional<std::uint32_t> shown = request.before.table;
  if (!shown || !from_log::is_table_id(*shown)) return by_last_use_;
  const TableId id{*shown};
  if (tables_.states_of(id) != nullptr) return {id};
  if (std::ranges::find(missing_, id) == missing_.end()) missing_.push_back(id);
  return {};
}

TablePass::Attempt TablePass::search(Requests requests, std::span<const TableId> tables, Budget& budget) {
  Attempt best;
  const auto is_through = [&] { return best.matched.size() == requests.size(); };
  std::vector<bool> is_done(tables.size());
  for (std::size_t round = 0; std::ranges::find(is_done, false) != is_done.end(); ++round) {
    // A run that leaves lines over will do, but a little more search may find one that gives them.
    if (round == kHeadStart && is_through()) break;
    for (std::size_t rank = 0;
         rank < (round < kHeadStart ? std::min(kFavourites, tables.size()) : tables.size()); ++rank) {
      if (is_done[rank]) continue;
      TableStates* table = tables_.states_of(tables[rank]);
      is_done[rank] = table == nullptr || is_ruled_out(*table, requests, best);
      if (is_done[rank]) continue;

      const std::size_t batch = rank < kFavourites ? round : round - kHeadStart;
      const std::size_t end = first_state_of(batch + 1);
      table->find(end, budget);
      Attempt attempt = follow(requests, *table, some_of(table->found(), first_state_of(batch), end), budget);
      attempt.table = tables[rank];
      if (attempt.is_better_than(best)) best = std::move(attempt);
      if (budget.is_spent() || (is_through() && (!best.leaves_lines || round >= kHeadStart))) return best;
      is_done[rank] = table->is_complete() && table->found().size() <= end;
    }
  }
  return best;
}

// Whether the table lacks something that the log shows no later than where the best attempt stops.
bool TablePass::is_ruled_out(const TableStates& table, Requests requests, const Attempt& best) const {
  if (!best.miss || !from_log::shows_every_request(traced_)) return false;
  for (const LoggedRequest& request : requests.first(best.matched.size() + 1)) {
    // Only in a request that was accepted are all lines sure to be the table's own.
    const from_log::Hit& queued = request.lines().back();
    if (!queued.is(Function::MotionTableManager_add_to_queue)) continue;
    for (const from_log::Hit& line : request.lines()) {
      // A tie may still make the nearer miss, but only if the best one is of another function.
      const bool is_near = best.miss->core && best.miss->core->is(line.function);
      if (line.index + (is_near ? 0 : 1) > best.miss->line().index) return false;
      const std::optional<std::uint32_t> animation = line.integer("anim");
      if (animation && !table.mentions(AnimId{*animation})) return true;
    }
    const auto is_known = [&](Motion name) { return table.mentions(name); };
    const bool is_start = request.type == MovementType::InterpretedCommand;
    if (is_start && std::ranges::none_of(renumbering_.names_of(request.motion), is_known)) return true;
  }
  return false;
}

TablePass::Attempt TablePass::follow(Requests requests, const TableStates& table, StateSet states,
                                     Budget& budget) {
  MotionState made_anew;
  table.found().load(0, made_anew);
  made_anew.substate_mod = 1;

  Attempt attempt;
  for (const LoggedRequest& request : requests) {
    if (budget.is_spent()) break;
    const bool may_be_new = !attempt.matched.empty() && !traced_.has(Function::CSequence_clear_animations);
    if (may_be_new && may_be_first(request)) states.add(made_anew);
    RequestOutcome outcome = run_->run_from(states, table.table(), request, budget);
    if (outcome.states.size() == 0) {
      attempt.miss = outcome.miss;
      break;
    }
    attempt.matched.push_back(outcome.matched);
    if (attempt.matched.size() > furthest_) {
      ++furthest_;
      budget.grant(kFreeStepsPerRequest);
    }
    attempt.leaves_lines |= outcome.matched < request.size;
    states = std::move(outcome.states);
  }
  return attempt;
}

}  // namespace acreplay::log_check
