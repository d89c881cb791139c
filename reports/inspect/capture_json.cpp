#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "reports/inspect/capture_report.h"
#include "reports/text/json_text.h"

namespace acreplay::inspect_report {
namespace {

Json opcode_counts_json(const wire::OpcodeCounts& opcodes) {
  std::map<std::string, std::map<std::string, std::uint64_t>> spaces{
      {"s2c", {}}, {"c2s", {}}, {"actions", {}}, {"events", {}}};
  for (const wire::Direction direction : {wire::Direction::ToServer, wire::Direction::ToClient}) {
    for (const auto& [opcode, count] : opcodes[raw(direction)]) {
      const std::array<std::string_view, 3> names{direction_name(direction), "actions", "events"};
      spaces[std::string(names[raw(space_of(opcode))])][opcode_number_text(opcode)] += count;
    }
  }
  // Each is handed over whole: adding keys one by one takes time in the square of their number.
  Json json;
  for (const auto& [name, counts] : spaces) json[name] = Json::object_t(counts.begin(), counts.end());
  return json;
}

Json visit_json(const wire::Visit& visit) {
  return {
      {"number", visit.number},
      {"client", visit.client.text()},
      {"player", visit.player == ObjectId::None ? Json() : Json(fmt::format("{:08X}", raw(visit.player)))},
      {"name", visit.player_name},
      {"server", server_kind_name(visit.server)},
      {"mid_play", !visit.saw_create_player},
      {"logged_off", visit.logged_off},
      {"first_frame", visit.first_frame},
      {"last_frame", visit.last_frame},
      {"first_time_us", visit.first_time_us},
      {"last_time_us", visit.last_time_us},
      {"messages", visit.messages}};
}

void add_traffic_json(Json& json, const wire::TrafficCounts& traffic) {
  json["connections"] = traffic.connections;
  json["packets"] = {{"c2s", traffic.packets[0]},
                     {"s2c", traffic.packets[1]},
                     {"retransmit_flagged", traffic.retransmit_flagged},
                     {"duplicate", traffic.duplicate},
                     {"missing", traffic.missing}};
  json["checksums"] = {{"plain_ok", traffic.plain_ok},
                       {"keyed_ok", traffic.keyed_ok},
                       {"keyed_unverifiable", traffic.keyed_unverifiable},
                       {"bad", traffic.bad_checksums}};
  json["messages"] = {{"c2s", traffic.messages[0]},
                      {"s2c", traffic.messages[1]},
                      {"multi_fragment", traffic.multi_fragment},
                      {"repeated_id", traffic.repeated_id},
                      {"incomplete", traffic.incomplete}};
}

Json census_json(const wire::CaptureCensus& census) {
  const Json empty = Json::array();
  Json json{{"capture", census.name}, {"format", census.file.format}, {"links", empty}};
  for (const LinkType link : census.file.links) json["links"].push_back(link_type_name(link));
  json["frames"] = census.file.frames;
  json["truncated"] = census.file.truncated;
  const bool timed = census.traffic.all_packets() > 0;
  json["first_packet_us"] = timed ? Json(census.first_packet_us) : nullptr;
  json["last_packet_us"] = timed ? Json(census.last_packet_us) : nullptr;
  add_traffic_json(json, census.traffic);
  json["skipped"] = {{"foreign_frames", census.foreign_frames},
                     {"incomplete_datagrams", census.file.incomplete_datagrams},
                     {"cut_packets", census.traffic.cut_packets},
                     {"malformed_packets", census.traffic.malformed_packets},
                     {"malformed_messages", census.malformed_messages + census.traffic.short_messages}};
  json["clients"] = empty;
  for (const Endpoint& client : census.clients) json["clients"].push_back(client.text());
  json["visits"] = empty;
  for (const wire::Visit& visit : census.visits) json["visits"].push_back(visit_json(visit));
  json["opcodes"] = opcode_counts_json(census.opcodes);
  return json;
}

}  // namespace

std::string capture_inspection_json(const wire::Inspection& inspection) {
  Json json = census_json(inspection.total);
  if (inspection.captures.size() > 1) {
    for (const wire::CaptureCensus& census : inspection.captures)
      json["captures"].push_back(census_json(census));
  }
  return json_text(json);
}

}  // namespace acreplay::inspect_report
