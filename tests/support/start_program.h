// The part of running a program that each system has its own way of doing.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace acreplay::test {

struct Streams {
  std::string input, output, errors;  // Files.
};

// Waits for it, and returns its exit status. A variable with an empty value is unset.
int start_program(const std::vector<std::string>& command, const std::string& folder,
                  const std::map<std::string, std::string>& variables, const Streams& streams);

}  // namespace acreplay::test
