#include <algorithm>
#include <array>

#include "decoders/io/text.h"
#include "harness/sources/gameplay/recipes.h"

namespace acreplay::gameplay {
namespace {

struct EmoteWord {
  std::string_view word, once, held;  // Commands by name; empty where there is none.
};
constexpr auto kEmoteWords = std::to_array<EmoteWord>({
    {"wave", "Wave", "WaveState"},
    {"bow", "BowDeep", "BowDeepState"},
    {"salute", "Salute", "SaluteState"},
    {"point", "Point", "PointState"},
    {"kneel", "Kneel", "KneelState"},
    {"clap", "ClapHands", "ClapHandsState"},
    {"pray", "Pray", "PrayState"},
    {"laugh", "Laugh", ""},
    {"cheer", "Cheer", ""},
    {"cry", "Cry", ""},
    {"nod", "Nod", ""},
    {"no", "ShakeHead", ""},
    {"shrug", "Shrug", ""},
    {"dance", "DrudgeDance", "DrudgeDanceState"},
    {"crouch", "", "Crouch"},
    {"sit", "", "Sitting"},
    {"sleep", "", "Sleeping"},
    {"meditate", "", "MeditateState"},
    {"afk", "", "AFKState"},
    {"stand", "", "Ready"},
});

// A pose of several words is written with underscores.
std::optional<Motion> pose_in_dat(const ScriptWriter& script, std::string word) {
  const ChatPoseTable* table = script.dat ? script.dat->chat_poses() : nullptr;
  if (table == nullptr) return std::nullopt;
  std::ranges::replace(word, '_', ' ');
  const auto pose = std::ranges::find_if(
      table->poses, [&](const auto& each) { return equal_ignoring_case(each.first, word); });
  return pose == table->poses.end() ? std::nullopt : find_motion(pose->second, script.numbering());
}

[[noreturn]] void refuse_emote(std::string_view word) {
  std::vector<std::string_view> words;
  words.reserve(kEmoteWords.size());
  for (const EmoteWord& emote : kEmoteWords) words.push_back(emote.word);
  throw BadLine("unknown emote " + in_quotes(word),
                "use " + join_words(words, "or") + "; or a command's name");
}

}  // namespace

Motion read_emote(const ScriptWriter& script) {
  std::string word;
  std::optional<bool> held;
  script.read({{"word", &word, KeyRole::Positional}, {"held", &held}});
  const auto fits = [&](std::optional<Motion> motion) {
    return motion && ((is_action(*motion) && held != true) || (is_substate(*motion) && held != false));
  };
  const std::optional<Motion> pose = pose_in_dat(script, word);
  if (fits(pose)) return *pose;

  const auto own = std::ranges::find(kEmoteWords, lowered(word), &EmoteWord::word);
  const std::optional<Motion> command = find_motion(word, script.numbering());
  if (own != kEmoteWords.end()) {
    const std::string_view name = held.value_or(own->once.empty()) ? own->held : own->once;
    if (!name.empty()) return script.named(name);
  } else if (fits(command)) {
    return *command;
  } else if (!pose && !(command && held)) {
    refuse_emote(word);
  }
  throw BadLine(in_quotes(word) + (held == true ? " cannot be held" : " can only be held"), "leave out held");
}

}  // namespace acreplay::gameplay
