// Asks a core for the path of each question, and equal ones only once.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "harness/checks/movement/question.h"
#include "harness/checks/path/path.h"

namespace acreplay::movement {

struct Answer {
  paths::Path path;
  std::optional<PortFailure> failure;
  std::optional<std::string> skip_reason;  // The port declares that it cannot answer.
  FieldMask disowned = 0;       // The fields of State that the port, or its entry, does not have here.
  bool declares_state = false;  // So it is a fault if it prints none.
};

Scenario scenario_of(const Question& question, const GameData& data);

class PathFinder {
 public:
  // Borrows the port. With none the built-in core is asked, and several threads may then share this.
  PathFinder(Engine* port, GameData data) : port_(port), data_(std::move(data)) {}

  // Throws InputError if the user's data lacks the human's table.
  std::shared_ptr<const Answer> ask(const Question& question);

  Engine* port() const { return port_; }
  const GameData& data() const { return data_; }

 private:
  static constexpr std::size_t kMostKept = 1024;

  Engine* port_;
  GameData data_;
  std::mutex mutex_;
  std::map<Question, std::shared_ptr<const Answer>> kept_;
};

}  // namespace acreplay::movement
