#include "check/report.hpp"

#include <charconv>

#include "core/text.hpp"

namespace anima::check {

void Report::add(std::string_view check, detail::Origin where, std::string message,
                 std::string_view waiver) {
  Finding finding{check,
                  detail::diagnose(detail::Severity::error, where.place(), std::move(message))};
  if (waiver.empty()) {
    findings.push_back(std::move(finding));
  } else {
    // As a message, the reason loses whatever could steer a terminal.
    waived.push_back({std::move(finding), detail::diagnose({}, {}, std::string(waiver)).message});
  }
}

void Unfinished::add(std::string_view name, detail::Origin origin, std::string_view waiver) {
  if (!waiver.empty() || count_++ > 0) return;
  first_name_ = name;
  first_origin_ = origin;
}

void Unfinished::tell(Report& report) const {
  if (count_ == 0) return;
  const std::string others = count_ > 1 ? " and " + std::to_string(count_ - 1) + " more" : "";
  report.warnings.push_back(
      {check_, detail::diagnose(detail::Severity::warning, first_origin_["name"].place(),
                                "this check reached its limit of work, so it covers only part of " +
                                    detail::in_quotes(first_name_) + others)});
}

std::string fixed(double value, int digits) {
  std::array<char, 400> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value,
                                     std::chars_format::fixed, digits)
                           .ptr};
}

std::string percent(double share) { return fixed(share * 100, 1) + "%"; }

}  // namespace anima::check
