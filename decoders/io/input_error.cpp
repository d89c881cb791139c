#include "decoders/io/input_error.h"

#include <utility>

namespace acreplay::inline io {

InputError::InputError(std::string where, std::string problem, std::string cure)
    : std::runtime_error((where.empty() ? "" : where + ": ") + problem + (cure.empty() ? "" : "; " + cure)),
      where_(std::move(where)),
      problem_(std::move(problem)),
      cure_(std::move(cure)) {}

std::string place(std::string_view file, std::uint64_t line) {
  return std::string(file) + ':' + std::to_string(line);
}

}  // namespace acreplay::inline io
