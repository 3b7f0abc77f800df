#include "asset/diagnostics/foreign_file.hpp"

#include <array>
#include <utility>

#include "core/text.hpp"

namespace anima::detail {
namespace {

constexpr std::string_view only_toml = "assets are TOML files and packs";

constexpr std::array<std::pair<std::string_view, ForeignFile>, 7> signatures{{
    {"\211ANIMA", {"a pack", "give it a name that ends in .anima"}},
    {"\211PNG", {"a PNG picture", only_toml}},
    {"\xff\xd8\xff", {"a JPEG picture", only_toml}},
    {"PK\3\4", {"a zip archive", only_toml}},
    {"\x1f\x8b", {"a gzip archive", only_toml}},
    {"%PDF-", {"a PDF document", only_toml}},
    {"/* An Anima pack", {"a pack as a C array", "write a .anima file to load it here"}},
}};

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// These formats start with letters, as a TOML key may, but have a zero byte in their header.
std::optional<ForeignFile> identify_binary(std::string_view head) {
  if (head.find('\0') == std::string_view::npos) return std::nullopt;
  if (head.starts_with("GIF8")) return ForeignFile{"a GIF picture", only_toml};
  if (head.starts_with("RIFF") && has(head, "WEBP"))
    return ForeignFile{"a WebP picture", only_toml};
  if (head.starts_with("RIFF") && has(head, "WAVE")) return ForeignFile{"a WAV sound", only_toml};
  return std::nullopt;
}

}  // namespace

std::optional<ForeignFile> identify_foreign(std::string_view text) {
  for (const auto& [start, file] : signatures) {
    if (text.starts_with(start)) return file;
  }
  if (const auto binary = identify_binary(front(text, 64))) return binary;
  text = trim(text);
  // Three or more are the marker of a merge conflict.
  if (text.starts_with('<') && !text.starts_with("<<<")) {
    const std::string head = to_lower(front(text, 4096));
    if (has(head, "<html") || has(head, "<!doctype html"))
      return ForeignFile{"a web page", only_toml};
    if (!has(head, "<svg")) return ForeignFile{"XML", only_toml};
    return ForeignFile{"an SVG drawing",
                       "`anima import` turns it into TOML, and a figure can name it as its art"};
  }
  if (text.starts_with('{') || (text.starts_with('[') && trim(text.substr(1)).starts_with('{'))) {
    const bool is_lottie = has(text, "\"layers\"") && has(text, "\"fr\"");
    if (is_lottie) return ForeignFile{"a Lottie animation", "`anima import` turns it into TOML"};
    return ForeignFile{"JSON", only_toml};
  }
  return std::nullopt;
}

}  // namespace anima::detail
