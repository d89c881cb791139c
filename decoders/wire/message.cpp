#include "decoders/wire/message.h"

#include <fmt/format.h>

#include "decoders/io/byte_writer.h"
#include "decoders/io/text.h"
#include "decoders/wire/layout.h"

namespace acreplay::wire {
namespace {

// The `Io` that reads. Throws ShortRead.
class FieldReader {
 public:
  FieldReader(const Message& message, std::size_t& left_over)
      : cursor_(message.bytes), left_over_(left_over) {
    cursor_.take(message.body_at, "opcode");
  }

  void finish() { left_over_ = cursor_.remaining(); }

  template <class Value>
  BOOST_FORCEINLINE void field(std::string_view name, Value& value) {
    value = cursor_.read<Value>(name);
  }
  template <class Value, std::size_t Count>
  BOOST_FORCEINLINE void field(std::string_view name, std::array<Value, Count>& values) {
    for (Value& value : values) field(name, value);
  }
  void hidden(std::string_view name, auto& value) { field(name, value); }
  void derived(std::string_view /*name*/, const auto& /*value*/) {}
  void align() { cursor_.align(); }
  void group(std::string_view /*name*/, const auto& fields) { fields(); }

  void text(std::string_view name, std::string& value) {
    std::size_t length = cursor_.u16(name);
    if (length == 0xFFFF) length = cursor_.u32(name);
    value = from_windows_1252(as_text(cursor_.take(length, name)));
    align();
  }

  void packed(std::string_view name, std::uint32_t& value, std::uint32_t base) {
    value = cursor_.u16(name);
    if (value >= 0x8000) value = (value & (base == 0 ? 0x7FFF : 0x3FFF)) << 16 | cursor_.u16(name);
    value += base;
  }

  void sized(std::size_t size, const auto& fields) {
    const std::size_t end = cursor_.offset() + size;
    fields();
    if (cursor_.offset() > end) throw ShortRead("movement", end);
    cursor_.take(end - cursor_.offset(), "movement");
  }

  void list(std::string_view /*name*/, auto& items, std::size_t count, const auto& each) {
    items.reserve(std::min(count, cursor_.remaining()));  // The count may be a lie.
    while (items.size() < count) each(items.emplace_back());
  }
  void rows(std::string_view name, auto& items, std::size_t count, const auto& each) {
    list(name, items, count, each);
  }

 private:
  Cursor cursor_;
  std::size_t& left_over_;
};

template <class Kind>
Body read_body(FieldReader& reader) {
  Kind fields{};  // A Body that is made empty is first cleared whole, which costs more than this move.
  lay_out(reader, fields);
  reader.finish();
  return Body(std::in_place_type<Kind>, std::move(fields));
}

Body read_body_of(Opcode opcode, FieldReader& reader) {
  switch (opcode) {
    case op::CreateObject: return read_body<CreateObject>(reader);
    case op::UpdateObject: return read_body<UpdateObject>(reader);
    case op::CreatePlayer: return read_body<CreatePlayer>(reader);
    case op::DeleteObject: return read_body<DeleteObject>(reader);
    case op::UpdateMotion: return read_body<UpdateMotion>(reader);
    case op::PositionAndMovement: return read_body<PositionAndMovement>(reader);
    case op::UpdatePosition: return read_body<UpdatePosition>(reader);
    case op::VectorUpdate: return read_body<VectorUpdate>(reader);
    case op::SetState: return read_body<SetState>(reader);
    case op::PlayerTeleport: return read_body<PlayerTeleport>(reader);
    case op::PlayScriptID: return read_body<PlayScriptID>(reader);
    case op::PlayScriptType: return read_body<PlayScriptType>(reader);
    case op::PlayerKilled: return read_body<PlayerKilled>(reader);
    case op::HearEmote: return read_body<HearEmote>(reader);
    case op::HearSoulEmote: return read_body<HearSoulEmote>(reader);
    case op::Item_ParentEvent: return read_body<ParentEvent>(reader);
    case op::Inventory_PickupEvent: return read_body<PickupEvent>(reader);
    case op::Item_ObjDescEvent: return read_body<ObjDescEvent>(reader);
    case op::action::MoveToState: return read_body<MoveToState>(reader);
    case op::action::Jump: return read_body<Jump>(reader);
    case op::action::AutonomousPosition: return read_body<AutonomousPosition>(reader);
    case op::action::ChangeCombatMode: return read_body<ChangeCombatMode>(reader);
    case op::action::TargetedMeleeAttack: return read_body<TargetedMeleeAttack>(reader);
    case op::action::TargetedMissileAttack: return read_body<TargetedMissileAttack>(reader);
    case op::action::CancelAttack: return read_body<CancelAttack>(reader);
    case op::action::CastUntargetedSpell: return read_body<CastUntargetedSpell>(reader);
    case op::action::CastTargetedSpell: return read_body<CastTargetedSpell>(reader);
    case op::action::Use: return read_body<Use>(reader);
    case op::action::UseWithTarget: return read_body<UseWithTarget>(reader);
    case op::action::Emote: return read_body<Emote>(reader);
    case op::action::SoulEmote: return read_body<SoulEmote>(reader);
    case op::event::CommenceAttack: return read_body<CommenceAttack>(reader);
    case op::event::AttackDone: return read_body<AttackDone>(reader);
    case op::event::AttackerNotification: return read_body<AttackerNotification>(reader);
    case op::event::DefenderNotification: return read_body<DefenderNotification>(reader);
    case op::event::EvasionAttackerNotification: return read_body<EvasionAttackerNotification>(reader);
    case op::event::EvasionDefenderNotification: return read_body<EvasionDefenderNotification>(reader);
    case op::event::VictimNotification: return read_body<VictimNotification>(reader);
    case op::event::KillerNotification: return read_body<KillerNotification>(reader);
    case op::event::UseDone: return read_body<UseDone>(reader);
    case op::event::WeenieError: return read_body<WeenieError>(reader);
    case op::event::WeenieErrorWithString: return read_body<WeenieErrorWithString>(reader);
    default: return Undecoded{};
  }
}

}  // namespace

Body decode(const Message& message, std::size_t& left_over) try {
  left_over = 0;
  FieldReader reader(message, left_over);
  return read_body_of(message.opcode, reader);
} catch (const ShortRead& cut) {
  return Malformed{cut.field, cut.offset};
}

Body decode(const Message& message) {
  std::size_t ignored = 0;
  return decode(message, ignored);
}

std::string describe_malformed(const std::string& capture, const Message& message, const Malformed& fault) {
  return fmt::format("{}: frame {}: {} ends inside '{}', at byte {}; it is skipped", capture, message.frame,
                     opcode_name(message.opcode), fault.field, fault.offset);
}

}  // namespace acreplay::wire
