// Random scenarios that are well formed and reach the whole of retail's core but for skills and exhaustion.
// Decks are left out too.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "decoders/scenario/scenario.h"
#include "harness/fuzz/vocabulary.h"

namespace acreplay::fuzzing {

class ScenarioGenerator {
 public:
  // Throws InputError if the library has no table.
  explicit ScenarioGenerator(const MotionLibrary& library);

  // The same seed and index give the same scenario, as long as the same verbs are left out.
  Scenario make(std::uint64_t seed, std::uint64_t index) const;

  // Returns whether that verb was still in use. `numbering` stands for the late numbering.
  bool leave_out(const std::string& verb) { return left_out_.insert(verb).second; }
  const std::set<std::string, std::less<>>& left_out() const { return left_out_; }

 private:
  std::vector<Vocabulary> vocabularies_;
  std::set<std::string, std::less<>> left_out_;
};

}  // namespace acreplay::fuzzing
