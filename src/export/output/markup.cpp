#include "export/output/markup.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

namespace anima::exports {
namespace {

constexpr char32_t replacement = 0xfffd;

}  // namespace

std::string decimal(double value, int places) {
  std::array<char, 400> digits{};
  const auto written =
      std::to_chars(digits.data(), digits.data() + digits.size(), std::isfinite(value) ? value : 0,
                    std::chars_format::fixed, places);
  std::string text(digits.data(), written.ptr);
  if (places > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text == "-0" ? "0" : text;
}

std::string grouped(std::int64_t count) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string hex_color(Color color) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text = "#";
  for (const float channel : {color.r, color.g, color.b}) {
    const auto level = static_cast<std::size_t>(std::lround(std::clamp(channel, 0.f, 1.f) * 255));
    text += {digits[level / 16], digits[level % 16]};
  }
  return text;
}

char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  const auto more = static_cast<std::size_t>(std::countl_one(lead) - 1);
  if (more < 1 || more > 3 || more > text.size()) return replacement;
  char32_t code = lead & (0x3fU >> more);
  for (const char next : text.substr(0, more)) {
    const auto byte = static_cast<unsigned char>(next);
    if ((byte & 0xc0U) != 0x80) return replacement;
    code = code << 6U | (byte & 0x3fU);
  }
  text.remove_prefix(more);
  constexpr std::array<char32_t, 4> least{0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return code < least[more] || code > 0x10ffff || surrogate ? replacement : code;
}

std::string xml_text(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::string_view before = text;
    const char32_t code = take_character(text);
    const bool control = code < 0x20 && code != '\t' && code != '\n' && code != '\r';
    if (control || (code >= replacement && code <= 0xffff)) {
      safe += "&#xfffd;";
    } else if (std::u32string_view(U"<>&\"'").find(code) != std::u32string_view::npos) {
      safe += "&#" + std::to_string(code) + ";";
    } else {
      safe += before.substr(0, before.size() - text.size());
    }
  }
  return safe;
}

}  // namespace anima::exports
