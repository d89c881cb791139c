#include "tests/fuzz/wild_inputs.h"

#include <array>
#include <limits>

#include "decoders/scenario/verbs.h"

namespace acreplay::test {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr std::array kFiniteNumbers{0.F,    -0.F,   1.F,   -1.F,  0.5F,  2.F,     1.F / 30,
                                    0.2F,   90.F,   360.F, 96.F,  1e-4F, 2e-4F,   3e-4F,
                                    1e-38F, 1e-45F, 1e9F,  1e19F, 1e38F, -3.4e38F};
constexpr std::array kTables{TableId{0x09000001}, TableId{0x09000002}, TableId{0x09000004},
                             TableId{0x09000202}, TableId{0x09000003}, TableId{}};
constexpr std::array kCommonMotions{
    Motion::Ready,      Motion::WalkForward,   Motion::RunForward,  Motion::WalkBackwards,
    Motion::TurnRight,  Motion::SideStepRight, Motion::TurnLeft,    Motion::NonCombat,
    Motion::HandCombat, Motion::Magic,         Motion::AttackHigh1, Motion::Wave,
    Motion::Dead,       Motion::Falling,       Motion::Sitting,     Motion::On,
    Motion::Off,        Motion::None};
constexpr std::array kLabels{"idle",  "walk",      "run",      "death", "attack",
                             "slash", "fly_start", "air_idle", "roar"};

constexpr std::array kCells{CellId::None,       CellId{0x40500001}, CellId{0x4050000A}, CellId{0x40500101},
                            CellId{0x42500101}, CellId{0x405000FF}, CellId{0xFFFFFFFF}};

// Past the end of the bytes, every choice is the first.
class WildValues {
 public:
  explicit WildValues(std::string_view bytes) : bytes_(bytes) {}

  bool is_spent() const { return bytes_.empty(); }
  std::uint8_t byte() {
    if (bytes_.empty()) return 0;
    return static_cast<std::uint8_t>(std::exchange(bytes_, bytes_.substr(1)).front());
  }

  void operator()(float* value) {
    const std::uint8_t choice = byte();
    *value =
        choice < 160 ? kFiniteNumbers[choice % kFiniteNumbers.size()] : static_cast<float>(byte() - 128) / 8;
  }
  void operator()(double* value) {
    float narrow = 0;
    (*this)(&narrow);
    *value = byte() == 255 ? narrow * 1e269 : narrow;
  }
  void operator()(SpeedOf speed) {
    (*this)(speed.value);
    if (byte() > 240)
      *speed.value = pick(std::array{kInfinity, -kInfinity, std::numeric_limits<float>::quiet_NaN()});
  }
  void operator()(OptionalSpeedOf speed) { (*this)(SpeedOf{&speed.value->emplace()}); }
  void operator()(bool* value) { *value = byte() % 2 == 1; }
  void operator()(std::uint32_t* count) { *count = byte() % 40U; }
  void operator()(std::uint16_t* index) {
    *index = static_cast<std::uint16_t>(byte() * (byte() > 200 ? 128 : 1));
  }
  void operator()(Vec3* vector) {
    for (double* part : {&vector->x, &vector->y, &vector->z}) (*this)(part);
  }
  void operator()(Motion* motion) {
    const std::uint8_t kind = byte();
    *motion = pick(kCommonMotions);
    if (kind > 180)
      *motion = all_commands()[(byte() * 2U + kind) % all_commands().size()].in(Numbering::Of2013);
    if (kind > 245) *motion = Motion{raw(*motion) ^ std::uint32_t{byte()} << 24};
  }
  void operator()(ObjectId* id) { *id = ObjectId{byte() % 5 + 1U}; }
  void operator()(TableId* table) { *table = pick(kTables); }
  void operator()(SetupId* setup) { *setup = SetupId{0x02000100U + byte() % 0x1AU}; }
  void operator()(CellId* cell) { *cell = pick(kCells); }
  void operator()(TransitionKind* kind) { *kind = static_cast<TransitionKind>(byte() % 3); }
  void operator()(PlayerStatus* status) { *status = static_cast<PlayerStatus>(byte() % 5); }
  template <class Flag>
  void operator()(Flags<Flag>* flags) {
    for (int i = 0; i < 3; ++i) flags->bits = flags->bits << 8 | byte();
  }
  void operator()(ObjectKind* kind) { *kind = static_cast<ObjectKind>(byte() % 3); }
  void operator()(Deck* deck) { *deck = static_cast<Deck>(byte() % 2); }
  void operator()(MovementType* /*type*/) {}  // No verb has one.
  void operator()(HoldKey* key) { *key = static_cast<HoldKey>(byte() % 3); }
  void operator()(MoveFlags* flags) {
    const std::uint32_t low = byte(), middle = byte(), high = byte();
    *flags = {low | middle << 8 | high << 16};
  }
  void operator()(std::string* label) { *label = pick(kLabels); }

  template <class Value>
  void operator()(std::optional<Value>* value) {
    (*this)(&value->emplace());
  }
  template <class Item>
  void operator()(std::vector<Item>* actions) {
    actions->resize(byte() % 9U);
    for (auto& [command, stamp, speed, autonomous] : *actions) {
      (*this)(&command);
      (*this)(&stamp);
      (*this)(SpeedOf{&speed});
      (*this)(&autonomous);
    }
  }

 private:
  template <class Value, std::size_t kCount>
  Value pick(const std::array<Value, kCount>& values) {
    return values[byte() % kCount];
  }

  std::string_view bytes_;
};

}  // namespace

std::vector<Input> wild_inputs(std::string_view bytes, Vec3 start) {
  std::vector<Input> inputs;
  for (std::uint32_t n = 0; n < 4; ++n) {
    const ObjectKind kind = n == 0 ? ObjectKind::Player : n == 3 ? ObjectKind::Object : ObjectKind::Creature;
    inputs.push_back({ObjectId{n + 1},
                      verb::Spawn{.table = kTables[n], .kind = kind, .pos = start + Vec3{n * 3.0, 0, 0}}});
  }
  std::vector<Key> keys;
  for (WildValues values(bytes); !values.is_spent();) {
    const std::size_t choice = values.byte() % (verb_names().size() * 4 / 3);  // The surplus are ticks.
    Input& input = inputs.emplace_back(
        Input{.verb = choice < verb_names().size() ? default_verb(choice) : verb::Tick{}});
    list_keys(input, keys);
    for (const Key& key : keys) {
      if (key.is_positional() || key.role == KeyRole::Required || values.byte() > 170)
        std::visit(values, key.target);
    }
    if (auto* tick = std::get_if<verb::Tick>(&input.verb)) tick->dt = std::abs(tick->dt);
  }
  return inputs;
}

}  // namespace acreplay::test
