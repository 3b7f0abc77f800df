#include "asset/diagnostics/report.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <tuple>
#include <utility>

#include "asset/diagnostics/equivalents.hpp"
#include "core/text.hpp"
#include "figure/model/sorted_indices.hpp"

namespace anima::detail {
namespace {

/// Of each severity.
constexpr std::size_t most_kept = 100;
constexpr std::size_t most_named = 4;

}  // namespace

void Report::error(Place place, std::string message, std::string hint) {
  if (errors_++ >= most_kept) return;
  kept_.push_back(diagnose(Severity::error, place, std::move(message), std::move(hint)));
}

void Report::warning(Place place, std::string message, std::string hint) {
  if (warnings_++ >= most_kept) return;
  kept_.push_back(diagnose(Severity::warning, place, std::move(message), std::move(hint)));
}

void Report::file_error(const std::string& file, std::string message, std::string hint) {
  error({}, std::move(message), std::move(hint));
  if (errors_ <= most_kept) kept_.back().file = file;
}

void Report::file_warning(const std::string& file, std::string message) {
  warning({}, std::move(message));
  if (warnings_ <= most_kept) kept_.back().file = file;
}

void Report::add(const Report& other) {
  std::size_t errors = errors_;
  std::size_t warnings = warnings_;
  for (Diagnostic& diagnostic : other.with_repeats()) {
    std::size_t& count = diagnostic.severity == Severity::error ? errors : warnings;
    if (count++ < most_kept) kept_.push_back(std::move(diagnostic));
  }
  errors_ += other.errors_;
  warnings_ += other.warnings_;
}

bool Report::is_new(const void* cause, std::string_view figure) {
  const auto known = causes_.find(cause);
  if (known == causes_.end()) {
    if (!full()) causes_.emplace(cause, Repeats{kept_.size(), 0, std::string(figure), {}});
    return true;
  }
  Repeats& repeats = known->second;
  if (repeats.latest == figure) return false;
  repeats.latest = figure;
  if (++repeats.count > most_named) return false;
  repeats.names += (repeats.count > 1 ? ", " : "") + in_quotes(figure);
  return false;
}

bool Report::full() const { return errors_ >= most_kept; }

bool Report::flooded() const { return errors_ >= 100 * most_kept; }

std::vector<Diagnostic> Report::with_repeats() const {
  std::vector<Diagnostic> all = kept_;
  for (const auto& [cause, repeats] : causes_) {
    if (repeats.count == 0 || repeats.index >= all.size()) continue;
    const std::size_t unnamed = repeats.count - std::min(repeats.count, most_named);
    all[repeats.index].message += " (also for " + repeats.names +
                                  (unnamed > 0 ? " and " + spell_count(unnamed) + " more)" : ")");
  }
  return all;
}

std::vector<Diagnostic> Report::diagnostics() const {
  std::vector<Diagnostic> all = with_repeats();
  sort_stably(all, [](const Diagnostic& a, const Diagnostic& b) {
    return std::tie(a.file, a.line, a.column) < std::tie(b.file, b.line, b.column);
  });
  if (errors_ > most_kept) {
    all.push_back({.message = "further errors are not shown: " + spell_count(errors_ - most_kept)});
  }
  if (warnings_ > most_kept) {
    all.push_back(
        {.severity = Severity::warning,
         .message = "further warnings are not shown: " + spell_count(warnings_ - most_kept)});
  }
  return all;
}

std::string spell_count(std::size_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string spell_number(double value) {
  if (value >= 1000 && value < 1e15 && value == std::floor(value)) {
    return spell_count(static_cast<std::size_t>(value));
  }
  if (value <= -1000) return '-' + spell_number(-value);
  std::array<char, 32> digits{};
  const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), value + 0.0,
                                     std::chars_format::general, 7);
  return {digits.data(), written.ptr};
}

std::string spell_choices(std::span<const std::string_view> words) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 == words.size() ? " or " : ", ";
    text += words[i];
  }
  return text;
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates) {
  // A hundred misses in the largest library must not take a hundred searches of it.
  constexpr std::size_t most_searched = 5'000;
  const std::string_view near =
      nearest(word, candidates.first(std::min(candidates.size(), most_searched)));
  return near.empty() ? "" : "did you mean " + in_quotes(near) + "?";
}

std::string_view likely_meant(std::string_view word, std::span<const std::string_view> choices) {
  const std::string_view equivalent = equivalent_of(word, choices);
  return equivalent.empty() ? nearest(word, choices) : equivalent;
}

std::string suggest_one_of(std::string_view word, std::span<const std::string_view> choices) {
  const std::string_view meant = likely_meant(word, choices);
  return meant.empty() ? "use " + spell_choices(choices) : "did you mean " + in_quotes(meant) + '?';
}

std::string spell_place(Place place) {
  return place.file == nullptr ? "" : place.file->name() + ':' + std::to_string(place.line());
}

}  // namespace anima::detail
