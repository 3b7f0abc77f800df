#pragma once

// Where every stage of a load puts its errors and warnings, and the wording that they share.

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "asset/diagnostics/diagnostic.hpp"

namespace anima::detail {

/// Gathers a load's errors and warnings, and keeps their number within what a person will read.
class Report {
 public:
  void error(Place place, std::string message, std::string hint = {});
  void warning(Place place, std::string message, std::string hint = {});
  /// About a whole file, or with no name about none.
  void file_error(const std::string& file, std::string message, std::string hint = {});
  void file_warning(const std::string& file, std::string message);
  void add(const Report& other);

  /// One value may be at fault in many figures. True the first time that `cause` comes up, and the
  /// caller then reports it; the figures of later times are named at the end of that message.
  [[nodiscard]] bool is_new(const void* cause, std::string_view figure);

  [[nodiscard]] std::size_t errors() const { return errors_; }
  /// Further errors are only counted, so no work need go into their hints.
  [[nodiscard]] bool full() const;
  /// There are so many that reading on is a waste.
  [[nodiscard]] bool flooded() const;

  /// By file and line.
  [[nodiscard]] std::vector<Diagnostic> diagnostics() const;

 private:
  struct Repeats {
    std::size_t index = 0;
    std::size_t count = 0;
    std::string latest;
    std::string names;
  };

  [[nodiscard]] std::vector<Diagnostic> with_repeats() const;

  std::vector<Diagnostic> kept_;
  std::map<const void*, Repeats> causes_;
  std::size_t errors_ = 0;
  std::size_t warnings_ = 0;
};

// Wording.

/// With commas between the thousands.
[[nodiscard]] std::string spell_count(std::size_t count);
[[nodiscard]] std::string spell_number(double value);
/// "a, b or c".
[[nodiscard]] std::string spell_choices(std::span<const std::string_view> words);
/// `did you mean "NAME"?`, or nothing when no candidate is close.
[[nodiscard]] std::string did_you_mean(std::string_view word,
                                       std::span<const std::string_view> candidates);
/// The equivalent of `word` among `choices`, or else what it is a slip for, or nothing.
[[nodiscard]] std::string_view likely_meant(std::string_view word,
                                            std::span<const std::string_view> choices);
/// Suggests that, or else "use a, b or c".
[[nodiscard]] std::string suggest_one_of(std::string_view word,
                                         std::span<const std::string_view> choices);
/// "FILE:LINE".
[[nodiscard]] std::string spell_place(Place place);

}  // namespace anima::detail
