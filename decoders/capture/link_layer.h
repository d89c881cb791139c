#pragma once

#include <optional>

#include "decoders/capture/capture_facts.h"
#include "decoders/io/cursor.h"

namespace acreplay::inline capture {

// The IP packet in a frame. Empty if it holds something else; none if the link type is unknown.
std::optional<Bytes> ip_packet_in(LinkType link, Bytes frame);

}  // namespace acreplay::inline capture
