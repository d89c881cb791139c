#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "decoders/io/text.h"
#include "reports/inspect/capture_report.h"

namespace acreplay::inspect_report {
namespace {

using wire::CaptureCensus;

struct CountedKind {
  std::uint64_t count;
  std::string_view singular, plural = singular;
};

// "3 late, 1 lost": those that are not zero.
std::string nonzero_counts(std::initializer_list<CountedKind> kinds) {
  std::string text;
  for (const CountedKind& kind : kinds) {
    if (kind.count > 0) text += (text.empty() ? "" : ", ") + counted(kind.count, kind.singular, kind.plural);
  }
  return text;
}

std::string each_way_text(const wire::EachWay& counts, const std::string& remarks) {
  return fmt::format("{} from the client, {} from the server{}{}", with_commas(counts[0]),
                     with_commas(counts[1]), remarks.empty() ? "" : "; ", remarks);
}

std::string skipped_text(const CaptureCensus& census) {
  const wire::TrafficCounts& traffic = census.traffic;
  std::string text = nonzero_counts({
      {census.foreign_frames, "frame of other traffic", "frames of other traffic"},
      {census.file.incomplete_datagrams, "unfinished IP datagram", "unfinished IP datagrams"},
      {traffic.cut_packets, "packet cut short by the snap length", "packets cut short by the snap length"},
      {traffic.malformed_packets, "malformed packet", "malformed packets"},
      {traffic.bad_checksums, "packet with a bad checksum", "packets with a bad checksum"},
      {traffic.incomplete, "message that lacks a fragment", "messages that lack a fragment"},
      {census.malformed_messages + traffic.short_messages, "malformed message", "malformed messages"},
  });
  if (census.file.truncated) text += (text.empty() ? "" : ", ") + std::string("the end of a truncated file");
  return text.empty() ? "nothing" : text;
}

std::string traffic_rows(const CaptureCensus& census) {
  const wire::TrafficCounts& traffic = census.traffic;
  return labelled_row("time", fmt::format("{}, for {}", utc_text(census.first_packet_us),
                                          span_text(census.last_packet_us - census.first_packet_us))) +
         labelled_row("clients",
                      fmt::format("{}, with {} and {} to the world", with_commas(census.clients.size()),
                                  counted(traffic.connections, "connection"),
                                  counted(census.visits.size(), "visit"))) +
         labelled_row("packets", each_way_text(traffic.packets,
                                               nonzero_counts({{traffic.retransmit_flagged, "sent again"},
                                                               {traffic.duplicate, "duplicate", "duplicates"},
                                                               {traffic.missing, "missing"}}))) +
         labelled_row("checksums",
                      nonzero_counts({{traffic.plain_ok + traffic.keyed_ok, "good"},
                                      {traffic.keyed_unverifiable, "unverifiable without a handshake"},
                                      {traffic.bad_checksums, "bad"}})) +
         labelled_row(
             "messages",
             each_way_text(traffic.messages, nonzero_counts({{traffic.multi_fragment, "in several fragments"},
                                                             {traffic.repeated_id, "repeated"}})));
}

std::string visit_line(const wire::Visit& visit) {
  const std::string player =
      visit.player == ObjectId::None ? "player unknown" : fmt::format("{:08X}", raw(visit.player));
  return fmt::format("  {:>3}  {}  {}{}{}, {} server, frames {} to {}, {}{}{}\n", visit.number,
                     visit.client.text(), player, visit.player_name.empty() ? "" : " ",
                     printable(visit.player_name), server_kind_name(visit.server), visit.first_frame,
                     visit.last_frame, span_text(visit.last_time_us - visit.first_time_us),
                     visit.saw_create_player ? "" : ", from mid-play", visit.logged_off ? ", logs off" : "");
}

std::string visit_lines(const CaptureCensus& census) {
  std::string lines;
  std::set<Endpoint> visitors;
  for (const wire::Visit& visit : census.visits) {
    lines += visit_line(visit);
    visitors.insert(visit.client);
  }
  for (const Endpoint& client : census.clients) {
    if (!visitors.contains(client))
      lines += fmt::format("    -  {}  never enters the world\n", client.text());
  }
  return lines;
}

std::string capture_line(const CaptureCensus& census) {
  const wire::TrafficCounts& traffic = census.traffic;
  const std::string contents =
      traffic.all_packets() == 0
          ? "no packet of the game"
          : fmt::format("{}, skipped {}", counted(traffic.messages[0] + traffic.messages[1], "message"),
                        skipped_text(census));
  return fmt::format("  {}: {}, {}\n", printable(census.name), counted(census.file.frames, "frame"),
                     contents);
}

std::string commonest_lines(const wire::OpcodeCounts& opcodes) {
  constexpr std::size_t kMostShown = 12;
  struct Row {
    std::uint64_t count;
    wire::Opcode opcode;
    wire::Direction direction;
  };
  std::vector<Row> rows;
  for (const wire::Direction direction : {wire::Direction::ToClient, wire::Direction::ToServer}) {
    for (const auto& [opcode, count] : opcodes[raw(direction)]) {
      const bool is_envelope =
          opcode == wire::op::Ordered_GameAction || opcode == wire::op::Ordered_GameEvent;
      if (!is_envelope) rows.push_back({count, opcode, direction});
    }
  }
  std::ranges::stable_sort(rows, std::greater(), &Row::count);
  std::string lines;
  for (const Row& row : std::span(rows).first(std::min(rows.size(), kMostShown))) {
    constexpr std::array kSpaces{"", "action", "event"};
    lines += fmt::format("  {:>9}  {}  {:<6} {}  {}\n", with_commas(row.count), direction_name(row.direction),
                         kSpaces[raw(space_of(row.opcode))], opcode_number_text(row.opcode),
                         opcode_name(row.opcode));
  }
  if (rows.size() > kMostShown) {
    lines += fmt::format("  and {}, which --json lists\n", counted(rows.size() - kMostShown, "more kind"));
  }
  return lines;
}

std::string inspection_heading(const wire::Inspection& inspection, const TerminalStyle& style) {
  const CaptureCensus& total = inspection.total;
  const bool single = inspection.captures.size() == 1;
  std::string what = single ? total.file.format : counted(inspection.captures.size(), "capture");
  for (const LinkType link : total.file.links) what += ", " + link_type_name(link);
  return fmt::format("{}: {}, {}\n\n",
                     style.paint(Tone::Strong, printable(single ? inspection.captures[0].name : total.name)),
                     what, counted(total.file.frames, "frame"));
}

}  // namespace

std::string utc_text(std::int64_t time_us) {
  using namespace std::chrono;
  const sys_seconds time{seconds(time_us / 1'000'000)};
  if (time < sys_days(1971y / 1 / 1)) return "an unknown date";  // Its times count from its own start.
  const year_month_day date(floor<days>(time));
  const hh_mm_ss clock(time - floor<days>(time));
  return fmt::format("{}-{:02}-{:02} {:02}:{:02}:{:02} UTC", int(date.year()), unsigned(date.month()),
                     unsigned(date.day()), clock.hours().count(), clock.minutes().count(),
                     clock.seconds().count());
}

std::string span_text(std::int64_t span_us) {
  const std::int64_t seconds = (std::max<std::int64_t>(span_us, 0) + 500'000) / 1'000'000;
  if (seconds < 120) return fmt::format("{} s", seconds);
  if (seconds < 3600) return fmt::format("{} min {} s", seconds / 60, seconds % 60);
  return fmt::format("{} h {} min", seconds / 3600, seconds / 60 % 60);
}

std::string render_capture_inspection(const wire::Inspection& inspection, const TerminalStyle& style) {
  const CaptureCensus& total = inspection.total;
  const auto section = [&](std::string_view title, const std::string& lines) {
    return lines.empty() ? "" : '\n' + style.paint(Tone::Strong, title) + '\n' + lines;
  };
  std::string text = inspection_heading(inspection, style);
  text += total.traffic.all_packets() > 0 ? traffic_rows(total) : labelled_row("packets", "none of the game");
  text += labelled_row("skipped", skipped_text(total));
  const bool single = inspection.captures.size() == 1;
  std::string listing;
  for (const CaptureCensus& census : inspection.captures)
    listing += (single ? "" : capture_line(census)) + visit_lines(census);
  text += section(
      single ? "Visits, as --client numbers them" : "Captures, and their visits as --client numbers them",
      listing);
  return text + section("Commonest messages", commonest_lines(total.opcodes));
}

}  // namespace acreplay::inspect_report
