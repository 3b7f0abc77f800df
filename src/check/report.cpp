#include "check/report.hpp"

#include <charconv>

namespace anima::check {

void Report::add(std::string_view check, detail::Origin where, std::string message) {
  findings.push_back(
      {check, detail::diagnose(detail::Severity::error, where.place(), std::move(message))});
}

std::string fixed(double value, int digits) {
  std::array<char, 400> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value,
                                     std::chars_format::fixed, digits)
                           .ptr};
}

std::string percent(double share) { return fixed(share * 100, 1) + "%"; }

}  // namespace anima::check
