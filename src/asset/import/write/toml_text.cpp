#include "asset/import/write/toml_text.hpp"

#include <cmath>

namespace anima::detail::art {

std::string toml_string(Color color) {
  std::string hex(1, '#');
  for (const float channel : {color.r, color.g, color.b, color.a}) {
    const long byte = channel > 0 ? std::lround(std::fmin(channel, 1.f) * 255) : 0;
    hex += "0123456789abcdef"[byte / 16];
    hex += "0123456789abcdef"[byte % 16];
  }
  if (hex.ends_with("ff")) hex.resize(7);
  return toml_string(hex);
}

std::string toml_array(std::span<const std::string> items) {
  constexpr std::size_t longest_line = 88;
  std::size_t width = 0;
  for (const std::string& item : items) width += item.size() + 2;
  const bool tall = width > longest_line;
  std::string array(1, '[');
  for (const std::string& item : items) {
    array += tall ? "\n  " : array.size() > 1 ? ", " : "";
    array += item;
    if (tall) array += ',';
  }
  return array + (tall ? "\n]" : "]");
}

}  // namespace anima::detail::art
