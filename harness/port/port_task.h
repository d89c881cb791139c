// One scenario as a port gets it, however the text gets there and its answer back.
#pragma once

#include "harness/port/entry_script.h"
#include "harness/port/port_output.h"

namespace acreplay::port {

// What a port may spend on a scenario follows from the work that the core does for it.
struct PortLimits {
  double seconds = 0;
  std::uint64_t bytes = 0;
};

class PortTask {
 public:
  // Runs the core first, so that a mistake in the scenario is an InputError and not blamed on the port.
  PortTask(const Scenario& scenario, const GameData& data, Entry entry);

  const std::string& text() const { return script_.text; }
  Entry entry() const { return entry_; }
  PortLimits limits(double timeout_seconds) const;
  // The land that the port must load, if any. The text does not name it.
  const GameLand* land() const { return script_.entry == Entry::World ? land_ : nullptr; }
  bool is_within_entry() const { return script_.beyond.empty(); }
  bool suits(const PortDeclarations& port) const {
    return is_within_entry() && port.unsupported_verbs(script_.verbs).empty();
  }

  // Pass nothing printed if it does not suit the port.
  Replay conclude(const PortDeclarations& port, PrintedTrace printed,
                  std::optional<PortFailure> failure) const;

 private:
  Entry entry_;
  const GameLand* land_ = nullptr;
  EntryScript script_;  // At World, only its text and verbs. Transitions alone are the same at every entry.
  Replay rehearsed_;
  std::uint64_t calls_ = 0, object_ticks_ = 0;
};

}  // namespace acreplay::port
