#pragma once

// Takes the text out of a .svgz or a .tgs, which are gzip, and out of a .lottie, which is a zip
// archive. Both throw a `Refusal` for a damaged file, and past `max_import_bytes`.

#include <string>
#include <string_view>
#include <vector>

namespace anima::detail::art {

[[nodiscard]] constexpr bool is_gzip(std::string_view bytes) {
  return bytes.starts_with("\x1f\x8b");
}
[[nodiscard]] constexpr bool is_zip(std::string_view bytes) { return bytes.starts_with("PK"); }

[[nodiscard]] std::string gunzip(std::string_view bytes);

struct ArchivedAnimation {
  std::string json;
  /// The names of the archive's other animations.
  std::vector<std::string> others;
};

/// The animation that the manifest of a .lottie lists first.
[[nodiscard]] ArchivedAnimation animation_in_zip(std::string_view bytes);

}  // namespace anima::detail::art
