// As much of cdb as our scripts use, by Microsoft's description of it, on a memory image that a test makes
// up.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace acreplay::test {

// Whatever it does not know, and any read of memory that was not written, throws std::runtime_error.
class MadeUpDebugger {
 public:
  // Runs the script up to its `g`, echoing each command into the log as cdb does.
  explicit MadeUpDebugger(std::string_view script);

  std::map<std::uint32_t, std::uint32_t> memory;  // By address, four bytes at a time.
  std::uint32_t ecx = 0, esp = 0;

  // The client reaches that address. False if it is left stopped there.
  bool reach(std::uint32_t address);
  std::size_t breakpoints() const { return breakpoints_.size(); }
  const std::string& log() const { return log_; }

 private:
  void set_up(std::string_view line);
  bool take(std::string_view token);
  void expect(std::string_view token);
  std::string quoted();
  void run_commands();
  void run_command();
  void print();
  std::uint64_t comparison();
  std::uint64_t sum();
  std::uint64_t term();
  std::uint64_t number(int base);
  std::uint64_t read(std::uint64_t address) const;

  std::map<std::uint32_t, std::string> breakpoints_;
  std::array<std::uint64_t, 20> variables_{};
  std::string log_;
  std::string_view rest_;
  bool resumed_ = false;
};

}  // namespace acreplay::test
