#include "reports/page/page.h"

#include "decoders/io/hash.h"
#include "decoders/io/text.h"
#include "reports/page/page.h"

namespace acreplay::page {
namespace {

constexpr std::string_view kPageTemplate =
#include "page.html.embedded"
    ;
constexpr std::string_view kPageStyle =
#include "page.css.embedded"
    ;
constexpr std::string_view kPageScript =
#include "detail.js.embedded"
#include "page.js.embedded"
    ;

// With no '<' in it, nothing in the data can end its element or open a comment.
std::string without_angle_brackets(std::string_view json) {
  std::string safe;
  safe.reserve(json.size());
  for (const char c : json) {
    if (c == '<') {
      safe += "\\u003c";
    } else {
      safe += c;
    }
  }
  return safe;
}

}  // namespace

std::string html_page(const store::Store& store, const PageOptions& options) {
  const std::string data = without_angle_brackets(page_data(store, options));
  // The data cannot hold its own hash, so only our script can run.
  const std::string nonce = hash_of(data);
  const std::map<std::string_view, std::string_view> fillings{
      {"STYLE", kPageStyle}, {"SCRIPT", kPageScript}, {"DATA", data}, {"NONCE", nonce}};
  std::string page;
  bool is_name = false;
  for (const std::string_view part : split(kPageTemplate, '@')) {
    page += is_name ? fillings.at(part) : part;
    is_name = !is_name;
  }
  return page;
}

}  // namespace acreplay::page
