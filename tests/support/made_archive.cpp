#include "tests/support/made_archive.h"

#include <archive.h>
#include <archive_entry.h>

#include "decoders/platform/c_library.h"

namespace acreplay::test {
namespace {

// Frees `out`.
std::string written_by(archive* out, const Members& members) {
  std::string bytes;
  with_utf8_locale([&] {
    archive_write_set_bytes_in_last_block(out, 1);
    const auto on_write = [](archive*, void* text, const void* data, std::size_t size) {
      static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
      return static_cast<la_ssize_t>(size);
    };
    archive_write_open(out, &bytes, nullptr, on_write, nullptr);
    for (const auto& [name, data] : members) {
      archive_entry* entry = archive_entry_new();
      archive_entry_set_pathname(entry, name.c_str());
      archive_entry_set_filetype(entry, AE_IFREG);
      archive_entry_set_size(entry, std::ssize(data));
      archive_write_header(out, entry);
      archive_write_data(out, data.data(), data.size());
      archive_entry_free(entry);
    }
    archive_write_free(out);
  });
  return bytes;
}

}  // namespace

std::string packed(const std::string& format, const Members& members, const char* password) {
  archive* out = archive_write_new();
  with_utf8_locale([&] { archive_write_set_format_by_name(out, format.c_str()); });
  if (password != nullptr) {
    archive_write_set_options(out, "zip:encryption=zipcrypt");
    archive_write_set_passphrase(out, password);
  }
  return written_by(out, members);
}

std::string compressed(const std::string& filter, const std::string& bytes) {
  archive* out = archive_write_new();
  archive_write_set_format_raw(out);
  archive_write_add_filter_by_name(out, filter.c_str());
  return written_by(out, {{"data", bytes}});
}

}  // namespace acreplay::test
