// Cuts a short scenario out of a long one, for a bug report or a suite.
#pragma once

#include "harness/sources/capture/focus.h"
#include "harness/sources/source.h"

namespace acreplay::excerpt {

// The span and the objects of `focus`. Each object begins as the built-in core has it at that moment.
// Comments and `expect` lines are left out. Throws InputError if that leaves nothing.
Scenario excerpt_of(const InputFile& file, const sources::SourceOptions& options,
                    const from_capture::Focus& focus);

// Numbers the objects from 1, moves each place to around the origin, and leaves out all but the inputs.
void make_anonymous(Scenario& scenario);

// What brings a new object into the state of this one. `last_move` is the last movement that it was sent.
struct StartingVerbs {
  std::vector<Verb> creation;
  std::vector<Verb> going_on;  // These may name other objects, so they come when all have been made.
};
StartingVerbs starting_verbs_of(const Object& object, const Verb* last_move);

// Calls `visit` with each guid that a verb names, beside its own object's.
template <class AnyVerb>
void for_each_guid(AnyVerb& verb, const auto& visit) {
  std::visit(
      [&](auto& fields) {
        if constexpr (requires { fields.target; }) visit(fields.target);
        if constexpr (requires { fields.stick_to; }) visit(fields.stick_to);
      },
      verb);
}

}  // namespace acreplay::excerpt
