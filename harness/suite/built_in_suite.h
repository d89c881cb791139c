#pragma once

#include <string>

namespace acreplay {

// The folder of the suite that ships with the program: `../share/acreplay` from an installed executable,
// or else the checkout that it was built from. Throws InputError if neither is there.
std::string built_in_suite_folder();

}  // namespace acreplay
