// Walks a person through the cases that need a sign-off, and records what they decide.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "harness/port/port_engine.h"
#include "harness/suite/case_run.h"
#include "reports/store/store.h"
#include "viewer/draw/canvas.h"
#include "viewer/figure/poser.h"

namespace acreplay::viewer::inline signoff {

struct WalkOptions {
  port::EngineOptions
      engine;  // A port is shown beside the core, and it is the port's trace that is signed off.
  std::string who, build;
  bool includes_approved = false;
  PixelSize size;
  std::map<TableId, SetupId> setups;
  std::function<void(const std::string& line)> report;  // One a case, as soon as it is stored.
  Warn warn = ignore_warning;
};

// Opens a window only if there is something to look at. Throws InputError for a case that cannot be run.
void walk_through_signoffs(std::span<const suite::CasePlan> plans, const store::Store& store,
                           const WalkOptions& options);

}  // namespace acreplay::viewer::inline signoff
