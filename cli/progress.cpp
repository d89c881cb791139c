#include "cli/progress.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/console.h"
#include "decoders/io/text.h"
#include "decoders/platform/terminal.h"

namespace acreplay::cli {
namespace {

constexpr std::chrono::milliseconds kQuietStart{250};
constexpr std::chrono::milliseconds kRedrawEvery{100};
constexpr std::size_t kBarColumns = 30;
constexpr std::size_t kLabelBytes = 38;  // So that the line fits 80 columns.

std::string short_label(const std::string& label) {
  std::string text = printable(label);
  if (text.size() <= kLabelBytes) return text;
  std::size_t from = text.size() - kLabelBytes + 3;
  while ((text[from] & 0xC0) == 0x80) ++from;  // Not inside a character.
  return "..." + text.substr(from);
}

}  // namespace

ProgressBar::ProgressBar(const std::string& label)
    : label_(short_label(label)),
      on_terminal_(is_terminal(StandardStream::Errors)),
      next_draw_(std::chrono::steady_clock::now() + kQuietStart) {}

void ProgressBar::update(std::uint64_t done, std::uint64_t total) {
  if (!on_terminal_ || total == 0) return;
  const std::lock_guard lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + kRedrawEvery;
  const std::uint64_t percent = std::min(done, total) * 100 / total;
  const std::string filled(percent * kBarColumns / 100, '#');
  const std::string line = fmt::format("{} [{:<{}}] {:3}%", label_, filled, kBarColumns, percent);
  print_error_text('\r' + line);
  drawn_columns_ = line.size();
}

void ProgressBar::wipe() {
  const std::lock_guard lock(mutex_);
  if (drawn_columns_ > 0) print_error_text('\r' + std::string(drawn_columns_, ' ') + '\r');
  drawn_columns_ = 0;
}

Progress ProgressBar::hook() {
  return [this](std::uint64_t done, std::uint64_t total) { update(done, total); };
}

Warn ProgressBar::warner() {
  return [this](const std::string& warning) {
    wipe();
    warn(warning);
  };
}

}  // namespace acreplay::cli
