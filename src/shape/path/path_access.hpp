#pragma once

// The engine's own way into a `Path`, and the ways to walk one.

#include <anima/shape/path.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "shape/cubic.hpp"

namespace anima::detail {

struct PathAccess {
  static PathData data(const Path& path) { return path.data(); }

  /// A path that points at the caller's arrays, which must outlive it. A copy of it has its own.
  static Path borrow(const PathData& data) {
    Path path;
    path.borrowed_ = data;
    return path;
  }

  /// Gives a path its own copy of the arrays, in the memory that it has.
  static void assign(Path& path, const PathData& data);
  /// The points of a path that has its own.
  static std::span<Vec2> edit(Path& path) { return path.points_; }
};

/// Whether arrays from a file make a path: the ends rise to the last point, and each contour has
/// whole curves.
[[nodiscard]] bool is_well_formed(const PathData& data);

/// For one contour's points. `cubic_of` gives its curves, of which there are `size() / 3`.
[[nodiscard]] constexpr bool is_closed(std::span<const Vec2> contour) {
  return contour.size() % 3 == 0;
}

/// Adds SVG path data to a path. After an error the path has all that came before it.
[[nodiscard]] Result<void> read_path_data(std::string_view data, Path& path);

/// `Path::parse`, with the `view` that `make_path` takes.
[[nodiscard]] Result<Path> parse_path(std::string_view data,
                                      const std::optional<std::array<float, 4>>& view);

}  // namespace anima::detail
