#pragma once

// A figure as the pages get it: each outline and fill once, then for each take a matrix and an
// opacity for every item and frame. web/page/data.js describes the fields.

#include <anima/core/result.hpp>

#include <map>
#include <string>

#include "export/sampling/scene.hpp"
#include "studio/preview/json.hpp"

namespace anima::studio {

/// No take is sampled more coarsely.
inline constexpr double least_fps = 30;

/// `#rrggbb`, or `#rrggbbaa` unless it is opaque.
[[nodiscard]] std::string css_color(Color color);

class Drawing {
 public:
  explicit Drawing(Figure figure) : figure_(figure) {}

  /// Samples a clip, or with none the rest pose, at `fps` or as near as the limit on frames allows.
  /// Every point of every outline is within 0.002 of where the engine puts it.
  [[nodiscard]] Result<Json> take(Clip clip, bool reduced, double fps);

  /// `takes`, with the outlines and fills of every take made so far.
  [[nodiscard]] Json with(Json takes) const;

 private:
  std::size_t outline_number(const Outline& outline);

  Figure figure_;
  std::map<const Outline*, std::size_t> outline_numbers_;
  Json outlines_ = Json::array();
  Json fills_ = Json::array();
};

}  // namespace anima::studio
