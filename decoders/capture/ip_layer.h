// IPv4 and IPv6, as far as is needed to reach UDP. Checksums are never demanded: loggers leave them 0.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "decoders/capture/endpoint.h"
#include "decoders/io/cursor.h"

namespace acreplay::inline capture {

// All or one fragment of a UDP datagram, with its header.
struct IpPayload {
  IpAddress from{}, to{};
  Bytes bytes;
  std::uint32_t id = 0;
  std::uint32_t offset = 0;
  bool more_follows = false;
  bool cut = false;  // The frame holds less than the IP header says.

  bool is_fragment() const { return offset != 0 || more_follows; }
};

// False if the packet is not UDP, or its headers are not all there.
bool read_ip(Bytes packet, IpPayload& payload);

// Joins the fragments of datagrams, which may come in any order and more than once.
class IpJoiner {
 public:
  // The whole datagram if this fragment completes it; valid until the next call.
  std::optional<Bytes> add(const IpPayload& fragment, std::int64_t time_us);

  std::uint64_t joined_fragments() const { return joined_fragments_; }  // All but the last of each datagram.
  std::uint64_t incomplete() const { return given_up_ + pending_.size(); }

 private:
  struct Pending {
    IpAddress from, to;
    std::uint32_t id;
    std::int64_t time_us;
    std::map<std::uint32_t, std::vector<std::uint8_t>> fragments;  // By offset.
    std::size_t bytes_held = 0;
    std::optional<std::size_t> size;
  };

  std::deque<Pending>::iterator pending_for(const IpPayload& fragment, std::int64_t time_us);
  bool assemble(const Pending& pending);

  std::deque<Pending> pending_;
  std::vector<std::uint8_t> whole_;
  std::uint64_t joined_fragments_ = 0, given_up_ = 0;
};

}  // namespace acreplay::inline capture
