#include "cli/viewer_process.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "decoders/io/input_error.h"
#include "decoders/io/input_file.h"
#include "decoders/io/temp_dir.h"
#include "decoders/io/text.h"

namespace acreplay::cli {

std::optional<std::string> find_viewer() {
  namespace fs = std::filesystem;
  std::error_code ignored;
  std::vector<fs::path> folders{fs::read_symlink("/proc/self/exe", ignored).parent_path()};
  const char* path = std::getenv("PATH");
  for (const std::string_view folder : split(path != nullptr ? path : "", ':')) folders.emplace_back(folder);
  for (const fs::path& folder : folders) {
    fs::path viewer = folder / "acreplay-viewer";
    if (!folder.empty() && fs::is_regular_file(viewer, ignored) && access(viewer.c_str(), X_OK) == 0)
      return viewer;
  }
  return std::nullopt;
}

void become_viewer(const std::vector<std::string>& arguments) {
  std::optional<std::string> viewer = find_viewer();
  if (!viewer) {
    throw InputError("", "the viewer, acreplay-viewer, is neither beside this program nor on the PATH",
                     "install libglfw3-dev libepoxy-dev libglm-dev libimgui-dev libstb-dev libegl1 libgl1 "
                     "libgl1-mesa-dri (ci/setup viewer does), and build again");
  }
  // Once this process is replaced, nobody is left to explain a missing library.
  if (std::system((shell_word(*viewer) + " --help >/dev/null").c_str()) != 0) {
    throw InputError(*viewer, "the viewer cannot start",
                     "install libglfw3 libepoxy0 libstb0 libegl1 libgl1 libgl1-mesa-dri");
  }
  std::vector<std::string> words = arguments;
  std::vector<char*> argv{viewer->data()};
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  execv(viewer->c_str(), argv.data());
  throw InputError(*viewer, std::strerror(errno), "build or install the viewer again");
}

std::optional<std::string> contact_sheet_png(const std::vector<std::string>& view_arguments) {
  const std::optional<std::string> viewer = find_viewer();
  if (!viewer) return std::nullopt;
  const TempDir folder;
  std::string command = shell_word(*viewer) + " --sheet " + shell_word(folder / "sheet.png");
  for (const std::string& argument : view_arguments) command += ' ' + shell_word(argument);
  if (std::system(command.c_str()) != 0) return std::nullopt;
  const InputFile sheet(folder / "sheet.png");
  return sheet.head(sheet.size());
}

}  // namespace acreplay::cli
