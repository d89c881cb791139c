// A capture that is being written.
#pragma once

#include <atomic>
#include <optional>

#include "decoders/capture/datagram_reader.h"
#include "harness/checks/capture/findings.h"

namespace acreplay::record {

// Each datagram goes to the file at once, so that it is whole however the program ends.
class Recording {
 public:
  // Only its owner can read the file. One that is there already is renamed. Throws InputError.
  Recording(std::string path, Warn warn);

  // Throws InputError if the disk is full.
  void add(const Datagram& datagram, bool is_from_server);

  // These may be called from another thread.
  std::uint64_t from_clients() const { return from_clients_; }
  std::uint64_t from_server() const { return from_server_; }
  // What a check makes of the file so far. None if it has no packet of the game.
  std::optional<capture_check::Findings> findings() const;

 private:
  void write(std::string_view bytes);

  std::string path_;
  Warn warn_;
  FileHandle file_;
  std::atomic<std::uint64_t> from_clients_ = 0, from_server_ = 0;
  bool was_referred_ = false;
};

}  // namespace acreplay::record
