#include "decoders/platform/system.h"

#include <fcntl.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace acreplay::inline platform {

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::filesystem::path own_program() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::string login_name() {
  const passwd* account = getpwuid(geteuid());
  return account == nullptr ? "" : account->pw_name;
}

std::vector<std::filesystem::path> usual_game_folders() { return {}; }

std::FILE* create_file(const std::string& path) { return std::fopen(path.c_str(), "wb"); }

std::error_code replace_file(const std::string& from, const std::string& to) {
  std::error_code error;
  std::filesystem::rename(from, to, error);
  return error;
}

bool is_device(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_other(path, ignored);
}

std::string file_identity(const std::string& path) {
  struct stat file{};
  stat(path.c_str(), &file);
  return std::to_string(file.st_dev) + ' ' + std::to_string(file.st_ino);
}

bool may_write(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

bool can_be_locked(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return true;
  struct flock lock{};
  lock.l_type = F_RDLCK;
  lock.l_len = 1;
  const bool has_locks = fcntl(file, F_SETLK, &lock) == 0 || errno == EAGAIN || errno == EACCES;
  close(file);
  return has_locks;
}

}  // namespace acreplay::inline platform
