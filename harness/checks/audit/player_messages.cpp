#include "harness/checks/audit/player_messages.h"

#include <fmt/format.h>

#include <numeric>

#include "decoders/io/byte_writer.h"

namespace acreplay::audit {
namespace {

class PlayerMessagesReader {
 public:
  PlayerMessagesReader(const MessageTape& tape, const wire::Visit& visit, sender::Tallies& client)
      : tape_(tape), visit_(visit), client_(client), places_(tape.entries().size(), kNoPlace) {}

  PlayerMessages read() && {
    sort_actions();
    exchange_.movements.reserve(places_.size() - exchange_.actions.size());
    for (std::size_t index = 0; index < places_.size(); ++index) {
      const MessageTape::Entry& entry = tape_.entries()[index];
      if (places_[index] != kNoPlace) take_action(exchange_.actions[places_[index]]);
      if (entry.object != ObjectId::None && entry.object == visit_.player) take_answer(entry);
    }
    link_actions();
    exchange_.log = std::move(logger_).finish(visit_);
    return std::move(exchange_);
  }

 private:
  static constexpr std::uint32_t kNoPlace = UINT32_MAX, kLeftOut = UINT32_MAX;

  // Rule: action-order
  void sort_actions() {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> by_order;
    for (std::uint32_t index = 0; index < places_.size(); ++index) {
      const MessageTape::Entry& entry = tape_.entries()[index];
      if (entry.object == ObjectId::None) by_order.emplace_back(tape_.message_of(entry).order, index);
    }
    if (!std::ranges::is_sorted(by_order)) std::ranges::stable_sort(by_order);
    exchange_.actions.reserve(by_order.size());
    for (const auto& [order, index] : by_order) {
      const wire::Message message = tape_.message_of(tape_.entries()[index]);
      if (exchange_.actions.empty() || exchange_.actions.back().message.order != order) {
        places_[index] = static_cast<std::uint32_t>(exchange_.actions.size());
        exchange_.actions.push_back({message});
      } else if (const wire::Message& first = exchange_.actions.back().message;
                 !std::ranges::equal(first.bytes, message.bytes)) {
        client_.judge(sender::Rule::ActionOrder, false, message, [&] {
          return fmt::format("another action had the order {} already, in frame {}", first.order,
                             first.frame);
        });
      }
    }
  }

  void take_action(ClientAction& action) {
    const wire::Message& message = action.message;
    if (!sender::is_motion_of_client(message.opcode)) {
      logger_.see_keys(message, {});
    } else {
      sender::DecodedMessage sent(message);
      const sender::MessageValidity validity = sender::judge_from_client(sent, client_);
      if (validity == sender::MessageValidity::LeftOut) {
        action.chain = kLeftOut;
        return;
      }
      action.is_sound = validity == sender::MessageValidity::Valid;
      logger_.see_keys(message, sent.body);
      std::visit(
          [&]<class Kind>(Kind& body) {
            if constexpr (std::is_base_of_v<wire::StampedPosition, Kind>) action.body = std::move(body);
          },
          sent.body);
    }
    ++client_[sender::Rule::ActionOrder].instances;
  }

  // One that is left out breaks the chain, as a lost one does.
  void link_actions() {
    std::vector<ClientAction>& actions = exchange_.actions;
    std::erase_if(actions, [](const ClientAction& action) { return action.chain == kLeftOut; });
    for (std::size_t i = 0; i < actions.size(); ++i) {
      ClientAction& action = actions[i];
      if (i > 0)
        action.chain =
            actions[i - 1].chain + (action.message.order == actions[i - 1].message.order + 1 ? 0 : 1);
      if (std::holds_alternative<std::monostate>(action.body)) continue;
      exchange_.motions.push_back(&action);
      (action.keys()     ? exchange_.keys
       : action.report() ? exchange_.reports
                         : exchange_.jumps)
          .push_back(&action);
    }
  }

  void take_answer(const MessageTape::Entry& entry) {
    const wire::Message message = tape_.message_of(entry);
    wire::Body body = wire::decode(message);
    logger_.see_keys(message, body);
    if (entry.is_fresh) std::visit([&](auto& sent) { keep(sent, message); }, body);
  }

  // Of a run of one value, the rule needs only the first two and the last.
  void add_stamp(EchoedStamp which, const GivenStamp& given) {
    std::vector<GivenStamp>& all = exchange_.stamps[raw(which)];
    const auto is_alike = [&](const GivenStamp& other) {
      return other.value == given.value && other.instance == given.instance;
    };
    if (all.size() >= 3 && std::ranges::all_of(std::span(all).last(3), is_alike)) all.pop_back();
    all.push_back(given);
  }

  template <class Kind>
  void keep(Kind& sent, const wire::Message& message) {
    using enum EchoedStamp;
    const auto give = [&](std::uint16_t instance,
                          std::initializer_list<std::pair<EchoedStamp, std::uint16_t>> others) {
      add_stamp(Instance, {message.time_us, instance, instance});
      for (const auto& [which, value] : others) add_stamp(which, {message.time_us, instance, value});
    };
    if constexpr (std::is_base_of_v<wire::CreateObject, Kind>) {
      const wire::PhysicsDesc& physics = sent.physics;
      exchange_.creations_us.push_back(message.time_us);
      give(physics.seq(wire::Seq::Instance), {{ServerControl, physics.seq(wire::Seq::ServerControl)},
                                              {Teleport, physics.seq(wire::Seq::Teleport)},
                                              {Force, physics.seq(wire::Seq::ForcePosition)}});
    } else if constexpr (std::is_base_of_v<wire::UpdatePosition, Kind>) {
      const wire::PositionPack& pack = sent.position;
      give(pack.instance_seq, {{Teleport, pack.teleport_seq}, {Force, pack.force_position_seq}});
      if constexpr (std::is_base_of_v<wire::StampedMovement, Kind>)
        give(pack.instance_seq, {{ServerControl, sent.server_control_seq}});
    } else if constexpr (std::is_same_v<wire::UpdateMotion, Kind>) {
      give(sent.instance_seq, {{ServerControl, sent.server_control_seq}});
      exchange_.movements.push_back({message, std::move(sent)});
    } else if constexpr (std::is_same_v<wire::VectorUpdate, Kind>) {
      give(sent.instance_seq, {});
      exchange_.velocities.push_back({message, sent.velocity});
    }
  }

  const MessageTape& tape_;
  const wire::Visit& visit_;
  sender::Tallies& client_;
  std::vector<std::uint32_t> places_;  // For each entry of the tape, its place among the actions.
  capture_check::PlayerLogger logger_{false};
  PlayerMessages exchange_;
};

}  // namespace

void MessageTape::add(const wire::Message& message, std::int64_t played_us, ObjectId object, bool is_fresh) {
  entries_.push_back({played_us, bytes_.size(), static_cast<std::uint32_t>(message.bytes.size()),
                      message.frame, object, is_fresh, message.overtaken});
  bytes_ += as_text(message.bytes);
}

wire::Message MessageTape::message_of(const Entry& entry) const {
  const Bytes bytes = as_bytes(bytes_).subspan(entry.offset, entry.size);
  const auto direction =
      entry.object == ObjectId::None ? wire::Direction::ToServer : wire::Direction::ToClient;
  return {*wire::read_envelope(bytes), entry.frame, entry.time_us, direction, 0, bytes, entry.overtaken};
}

const wire::StampedPosition& ClientAction::pose() const {
  if (keys() != nullptr) return *keys();
  if (report() != nullptr) return *report();
  return std::get<wire::Jump>(body);
}

PlayerMessages player_messages_on(const MessageTape& tape, const wire::Visit& visit,
                                  sender::Tallies& client) {
  return PlayerMessagesReader(tape, visit, client).read();
}

}  // namespace acreplay::audit
