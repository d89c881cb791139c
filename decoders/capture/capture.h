// Finds the captures in what the user named: a file, an archive, or a folder of either.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "decoders/io/cursor.h"
#include "decoders/io/input_error.h"
#include "decoders/io/input_file.h"
#include "decoders/io/magic.h"

namespace acreplay::inline capture {

class ByteSource;

// A capture of which not even the header can be read.
struct UnreadableCapture : InputError {
  using InputError::InputError;
};

// One recording, wherever it lies. Cheap to copy, and can be read any number of
// times, by one thread at a time.
struct Capture {
  std::string name;  // For messages: "play.pcap", "logs.zip/day1/play.pcap".
  std::shared_ptr<ByteSource> source;
  Magic format = Magic::Pcap;
  std::string file;  // The path of the file that holds it, if one does.
};

// A file or folder, inside the one that was named, that gave no capture.
struct PassedOver {
  std::string name;
  std::string problem;  // Why it could not be read. Empty if it is plainly something else, such as a text.
};

// In the order of the archive, or of the names in a folder. Returns what it passed over; a damaged one
// gets a warning too. Throws InputError if there is no capture, or past a limit.
std::vector<PassedOver> for_each_capture(const InputFile& file, const Warn& warn,
                                         const std::function<void(const Capture&)>& visit);

bool holds_several_captures(const InputFile& file);

// For a command that takes one capture. Throws InputError, which lists them, if there are more.
Capture only_capture(const InputFile& file, const Warn& warn);

// Borrows `bytes`, which are not packed.
Capture capture_in_memory(std::string name, Bytes bytes);

}  // namespace acreplay::inline capture
