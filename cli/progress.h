#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>

#include "decoders/io/input_error.h"
#include "decoders/io/progress.h"

namespace acreplay::cli {

// A bar on standard error. It shows only on a terminal, and only once the work has lasted a moment,
// and is wiped when this is destroyed. Safe to use from several threads.
class ProgressBar {
 public:
  explicit ProgressBar(const std::string& label);
  ~ProgressBar() { wipe(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void update(std::uint64_t done, std::uint64_t total);
  // Call before printing anything else; the next update draws the bar again.
  void wipe();

  // Both borrow this bar.
  Progress hook();
  Warn warner();  // Wipes, then warns.

 private:
  std::string label_;
  bool on_terminal_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point next_draw_;
  std::size_t drawn_columns_ = 0;
};

}  // namespace acreplay::cli
