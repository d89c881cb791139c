#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace acreplay::inline io {

// Bad input or usage: the program cannot run, and exits with 2. Reads "WHERE: PROBLEM; CURE".
class InputError : public std::runtime_error {
 public:
  InputError(std::string where, std::string problem, std::string cure);

  const std::string& where() const { return where_; }
  const std::string& problem() const { return problem_; }
  const std::string& cure() const { return cure_; }

 private:
  std::string where_, problem_, cure_;
};

// "FILE:LINE", the place of an error in a text file.
std::string place(std::string_view file, std::uint64_t line);

// Told of damage or of an assumption that does not stop the work. The text begins with the place.
using Warn = std::function<void(const std::string& warning)>;

// For callers that have no use for warnings.
inline void ignore_warning(const std::string& /*warning*/) {}

}  // namespace acreplay::inline io
