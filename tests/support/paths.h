// Where tests find their files.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

namespace acreplay::test {

std::string source_path(std::string_view relative);  // In the checkout.
std::string data_path(std::string_view relative);    // Under tests/data.
std::string build_path(std::string_view relative);

// Real captures and the random reference scenarios may not be published with the project. Those who
// have them keep them in a folder `shared` beside the checkout. ACREPLAY_WITHOUT_SHARED hides it.
std::string shared_path(std::string_view relative);
bool have_shared();

// The files under `folder` whose names end so, sorted.
std::vector<std::string> files_under(const std::string& folder, std::string_view ending);

std::string read_bytes(const std::string& path);

}  // namespace acreplay::test

#define SKIP_WITHOUT_SHARED() \
  if (!::acreplay::test::have_shared()) GTEST_SKIP() << "needs the folder `shared` beside the checkout"
