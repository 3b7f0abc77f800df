#pragma once

// Reads the values of a Lottie file. As players do, it takes a value of the wrong type for one that
// is missing, and takes the forms that early exporters wrote.

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "asset/import/lottie/model/animation.hpp"

namespace anima::detail::art::lottie {

using Json = nlohmann::json;

/// Null if it is not there.
[[nodiscard]] const Json& member_of(const Json& object, std::string_view key);
/// Empty unless it is an array.
[[nodiscard]] const Json::array_t& elements_of(const Json& value);
/// Of a list, its first number. True is 1.
[[nodiscard]] double number_of(const Json& value, double fallback = 0);
[[nodiscard]] std::string text_of(const Json& value);

/// What the readers of one file share.
struct FileReading {
  /// The file's table of that name.
  const Json& slots;
  Budget items{max_expanded_items, "layers, items and masks"};
  Budget keyed{max_drawing_vertices, "points and keyed numbers, where every use of a slot counts"};
};

/// Reads the properties of one object, such as a fill.
class Fields {
 public:
  /// What is left out is added to `lost`.
  Fields(const Json& object, FileReading& file, std::vector<std::string_view>& lost)
      : object_(object), file_(file), lost_(lost) {}

  [[nodiscard]] const Json& operator[](std::string_view key) const {
    return member_of(object_, key);
  }
  [[nodiscard]] Fields of(const Json& other) const { return {other, file_, lost_}; }
  [[nodiscard]] bool flag(std::string_view key) const { return number_of((*this)[key]) != 0; }
  void lose(std::string_view what) const { lost_.push_back(what); }
  /// The entries of a list, which count toward the file's limit.
  [[nodiscard]] const Json::array_t& items(std::string_view key) const;

  /// A signal for each of a property's numbers, and at least `least` of them.
  [[nodiscard]] std::vector<Signal> signals(std::string_view key, std::size_t least,
                                            double fallback = 0) const;
  [[nodiscard]] Signal signal(std::string_view key, double fallback = 0) const;
  [[nodiscard]] Signal percent(std::string_view key, double fallback = 100) const;
  /// It may move along a curve, or have its dimensions split.
  [[nodiscard]] Signal2 point(std::string_view key, double fallback = 0) const;
  /// Early files say whether it is closed beside it, under `closed_key`.
  [[nodiscard]] Curve path(std::string_view key, std::string_view closed_key) const;

 private:
  /// The `k` of a property.
  [[nodiscard]] const Json& value(std::string_view key) const;

  const Json& object_;
  FileReading& file_;
  std::vector<std::string_view>& lost_;
};

}  // namespace anima::detail::art::lottie
