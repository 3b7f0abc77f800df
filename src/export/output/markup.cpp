#include "export/output/markup.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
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
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
  text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
  return size > 0 ? static_cast<char32_t>(code) : replacement;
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
