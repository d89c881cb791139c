// A check of a capture trusts its senders. Where it has met something odd, an audit says whether it should.
#pragma once

#include "harness/checks/audit/audit.h"
#include "harness/checks/capture/check_capture.h"

namespace acreplay::audit {

// Fills in the check's `breaches`. It reads `file` again, but only if the check found a difference, or a
// message that retail cannot have sent.
void name_suspects(capture_check::CaptureCheck& check, const InputFile& file,
                   const capture_check::CaptureCheckOptions& options);

}  // namespace acreplay::audit
