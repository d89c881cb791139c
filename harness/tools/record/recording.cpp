#include "harness/tools/record/recording.h"

#include <fmt/format.h>

#include <cstring>
#include <filesystem>

#include "decoders/capture/pcap_writer.h"
#include "decoders/platform/system.h"
#include "decoders/wire/packet.h"
#include "harness/checks/capture/check_capture.h"

namespace acreplay::record {
namespace {

namespace fs = std::filesystem;

// Play cannot be had again, so an earlier recording is never overwritten.
void move_aside(const fs::path& path, const Warn& warn) {
  std::error_code error;
  if (!is_regular_file(path, error) || file_size(path, error) <= pcap_file_header().size()) return;
  fs::path aside;
  for (int number = 1; aside.empty() || exists(aside, error); ++number)
    aside = fs::path(path).replace_extension(std::to_string(number) + path.extension().string());
  error = replace_file(path.string(), aside.string());
  if (error)
    throw InputError(path.string(), "it is there already, and cannot be renamed: " + error.message(),
                     "choose another name");
  warn(fmt::format("{} was there already, and is now {}", path.string(), aside.string()));
}

}  // namespace

Recording::Recording(std::string path, Warn warn) : path_(std::move(path)), warn_(std::move(warn)) {
  if (path_ == "-" || is_device(path_))
    throw InputError("-o", "a recording is read while it is written, so it must be a file",
                     "name one, as -o play.pcap");
  move_aside(path_, warn_);
  file_.reset(create_file(path_));
  if (!file_)
    throw InputError(path_, std::string("cannot write: ") + std::strerror(errno), "check its folder");
  std::error_code ignored;  // Not every file system has owners.
  fs::permissions(path_, fs::perms::owner_read | fs::perms::owner_write, ignored);
  write(pcap_file_header());
}

void Recording::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size() &&
      std::fflush(file_.get()) == 0)
    return;
  throw InputError(path_, std::string("cannot write: ") + std::strerror(errno),
                   "make room; what was recorded so far can be read");
}

void Recording::add(const Datagram& datagram, bool is_from_server) {
  write(pcap_record(datagram));
  ++(is_from_server ? from_server_ : from_clients_);
  const std::optional<wire::Packet> packet =
      is_from_server ? wire::read_packet(datagram.payload) : std::nullopt;
  if (packet && packet->has(wire::PacketFlag::Referral) && !std::exchange(was_referred_, true))
    warn_(
        "the server sends the client on to another address, and what passes there is not recorded; use "
        "Wireshark for such a server");
}

std::optional<capture_check::Findings> Recording::findings() const try {
  return capture_check::check_captures(InputFile(path_), {.threads = 1}).total;
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace acreplay::record
