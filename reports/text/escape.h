// Somebody's text, made safe for each kind of output. Each first makes it printable.
#pragma once

#include <string>
#include <string_view>

namespace acreplay::inline text {

// For an XML attribute. In xml_lines(), for an element's content, line ends stay.
std::string xml_text(std::string_view text);
std::string xml_lines(std::string_view text);

// For running Markdown or a table's cell: no markup, link, mention or HTML comes of it.
std::string markdown_text(std::string_view text);
// A fenced block that nothing in `text` can close.
std::string markdown_block(std::string_view text, std::string_view language = "text");

}  // namespace acreplay::inline text
