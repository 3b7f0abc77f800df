#include "asset/import/tree/names.hpp"

#include <algorithm>
#include <tuple>

#include "asset/io/source_file.hpp"
#include "asset/io/unicode.hpp"
#include "core/text.hpp"

namespace anima::detail::art {
namespace {

constexpr std::size_t longest_name = 120;

}  // namespace

std::string printable(std::string_view text) {
  std::u32string characters = utf32_of(text);
  std::ranges::replace_if(
      characters, [](char32_t c) { return c < 0x20 || (c >= 0x7f && c < 0xa0); }, U'_');
  return utf8_of(characters);
}

std::string clean_name(std::string_view name) {
  std::string clean = printable(front(name, 2 * longest_name));
  std::ranges::replace(clean, '*', '_');
  std::size_t size = std::min(clean.size(), longest_name);
  while (continues_character(clean[size])) --size;
  return std::string(trim(front(clean, size)));
}

std::string NamePool::take(const std::string& name) {
  if (reserve(name)) return name;
  for (std::size_t& next = next_[name];;) {
    std::string numbered = name + '_' + std::to_string(next++);
    if (reserve(numbered)) return numbered;
  }
}

void name_parts(Drawing& drawing) {
  std::vector<Part*> parts;
  for (Part& part : drawing.parts) {
    part.name = clean_name(part.name);
    part.named = part.named && !part.name.empty();
    if (part.name.empty()) part.name = "part";
    parts.push_back(&part);
  }
  std::ranges::sort(parts, {},
                    [](Part* part) { return std::tuple{!part->named, part->order, part}; });
  NamePool pool;
  std::erase_if(parts, [&](const Part* part) { return part->named && pool.reserve(part->name); });
  for (Part* part : parts) part->name = pool.take(part->name);
}

}  // namespace anima::detail::art
