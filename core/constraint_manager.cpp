#include <algorithm>

#include "core/position_managers.h"

namespace acreplay {

void ConstraintManager::constrain(double slack_used) {
  state_ = obj_.state.body.indoors ? ConstraintState{.slack_used = slack_used, .start = 5, .maximum = 20}
                                   : ConstraintState{.slack_used = slack_used, .start = 10, .maximum = 50};
}

// Rule: constraint
void ConstraintManager::adjust_offset(Frame& offset) {
  if (!state_) return;
  if (obj_.state.body.contact) {
    offset.origin *=
        std::clamp((state_->maximum - state_->slack_used) / (state_->maximum - state_->start), 0.0, 1.0);
  }
  state_->slack_used += offset.origin.length();
}

}  // namespace acreplay
