// A scenario as values. Captures and logs are turned into the same stream.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/inputs.h"
#include "core/motion.h"

namespace acreplay::inline scenario {

enum class StandIn : std::uint8_t {
  Fixed,      // The built-in tables, holes and all.
  Plausible,  // Each table id gets a table that accepts whatever the game sends.
  Measured,   // A human who only runs and turns, with retail's own steps.
};
inline constexpr std::array<std::string_view, 3> kStandInNames{"fixed", "plausible", "measured"};

// The land that a scenario says it is played on. With no paths, the built-in one.
struct LandFiles {
  std::string cell_dat, portal_dat;

  friend auto operator<=>(const LandFiles&, const LandFiles&) = default;
};

struct ScenarioHeader {
  Numbering numbering = Numbering::Of2013;
  StandIn stand_in = StandIn::Fixed;
  bool expects_retail = false;  // Its `expect` lines hold numbers that retail gave: `# origin: retail`.
  std::optional<LandFiles> land;

  friend bool operator==(const ScenarioHeader&, const ScenarioHeader&) = default;
};

// A line that only the harness understands, kept as its words: `expect`, `forbid` and gameplay verbs.
struct Directive {
  std::string verb;  // In lower case.
  std::string rest;
};

// A note for the person who reads the converted text.
struct Comment {
  std::string text;
};

struct Step {
  std::variant<Input, Directive, Comment> statement;
  std::uint32_t line = 0;  // In the source: a line of text, or a capture's frame.
};

// Gets begin() once, then each step in order, then end().
class ScenarioSink {
 public:
  virtual ~ScenarioSink() = default;
  virtual void begin(const ScenarioHeader& header) = 0;
  virtual void step(const Step& step) = 0;
  virtual void end() {}
};

// What a step's `line` counts.
enum class SourceUnit : std::uint8_t { Line, Frame };

struct ScenarioSource {
  std::string name;
  SourceUnit unit = SourceUnit::Line;

  // "walk.scn:5" or "play.pcap: frame 882".
  std::string place_of(std::uint32_t line) const;
};

// A whole scenario in memory.
struct Scenario final : ScenarioSink {
  ScenarioSource source;
  ScenarioHeader header;
  std::vector<Step> steps;

  void begin(const ScenarioHeader& given) override { header = given; }
  void step(const Step& next) override { steps.push_back(next); }
  void send_to(ScenarioSink& sink) const;
};

}  // namespace acreplay::inline scenario
