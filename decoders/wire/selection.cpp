#include "decoders/wire/selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "decoders/io/text.h"

namespace acreplay::wire {
namespace {

constexpr std::size_t kMostListed = 8;

struct Candidate {
  std::size_t capture;  // Its place in the archive or folder.
  std::string capture_name;
  Visit visit;
};

struct Roster {
  std::vector<Candidate> candidates;  // A number in `--client` is a place in this, from 1.
  std::optional<Capture> first;
  CaptureSummary fullest;
  std::size_t captures = 0;
};

Roster take_roster(const InputFile& file, const ReadOptions& options) {
  Roster roster;
  for_each_capture(file, options.warn, [&](const Capture& capture) {
    const std::size_t place = roster.captures++;
    if (place == 0) roster.first = capture;
    CaptureSummary summary = survey(capture, {.progress = options.progress});
    for (const Visit& visit : summary.visits) {
      roster.candidates.push_back({place, capture.name, visit});
    }
    if (summary.traffic.all_packets() >= roster.fullest.traffic.all_packets())
      roster.fullest = std::move(summary);
  });
  require_game_traffic(roster.fullest);
  if (!roster.candidates.empty()) return roster;
  throw InputError(file.name(), "no client enters the world in it", "record some play, not only the login");
}

// Keeping every capture open until the choice is made could use up the process's files.
Capture capture_at(const InputFile& file, const Roster& roster, std::size_t wanted) {
  Capture found = *roster.first;
  std::size_t place = 0;
  if (wanted == 0) return found;
  for_each_capture(file, ignore_warning, [&](const Capture& capture) {
    if (place++ == wanted) found = capture;
  });
  return found;
}

bool is_named_by(const Visit& visit, std::string_view text) {
  const bool is_player = visit.player != ObjectId::None &&
                         (parse_hex32(text) == raw(visit.player) || parse_u32(text) == raw(visit.player));
  return is_player || equal_ignoring_case(text, visit.client.text()) ||
         equal_ignoring_case(text, visit.client.host()) || parse_u32(text) == visit.client.port ||
         (!text.empty() && equal_ignoring_case(text, visit.player_name));
}

using Matches = std::vector<const Candidate*>;

Matches matching(const Roster& roster, const std::optional<std::string>& client) {
  const std::uint32_t number = client ? parse_u32(trim(*client)).value_or(0) : 0;
  if (number >= 1 && number <= roster.candidates.size()) return {&roster.candidates[number - 1]};
  Matches matches;
  for (const Candidate& candidate : roster.candidates) {
    if (!client || is_named_by(candidate.visit, trim(*client))) matches.push_back(&candidate);
  }
  return matches;
}

[[noreturn]] void refuse_choice(const InputFile& file, const Roster& roster, const Matches& matches,
                                const std::optional<std::string>& client) {
  const Matches listed = matches.empty() ? matching(roster, std::nullopt) : matches;
  std::string choices;
  for (const Candidate* candidate : std::span(listed).first(std::min(listed.size(), kMostListed))) {
    const Visit& visit = candidate->visit;
    choices +=
        fmt::format("{}{} ({}{}{}{})", choices.empty() ? "" : ", ", candidate - roster.candidates.data() + 1,
                    visit.player_name, visit.player_name.empty() ? "" : " at ", visit.client.text(),
                    roster.captures > 1 ? " in " + candidate->capture_name : "");
  }
  if (listed.size() > kMostListed) choices += ", or another that 'acreplay inspect' lists";
  const std::string problem = !client ? fmt::format("it holds {} visits to the world", matches.size())
                              : matches.empty()
                                  ? "it has no client " + in_quotes(*client)
                                  : fmt::format("{} names {} visits", in_quotes(*client), matches.size());
  throw InputError(file.name(), problem, "choose with --client N: " + choices);
}

}  // namespace

std::vector<PassedOver> for_each_selected(
    const InputFile& file, const std::optional<std::string>& client, const ReadOptions& options,
    const std::function<void(const Capture&, const ReadOptions&)>& use) {
  if (!client)
    return for_each_capture(file, options.warn, [&](const Capture& capture) { use(capture, options); });
  const Roster roster = take_roster(file, options);
  const Matches matches = matching(roster, client);
  const auto is_like_first = [&](const Candidate* other) {
    return other->capture == matches[0]->capture && other->visit.client == matches[0]->visit.client;
  };
  if (matches.empty() || !std::ranges::all_of(matches, is_like_first))
    refuse_choice(file, roster, matches, client);
  // Several visits can be read together only if they are all of that client's.
  const auto of_client = std::ranges::count_if(matching(roster, std::nullopt), is_like_first);
  const bool whole_client = std::ssize(matches) == of_client;
  if (!whole_client && matches.size() > 1) refuse_choice(file, roster, matches, client);
  ReadOptions narrowed = options;
  narrowed.selection = {matches[0]->visit.client};
  if (!whole_client) narrowed.selection.visit = matches[0]->visit.number;
  use(capture_at(file, roster, matches[0]->capture), narrowed);
  return {};
}

ChosenVisit choose_visit(const InputFile& file, const std::optional<std::string>& client,
                         const ReadOptions& options) {
  const Roster roster = take_roster(file, options);
  const Matches matches = matching(roster, client);
  if (matches.size() != 1) refuse_choice(file, roster, matches, client);
  return {capture_at(file, roster, matches[0]->capture), matches[0]->visit};
}

}  // namespace acreplay::wire
