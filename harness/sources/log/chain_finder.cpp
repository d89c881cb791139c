#include "harness/sources/log/chain_finder.h"

#include <algorithm>

#include "harness/sources/log/pass_functions.h"

namespace acreplay::from_log {
namespace {

// A cancelled move-to is shorter than this, so a miss further on cannot come from beginning inside one.
constexpr std::size_t kLongestFirstChain = 32;

// Keeps every place at which a chain may begin, with the best way there.
class ChainSearch {
 public:
  ChainSearch(FunctionSet traced, bool uses_sequencer) : traced_(traced), uses_sequencer_(uses_sequencer) {}

  // Adds the chains as far as they go, and the miss that ends them. Returns how many lines are dealt with.
  std::size_t explain(Hits lines, Chains& chains) {
    const bool may_be_inside_cancel = !search(lines, Start::Tail) && missed_at() < kLongestFirstChain;
    // That takes long, and after a miss the verdict is known.
    if (may_be_inside_cancel && chains.misses.empty()) search(lines, Start::TailOfCancelled);
    if (is_through()) {
      add_chains_up_to(lines.size(), chains);
      return lines.size();
    }
    add_chains_up_to(missed_at() - nearest_->agreed.size(), chains);
    chains.misses.push_back(*nearest_);
    return missed_at() + 1;
  }

 private:
  struct Place {
    std::size_t chains = 0;  // On the way here. 0 if there is none, except at the start.
    std::size_t from = 0;
    Entry entry{};
  };

  bool is_through() const { return places_.size() > lines_.size(); }
  std::size_t missed_at() const { return static_cast<std::size_t>(&nearest_->line() - lines_.data()); }

  bool search(Hits lines, Start first) {
    lines_ = lines;
    places_.assign(1, {});
    run_.spare_hopeless_cancels(true);
    search_from(0, first);
    if (is_through()) return true;
    if (!run_.has_spared()) return false;
    // A run that was spared may be the nearest miss.
    const std::size_t nearest_from = missed_at() - nearest_->agreed.size();
    run_.spare_hopeless_cancels(false);
    search_from(std::min(nearest_from, missed_at() - std::min(missed_at(), kLongestCancel + 1)), first);
    return false;
  }

  void search_from(std::size_t start, Start first) {
    nearest_.reset();
    for (std::size_t at = start; at < std::min(places_.size(), lines_.size()); ++at) {
      if (at > 0 && places_[at].chains == 0) continue;
      try_entries(at);
      if (at == 0) try_tails(first);
      keep_nearest(nearest_, at == 0 ? Miss{lines_.first(0)} : Miss{chain_ending_at(at).lines});
    }
  }

  // An entry that is traced can begin only at its own line. Of the others, only the lowest need be tried:
  // what the higher ones nest is chains of those.
  void try_entries(std::size_t at) {
    for (std::uint8_t number = 0; number <= raw(Entry::PlayAction); ++number) {
      const Entry entry{number};
      const std::optional<Function> own = function_of(entry);
      const bool is_lowest =
          entry <= Entry::InlinedTurnStop || (entry == Entry::PlayAction && uses_sequencer_);
      if (own && traced_.has(*own) ? lines_[at].is(*own) : is_lowest) try_entry(at, entry, Start::Whole);
    }
  }

  void try_tails(Start start) {
    try_entry(0, Entry::DoInterpretedMotion, Start::Tail);
    try_entry(0, Entry::StopInterpretedMotion, Start::Tail);
    try_entry(0, Entry::StopCompletely, start);
    if (uses_sequencer_) try_entry(0, Entry::SetCycle, Start::Tail);
  }

  void try_entry(std::size_t at, Entry entry, Start start) {
    do {
      run_.enter(entry, start, lines_.subspan(at), traced_, choices_);
      if (run_.matched() == 0) continue;
      if (run_.miss()) {
        keep_nearest(nearest_, *run_.miss());
      } else {
        reach(at + run_.matched(), {places_[at].chains + 1, at, entry});
      }
    } while (choices_.next());
  }

  void reach(std::size_t at, const Place& way) {
    if (at >= places_.size()) places_.resize(at + 1);
    if (places_[at].chains == 0 || way.chains < places_[at].chains) places_[at] = way;
  }

  Chain chain_ending_at(std::size_t at) const {
    const Place& place = places_[at];
    return {place.entry, lines_.subspan(place.from, at - place.from)};
  }

  void add_chains_up_to(std::size_t end, Chains& chains) const {
    const auto old = static_cast<std::ptrdiff_t>(chains.found.size());
    for (std::size_t at = end; at > 0; at = places_[at].from) chains.found.push_back(chain_ending_at(at));
    std::reverse(chains.found.begin() + old, chains.found.end());
  }

  FunctionSet traced_;
  bool uses_sequencer_;
  InterpreterRun run_;
  Choices choices_;
  Hits lines_;
  std::vector<Place> places_;  // By line, as far as the furthest that is reached.
  std::optional<Miss> nearest_;
};

}  // namespace

bool may_use_sequencer(const Trace& log) {
  return log.is_whole_run() || !(log.occurring() & kSequencerEntries).empty();
}

Chains find_chains(Hits lines, FunctionSet traced, bool uses_sequencer) {
  ChainSearch search(calls_functions(traced), uses_sequencer);
  Chains chains;
  while (!lines.empty()) lines = lines.subspan(search.explain(lines, chains));
  return chains;
}

}  // namespace acreplay::from_log
