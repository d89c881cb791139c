#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/world.h"
#include "decoders/scenario/scenario.h"
#include "harness/engine/drift.h"
#include "harness/engine/game_data.h"

namespace acreplay::inline engine {

// Runs a stream of steps on the built-in core. An input that cannot be applied is an InputError.
class Replayer final : public ScenarioSink {
 public:
  static constexpr std::size_t kMostObjects = 100'000;
  static constexpr std::uint64_t kMostObjectTicks = 2'000'000'000;  // A few minutes' work.
  // Retail searches an object's queue for each motion that joins it. Each tick so far allows one more, since
  // an object that is far from the player keeps all its motions for as long as a capture lasts.
  static constexpr std::size_t kMostWaitingMotions = 10'000;

  // Borrows the sink. With none, nothing is traced.
  Replayer(GameData data, ScenarioSource source, TraceSink* sink = nullptr);

  void begin(const ScenarioHeader& header) override;
  void step(const Step& step) override;

  World& world() { return *world_; }  // From begin() on.
  const GameLand* land() const { return data_.land_for(header_); }

  // Whether any object ran on an invented table.
  bool used_stand_in() const { return !stand_in_tables_.empty(); }
  // That, in a sentence; or nothing.
  std::optional<std::string> stand_in_note() const;
  // How far the player strayed from its own position reports, if there were any.
  std::optional<std::string> drift_note() const { return drift_.note(source_); }
  // Where the core did what retail could not, and where the data and the scenario disagree. Each has its
  // place.
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  void note_ticks(std::uint32_t count, std::uint32_t line);
  void note_spawn(const verb::Spawn& spawn, std::uint32_t line);
  void note_queue(ObjectId id, std::uint32_t line);
  void note_hazards(std::uint32_t line);
  void check_numbering(const Input& input, std::uint32_t line);
  [[noreturn]] void refuse(const Input& input, InputStatus status, std::uint32_t line) const;

  GameData data_;
  ScenarioSource source_;
  TraceSink* sink_;
  ScenarioHeader header_;
  std::optional<World> world_;
  Drift drift_;
  std::size_t objects_ = 0;
  std::uint64_t object_ticks_ = 0;
  std::set<TableId> stand_in_tables_;
  decltype(Journal::hazards) hazards_told_{};
  bool numbering_told_ = false;
  std::vector<std::string> warnings_;
};

}  // namespace acreplay::inline engine
