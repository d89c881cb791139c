#pragma once

#include <string>

#include "reports/page/page.h"

namespace acreplay {

// What page.js and detail.js read, as JSON in ASCII.
std::string page_data(const Store& store, const PageOptions& options);

}  // namespace acreplay
