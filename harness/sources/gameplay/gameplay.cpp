#include "harness/sources/gameplay/gameplay.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "decoders/io/text.h"
#include "harness/sources/gameplay/keyboard.h"
#include "harness/sources/gameplay/recipes.h"
#include "harness/sources/gameplay/server.h"

namespace acreplay::gameplay {
namespace {

struct Recipe {
  std::string_view verb;
  void (*write)(ScriptWriter&) = nullptr;  // Null for what may be the player's own input.
  bool stops_player = false;
  bool for_the_dead = false;
};
constexpr auto kRecipes = std::to_array<Recipe>({
    {"combat_mode", write_combat_mode},
    {.verb = "attack", .write = write_attack, .stops_player = true},
    {.verb = "shoot", .write = write_shoot, .stops_player = true},
    {.verb = "cast", .write = write_cast, .stops_player = true},
    {"use", write_use},
    {"open", write_open},
    {"close", write_close},
    {"die", write_die},
    {.verb = "respawn", .write = write_respawn, .for_the_dead = true},
    {.verb = "teleport", .write = write_teleport, .for_the_dead = true},
    {"emote"},
    {"press"},
    {"release"},
});

// For a movement message, whether it is marked autonomous; nothing for any other verb.
std::optional<bool> autonomy_of(const Verb& verb) {
  return std::visit(
      [](const auto& message) -> std::optional<bool> {
        if constexpr (requires { message.autonomous; }) return message.autonomous;
        return std::nullopt;
      },
      verb);
}

class GameplayExpander final : public ScenarioSink {
 public:
  GameplayExpander(ScenarioSink& next, const GameData& data) : next_(next), data_(data) {}

  void begin(const ScenarioHeader& header) override {
    stage_.emplace(next_, data_.world_for(header),
                   [this](const Input& input, std::uint32_t line) { tell_keyboard(input, line); });
    server_.emplace(*stage_);
    next_.begin(header);
  }

  void step(const Step& step) override {
    if (const auto* input = std::get_if<Input>(&step.statement)) return pass_on(*input, step);
    const auto* directive = std::get_if<Directive>(&step.statement);
    const auto recipe =
        directive ? std::ranges::find(kRecipes, directive->verb, &Recipe::verb) : kRecipes.end();
    return recipe == kRecipes.end() ? stage_->send(step) : expand(*recipe, directive->rest, step.line);
  }

  void end() override { next_.end(); }

 private:
  void pass_on(const Input& input, const Step& step) {
    if (const auto* tick = std::get_if<verb::Tick>(&input.verb); tick && tick->count > 0 && has_business()) {
      return run_ticks(*tick, step.line);
    }
    if (server_->is_busy() && autonomy_of(input.verb) == false) server_->interrupt(input.object);
    if (std::holds_alternative<verb::Despawn>(input.verb)) server_->forget(input.object);
    stage_->send(step);
  }

  bool has_business() const {
    return server_->is_busy() ||
           std::ranges::any_of(keyboards_, [](const auto& each) { return each.second.wants_control(); });
  }

  // Retail handles the messages that are waiting, and then lets the keys act.
  void run_ticks(verb::Tick ticks, std::uint32_t line) {
    for (; ticks.count > 0 && has_business(); --ticks.count) {
      server_->send_what_is_due();
      for (auto& [player, keyboard] : keyboards_) keyboard.take_control_if_free();
      stage_->tick_once(ticks.dt, line);
    }
    stage_->finish_ticks(ticks, line);
  }

  void tell_keyboard(const Input& input, std::uint32_t line) {
    const auto keyboard = keyboards_.find(input.object);
    if (keyboard == keyboards_.end()) return;
    const auto* position = std::get_if<verb::UpdatePosition>(&input.verb);
    const auto* motion = std::get_if<verb::UpdateMotion>(&input.verb);
    if (position != nullptr && position->teleport) keyboard->second.teleported(line);
    if (autonomy_of(input.verb) == false && !(motion && motion->long_jump))
      keyboard->second.lose_control(line);
    if (std::holds_alternative<verb::Despawn>(input.verb)) keyboards_.erase(keyboard);
  }

  Keyboard& keyboard_of(const Object& object) {
    if (!object.is_player()) {
      throw BadLine(fmt::format("0x{:08X} has no keys", raw(object.id)),
                    "spawn it with kind=player, or move it with update_motion");
    }
    return keyboards_.try_emplace(object.id, *stage_, object.id).first->second;
  }

  void expand(const Recipe& recipe, std::string_view words, std::uint32_t line) {
    stage_->send({Comment{fmt::format("{} {}", recipe.verb, words)}, line});
    const std::string_view guid = take_word(words);
    if (guid.empty())
      throw BadLine(fmt::format("{} lacks its object", recipe.verb), "add a guid such as 0x50000001");
    const ObjectId id = read_guid(guid);
    const Object& actor = stage_->object(id);
    if (recipe.verb == "press") return keyboard_of(actor).press(words, line);
    if (recipe.verb == "release") return keyboard_of(actor).release(words, line);

    ScriptWriter script(recipe.verb, words, stage_->scene(), actor, data_.dat(), server_->equipment(id));
    if (recipe.write == nullptr && actor.is_player())
      return keyboard_of(actor).press_command(read_emote(script), line);
    if (!recipe.for_the_dead && actor.interp.interpreted.forward.command == Motion::Dead) {
      throw BadLine(fmt::format("0x{:08X} is dead", raw(id)),
                    fmt::format("write 'respawn 0x{:08X}' first", raw(id)));
    }
    if (recipe.write != nullptr) {
      recipe.write(script);
    } else if (script.is_character()) {
      script.relay(read_emote(script));
    } else {
      script.send(read_emote(script));
    }
    if (recipe.stops_player && actor.is_player()) keyboard_of(actor).free_hands(line);
    server_->start(id, script.finish(), line);
  }

  ScenarioSink& next_;
  GameData data_;
  std::optional<Stage> stage_;  // These two are made by begin().
  std::optional<ScriptedServer> server_;
  std::map<ObjectId, Keyboard> keyboards_;
};

}  // namespace

std::span<const std::string_view> gameplay_verbs() {
  static constexpr auto kVerbs = [] {
    std::array<std::string_view, kRecipes.size()> verbs;
    std::ranges::transform(kRecipes, verbs.begin(), &Recipe::verb);
    return verbs;
  }();
  return kVerbs;
}

std::unique_ptr<ScenarioSink> expand_gameplay(ScenarioSink& next, const GameData& data) {
  return std::make_unique<GameplayExpander>(next, data);
}

}  // namespace acreplay::gameplay
