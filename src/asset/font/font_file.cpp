#include "asset/font/font_file.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include "asset/io/unicode.hpp"
#include "core/text.hpp"

namespace anima::detail {
namespace {

constexpr std::size_t max_font_bytes = std::size_t{64} << 20U;

}  // namespace

bool names_font_file(std::string_view name) {
  constexpr std::array endings{".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"};
  const std::string lower = to_lower(trim(name));
  return std::ranges::any_of(endings, [&](const char* ending) { return lower.ends_with(ending); });
}

std::shared_ptr<const Face> open_face(const Field& field, std::string_view path) {
  const Origin origin = field.origin();
  const Result<SideFile> file = origin.file->side_files().open(trim(path), max_font_bytes);
  if (!file) {
    field.report().error(origin.place(), "in " + field.subject() + ": " + file.error().message(),
                         "a font's path starts from the folder of the file that names it");
    return nullptr;
  }
  const Result<std::shared_ptr<const Face>> face = Face::open(*file);
  if (face) return *face;
  field.report().error(origin.place(), "in " + field.subject() + ": " + in_quotes(trim(path)) +
                                           ' ' + face.error().message());
  return nullptr;
}

std::string spell_character(char32_t character) {
  std::array<char, 16> code{};
  std::snprintf(code.data(), code.size(), "U+%04X", static_cast<unsigned>(character));
  if (character < 0x20 || (character >= 0x7f && character < 0xa0)) return code.data();
  return in_quotes(utf8_of(std::u32string_view{&character, 1})) + " (" + code.data() + ')';
}

}  // namespace anima::detail
