// The store as one web page that needs no other file.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "harness/suite/results.h"
#include "reports/store/store.h"

namespace acreplay::page {

struct PageOptions {
  std::uint32_t builds = 50;  // The newest.
  // Draws the contact sheet, a PNG, of a case that fails in the newest build, from its kept files.
  // Without it the page has no pictures at all.
  std::function<std::optional<std::string>(const suite::CaseResult&)> draw_sheet;
};

// Past this, older failures are shown without their diffs.
inline constexpr std::size_t kMostPageDetailBytes = std::size_t{24} << 20;
inline constexpr std::size_t kMostSheetsDrawn = 20;

// Throws InputError if the store holds no run.
std::string html_page(const store::Store& store, const PageOptions& options = {});

// What page.js and detail.js read, as JSON in ASCII.
std::string page_data(const store::Store& store, const PageOptions& options);

}  // namespace acreplay::page
