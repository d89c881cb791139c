// One scenario as a port gets it, however the text gets there and its answer back.
#pragma once

#include "harness/port/entry_script.h"
#include "harness/port/port_output.h"

namespace acreplay::port {

// What a port may spend on a scenario follows from the work that the core does for it.
struct Allowance {
  double seconds = 0;
  std::uint64_t bytes = 0;
};

class PortTask {
 public:
  // Runs the core first, so that a mistake in the scenario is an InputError and not blamed on the port.
  PortTask(const Scenario& scenario, const GameData& data, Entry entry);

  const std::string& text() const { return script_.text; }
  Entry entry() const { return script_.entry; }
  Allowance allowance(double timeout_seconds) const;
  bool suits(const PortDeclarations& port) const {
    return script_.beyond.empty() && port.unsupported_verbs(script_.verbs).empty();
  }

  // Pass nothing printed if it does not suit the port.
  Replay conclude(const PortDeclarations& port, Printed printed, std::optional<PortFailure> failure) const;

 private:
  EntryScript script_;  // At World, only its text and verbs.
  Replay rehearsed_;
  std::uint64_t calls_ = 0, object_ticks_ = 0;
};

}  // namespace acreplay::port
