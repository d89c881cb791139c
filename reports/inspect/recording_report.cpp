#include "reports/inspect/recording_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "decoders/io/text.h"

namespace acreplay::inspect_report {
namespace {

std::string evidence_in_words(const capture_check::Findings& found) {
  if (found.visits == 0) return "nobody has entered the world";
  std::vector<std::string> phrases;
  for (const capture_check::EvidenceRow& row : capture_check::kEvidenceRows) {
    const capture_check::EvidenceCounts counts = found.counts(row.kind);
    phrases.push_back(counted(counts.matched + counts.differ, row.name, row.plural));
  }
  return join_words(std::vector<std::string_view>(phrases.begin(), phrases.end())) + " to check";
}

}  // namespace

std::string RecordingNews::rows() {
  const std::uint64_t from_clients = recording_.from_clients(), from_server = recording_.from_server();
  if (packets_ == from_clients + from_server) return "";
  packets_ = from_clients + from_server;
  const std::optional<capture_check::Findings> found = recording_.findings();
  has_seen_the_game_ = found.has_value();
  const std::string seen =
      from_server == 0 ? fmt::format("the server does not answer; is it running at {}?", server_.text())
      : found          ? evidence_in_words(*found)
                       : "none is a packet of Asheron's Call; check --server, and your packets' headers";
  const std::string missing =
      found && found->visits > 0 ? fmt::to_string(fmt::join(found->unseen_play(), ", ")) : "";
  const bool misses_other_play = std::exchange(missing_, missing) != missing;
  if (std::exchange(seen_, seen) == seen && !misses_other_play) return "";
  return style_.prose_row("seen",
                          fmt::format("{} from the client and {} from the server; {}",
                                      counted(from_clients, "packet"), with_commas(from_server), seen)) +
         style_.prose_row("missing", misses_other_play ? missing : "");
}

std::string RecordingNews::last_rows() {
  packets_ = 0;
  seen_ = missing_ = "";
  const std::string text = rows();
  return text.empty() ? labelled_row("seen", "no packet; was the client pointed at the address above?")
                      : text;
}

}  // namespace acreplay::inspect_report
