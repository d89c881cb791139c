#include <nlohmann/json.hpp>

#include "reports/inspect/scrub_report.h"
#include "reports/text/json_text.h"

namespace acreplay {

std::string scrub_report_json(const ScrubReport& report) {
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

}  // namespace acreplay
