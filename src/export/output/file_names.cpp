#include "export/output/file_names.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <set>
#include <vector>

#include "core/text.hpp"
#include "export/output/markup.hpp"

namespace anima::exports {

std::string file_name(std::string_view name) {
  // Two of these and an extension fit the 255 bytes that file systems allow.
  constexpr std::size_t longest = 112;
  constexpr std::u32string_view refused = U"/\\:*?\"'<>|\x7f\ufffd";
  std::string safe;
  while (!name.empty() && safe.size() < longest) {
    const std::string_view before = name;
    const char32_t code = take_character(name);
    const bool at_end = safe.empty() || name.empty();
    const bool stray_dot = code == '.' && (at_end || name.front() == '.');
    if (code < 0x20 || stray_dot || (code == ' ' && at_end) ||
        refused.find(code) != std::u32string_view::npos) {
      safe += '_';
    } else {
      safe += before.substr(0, before.size() - name.size());
    }
  }
  return safe.empty() ? "_" : safe;
}

std::string name_on_disk(std::string_view name) {
  utf8proc_uint8_t* folded = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()),
                   static_cast<utf8proc_ssize_t>(name.size()), &folded,
                   static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD));
  const std::unique_ptr<void, void (*)(void*)> owner{folded, std::free};
  if (size < 0) return std::string(name);
  return {reinterpret_cast<const char*>(folded), static_cast<std::size_t>(size)};
}

std::map<std::string_view, std::string> distinct_file_names(
    std::span<const std::string_view> names) {
  std::map<std::string_view, std::string> given;
  std::set<std::string> taken;
  const auto take = [&](const std::string& name) {
    return taken.insert(name_on_disk(name)).second;
  };
  // Every name that needs no number is taken first, so "a-2" stays with a figure of that name.
  std::vector<std::string*> clashing;
  for (const std::string_view name : names) {
    const auto [entry, is_new] = given.try_emplace(name, file_name(name));
    if (is_new && !take(entry->second)) clashing.push_back(&entry->second);
  }
  std::map<std::string, int> last_numbers;
  for (std::string* name : clashing) {
    const std::string stem = *name + '-';
    int& number = last_numbers.try_emplace(name_on_disk(stem), 1).first->second;
    do {
      *name = stem + std::to_string(++number);
    } while (!take(*name));
  }
  return given;
}

std::string avoid_device(std::string name) {
  constexpr std::array<std::string_view, 6> devices{"con", "prn",    "aux",
                                                    "nul", "conin$", "conout$"};
  constexpr std::array<std::string_view, 13> ports{"0", "1", "2", "3", "4", "5", "6",
                                                   "7", "8", "9", "¹", "²", "³"};
  std::string stem = detail::to_lower(name.substr(0, name.find('.')));
  stem.erase(stem.find_last_not_of(' ') + 1);
  const bool is_port = (stem.starts_with("com") || stem.starts_with("lpt")) &&
                       std::ranges::count(ports, stem.substr(3)) > 0;
  if (is_port || std::ranges::count(devices, stem) > 0) name.insert(stem.size(), "_");
  return name;
}

}  // namespace anima::exports
