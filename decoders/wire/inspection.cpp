#include "decoders/wire/inspection.h"

#include <unordered_map>

#include "decoders/wire/selection.h"

namespace acreplay::wire {
namespace {

class CensusTaker final : public MessageSink {
 public:
  CensusTaker(const std::string& capture, const Warn& warn) : malformed_(capture, warn) {}

  void message(const Message& message, const Visit* /*visit*/) override {
    ++counts_[raw(message.direction)][message.opcode];
    malformed_.note(message, decode(message));
  }

  CaptureCensus finish(CaptureSummary summary) const {
    CaptureCensus census{std::move(summary), {}, malformed_.count()};
    for (std::size_t way = 0; way < counts_.size(); ++way) {
      for (const auto& [opcode, count] : counts_[way]) {
        census.opcodes[way][opcode] += count;
        if (space_of(opcode) == OpcodeSpace::Action) census.opcodes[way][op::Ordered_GameAction] += count;
        if (space_of(opcode) == OpcodeSpace::Event) census.opcodes[way][op::Ordered_GameEvent] += count;
      }
    }
    return census;
  }

 private:
  std::array<std::unordered_map<Opcode, std::uint64_t>, 2> counts_;
  MalformedLog malformed_;
};

void add_file_facts(CaptureFacts& total, const CaptureFacts& more) {
  const auto is_pcap = [](const std::string& format) { return format.starts_with("pcap"); };
  const char* mixed = is_pcap(total.format) && is_pcap(more.format) ? "pcap and pcapng" : "several";
  total.format = total.format.empty() || total.format == more.format ? more.format : mixed;
  total.links.insert(more.links.begin(), more.links.end());
  total.frames += more.frames;
  total.unknown_link_frames += more.unknown_link_frames;
  total.joined_frames += more.joined_frames;
  total.incomplete_datagrams += more.incomplete_datagrams;
  total.truncated = total.truncated || more.truncated;
}

void add_census(CaptureCensus& total, const CaptureCensus& more) {
  add_file_facts(total.file, more.file);
  if (more.traffic.all_packets() > 0) {
    const bool is_first = total.traffic.all_packets() == 0;
    total.first_packet_us =
        is_first ? more.first_packet_us : std::min(total.first_packet_us, more.first_packet_us);
    total.last_packet_us = std::max(total.last_packet_us, more.last_packet_us);
  }
  total.foreign_frames += more.foreign_frames;
  total.traffic += more.traffic;
  total.malformed_messages += more.malformed_messages;
  total.clients.insert(total.clients.end(), more.clients.begin(), more.clients.end());
  total.visits.insert(total.visits.end(), more.visits.begin(), more.visits.end());
  for (std::size_t way = 0; way < more.opcodes.size(); ++way) {
    for (const auto& [opcode, count] : more.opcodes[way]) total.opcodes[way][opcode] += count;
  }
}

}  // namespace

Inspection inspect_captures(const InputFile& file, const std::optional<std::string>& client,
                            ReadOptions options) {
  Inspection inspection;
  inspection.total.name = file.name();
  options.count_repeated_ids = true;
  for_each_selected(file, client, options, [&](const Capture& capture, const ReadOptions& narrowed) {
    CensusTaker taker(capture.name, options.warn);
    CaptureCensus census = taker.finish(read_messages(capture, narrowed, taker));
    for (Visit& visit : census.visits)
      visit.number += static_cast<std::uint32_t>(inspection.total.visits.size());
    add_census(inspection.total, census);
    inspection.captures.push_back(std::move(census));
  });
  return inspection;
}

void MalformedLog::add(const Message& message, const Malformed& fault) {
  constexpr std::uint64_t kMostWarnings = 5;
  if (++count_ <= kMostWarnings) warn_(describe_malformed(capture_, message, fault));
  if (count_ == kMostWarnings + 1)
    warn_(capture_ + ": more messages are malformed; 'acreplay inspect' counts them");
}

}  // namespace acreplay::wire
