#pragma once

// The files that the page's Export gives, made by the same writers as the command line's. The
// browser saves them, so the studio itself writes nothing.

#include <anima/core/result.hpp>

#include <memory>
#include <string>

#include "asset/load/loader.hpp"

namespace anima::studio {

struct PictureOrder {
  /// An extension that `anima render` knows, or `.sheet.png` or `.sheet.json`.
  std::string format;
  /// The file's name without that.
  std::string stem;
  /// Empty for the rest pose.
  std::string clip;
  /// Of a PNG.
  double time = 0;
  int size = 256;
  double fps = 30;
  bool reduced = false;
};

[[nodiscard]] Result<std::string> picture_file(
    const std::shared_ptr<const detail::FigureDef>& figure, const PictureOrder& order);

/// The whole library as a pack, or with `array` as a C header that has an array of that name.
[[nodiscard]] Result<std::string> pack_file(const detail::Loaded& loaded, const std::string& array);

}  // namespace anima::studio
