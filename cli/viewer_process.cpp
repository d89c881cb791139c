#include "cli/viewer_process.h"

#include "decoders/io/input_error.h"
#include "decoders/io/input_file.h"
#include "decoders/io/temp_dir.h"
#include "decoders/platform/child_process.h"
#include "decoders/platform/system.h"

namespace acreplay::cli {

constexpr const char* kViewerName = "acreplay-viewer";
constexpr const char* kUnpackAgain = "unpack the whole zip again, into one folder";

bool has_viewer() { return !find_program(kViewerName).empty(); }

ExitCode run_viewer(const std::vector<std::string>& arguments) {
  const std::string viewer = find_program(kViewerName);
  if (viewer.empty()) {
    throw InputError(
        "", "the viewer, acreplay-viewer, is neither beside this program nor on the PATH",
        kOnWindows
            ? kUnpackAgain
            : "build it with ci/build. It needs libglfw3-dev libepoxy-dev libglm-dev libimgui-dev libstb-dev "
              "libegl1 libgl1 libgl1-mesa-dri, which ci/setup viewer installs");
  }
  const ExitStatus status = run_program(viewer, arguments);
  if (status.is_refusal) {
    throw InputError(
        viewer, "the viewer cannot start",
        kOnWindows ? kUnpackAgain : "install libglfw3 libepoxy0 libstb0 libegl1 libgl1 libgl1-mesa-dri");
  }
  if (status.by_signal) throw InputError(viewer, "the viewer " + status.text(), "check the graphics driver");
  return static_cast<ExitCode>(status.number);
}

std::optional<std::string> contact_sheet_png(std::vector<std::string> view_arguments) {
  const TempDir folder;
  view_arguments.insert(view_arguments.end(), {"--sheet", folder / "sheet.png"});
  if (!run_program(find_program(kViewerName), view_arguments).is_success()) return std::nullopt;
  const InputFile sheet(folder / "sheet.png");
  return sheet.head(sheet.size());
}

}  // namespace acreplay::cli
