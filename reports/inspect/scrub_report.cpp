#include "reports/inspect/scrub_report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <vector>

#include "decoders/io/text.h"
#include "reports/text/json_text.h"

namespace acreplay::inspect_report {
namespace {

// "in 40 messages: ..." and, on a line of their own, the commonest kinds.
std::string scrubbed_kinds_text(const std::map<wire::Opcode, std::uint64_t>& counts, std::string_view what) {
  constexpr std::size_t kMostNamed = 3;
  std::vector<std::pair<wire::Opcode, std::uint64_t>> kinds(counts.begin(), counts.end());
  std::ranges::stable_sort(kinds, std::greater(), [](const auto& kind) { return kind.second; });
  std::uint64_t total = 0;
  std::string names;
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    total += kinds[i].second;
    if (i < kMostNamed)
      names += fmt::format("{}{} {}", i == 0 ? "\n(" : ", ", with_commas(kinds[i].second),
                           opcode_name(kinds[i].first));
  }
  if (!kinds.empty()) names += kinds.size() > kMostNamed ? ", ...)" : ")";
  return fmt::format("{}: {}{}", counted(total, "message"), what, names);
}

std::string left_out_text(const scrubbing::ScrubReport& report) {
  std::string text = fmt::format("{} of other traffic, {}", counted(report.foreign_frames, "frame"),
                                 counted(report.damaged_packets, "damaged packet"));
  if (report.other_clients_packets > 0)
    text += ", " + counted(report.other_clients_packets, "packet") + " of other clients";
  return text;
}

}  // namespace

std::string render_scrub_report(const scrubbing::ScrubReport& report, const std::string& output,
                                const TerminalStyle& style) {
  std::string text =
      fmt::format("{}: {}, from {}\n\n", style.paint(Tone::Strong, printable(output)),
                  counted(report.packets_written, "packet"), counted(report.frames_read, "frame"));
  text +=
      labelled_row("logins", counted(report.logins, "request") + " blanked, with the account and password");
  text += labelled_row("keys", "cookies and keys replaced in " + counted(report.handshakes, "packet"));
  text += labelled_row("addresses", with_commas(report.addresses) + " replaced");
  text += labelled_row("names", scrubbed_kinds_text(report.text_filled, "every letter is now an x"));
  text += labelled_row("blanked",
                       scrubbed_kinds_text(report.body_blanked, "chat, and all else that may hold text"));
  if (report.erased_messages + report.stray_pieces > 0) {
    text += labelled_row("erased", fmt::format("{}, {} of unfinished ones",
                                               counted(report.erased_messages, "malformed message"),
                                               counted(report.stray_pieces, "fragment")));
  }
  text += labelled_row("left out", left_out_text(report));
  return text + labelled_row("kept", counted(report.kept_messages, "message") +
                                         " without text; guids, positions, times and ports");
}

std::string scrub_report_json(const scrubbing::ScrubReport& report) {
  const auto by_name = [](const std::map<wire::Opcode, std::uint64_t>& counts) {
    std::map<std::string, std::uint64_t> named;
    for (const auto& [opcode, count] : counts) named[std::string(opcode_name(opcode))] += count;
    return named;
  };
  const Json json{{"frames_read", report.frames_read},
                  {"packets_written", report.packets_written},
                  {"left_out",
                   {{"foreign_frames", report.foreign_frames},
                    {"damaged_packets", report.damaged_packets},
                    {"other_clients_packets", report.other_clients_packets}}},
                  {"logins", report.logins},
                  {"handshakes", report.handshakes},
                  {"addresses", report.addresses},
                  {"messages",
                   {{"kept", report.kept_messages},
                    {"text_filled", by_name(report.text_filled)},
                    {"blanked", by_name(report.body_blanked)},
                    {"erased", report.erased_messages},
                    {"stray_pieces", report.stray_pieces}}}};
  return json_text(json);
}

}  // namespace acreplay::inspect_report
