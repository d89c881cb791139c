// The `--client` option: a visit's number in `inspect`'s list, a client's ADDRESS:PORT, address or
// port, or the player's guid or name.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "decoders/wire/reader.h"

namespace acreplay::wire {

// Calls `use` for each capture in `file`, with everything selected. With `client` it is called once:
// each capture is then read once beforehand, and numbers run on through a folder or archive.
// Without it, returns the files that were passed over.
// Throws InputError, which lists the choices, if `client` names nobody or more than one client.
std::vector<PassedOver> for_each_selected(const InputFile& file, const std::optional<std::string>& client,
                                          const ReadOptions& options,
                                          const std::function<void(const Capture&, const ReadOptions&)>& use);

struct ChosenVisit {
  Capture capture;
  Visit visit;  // As it stands at its end: the player and the kind of server are known.

  Selection selection() const { return {visit.client, visit.number}; }
};

// For a command that needs one world. Reads every capture once, and reports no damage inside one.
// Throws InputError, which lists the choices, unless `client` leaves exactly one visit.
ChosenVisit choose_visit(const InputFile& file, const std::optional<std::string>& client,
                         const ReadOptions& options);

}  // namespace acreplay::wire
