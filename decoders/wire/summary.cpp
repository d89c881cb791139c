#include "decoders/wire/summary.h"

namespace acreplay::wire {

TrafficCounts& TrafficCounts::operator+=(const TrafficCounts& other) {
  using Counts = TrafficCounts;
  for (const auto count :
       {&Counts::connections, &Counts::retransmit_flagged, &Counts::duplicate, &Counts::missing,
        &Counts::plain_ok, &Counts::keyed_ok, &Counts::keyed_unverifiable, &Counts::bad_checksums,
        &Counts::multi_fragment, &Counts::repeated_id, &Counts::incomplete, &Counts::cut_packets,
        &Counts::malformed_packets, &Counts::short_messages}) {
    this->*count += other.*count;
  }
  for (std::size_t way = 0; way < packets.size(); ++way) {
    packets[way] += other.packets[way];
    messages[way] += other.messages[way];
  }
  return *this;
}

}  // namespace acreplay::wire
