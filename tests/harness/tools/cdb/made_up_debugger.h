// As much of cdb as our scripts use, by Microsoft's description of it, on a memory image that a test makes
// up.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace acreplay::test {

// Whatever it does not know throws std::runtime_error. Memory that was not written cannot be read.
class MadeUpDebugger {
 public:
  explicit MadeUpDebugger(std::string script) : script_(std::move(script)), unread_(script_) {}

  std::map<std::uint32_t, std::uint32_t> memory;  // By address, four bytes at a time.
  std::uint32_t ecx = 0, esp = 0;
  std::uint32_t pointer_size = 4;
  std::uint32_t unwritable = 0;  // No breakpoint can be inserted there.

  // Runs the script, echoing each command into the log as cdb does, until the client runs or is let go.
  void attach() { stop("Break instruction exception - code 80000003 (first chance)"); }

  // What the running client does. When it stops, the script goes on. Each returns whether it is still being
  // recorded.
  bool reach(std::uint32_t address);
  bool raise(std::string_view exception,
             std::string_view description);  // By cdb's short name; a first chance.
  void stop(std::string_view event);

  std::size_t breakpoints() const { return breakpoints_.size(); }
  std::size_t most_breakpoints() const { return most_breakpoints_; }
  bool has_detached() const { return has_detached_; }
  const std::string& log() const { return log_; }

 private:
  void run_line(std::string_view line);
  void run_block(bool runs);
  void set_up();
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
  std::string script_;
  std::string_view unread_;
  std::set<std::string, std::less<>> passed_exceptions_;
  std::size_t most_breakpoints_ = 0;
  bool has_detached_ = false;
  std::string last_event_;
  std::string log_;
  std::string_view rest_;
  bool resumed_ = false;
};

}  // namespace acreplay::test
