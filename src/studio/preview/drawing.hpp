#pragma once

// A figure as the pages get it: each outline, fill and stroke once, then for each clip every
// property of every item, frame by frame, as the exports' sampler found it. web/page/data.js has
// the fields.

#include <anima/core/result.hpp>

#include <map>
#include <memory>
#include <string>
#include <utility>

#include "export/sampling/scene.hpp"
#include "export/tracks/item_sample.hpp"
#include "studio/preview/json.hpp"

namespace anima::studio {

/// No take is sampled more coarsely.
inline constexpr double least_fps = 30;

/// `#rrggbb`, or `#rrggbbaa` unless it is opaque.
[[nodiscard]] std::string css_color(Color color);

class Drawing {
 public:
  explicit Drawing(Figure figure) : figure_(figure) {}

  /// Samples a clip, or with none the rest pose, at `fps` or as near as its size allows.
  /// Every point of every outline is within 0.002 of where the engine puts it.
  [[nodiscard]] Result<Json> take(Clip clip, bool reduced, double fps);
  [[nodiscard]] Result<Json> take(const exports::Scene& scene, double fps);

  /// `takes`, with the outlines, fills and strokes of every take made so far.
  [[nodiscard]] Json with(Json takes) const;

 private:
  /// A list that holds no value twice.
  struct Distinct {
    /// Where `value` is, once it has been added if need be.
    std::size_t number(Json value);

    Json values = Json::array();
    std::map<std::string, std::size_t> numbers;
    std::size_t bytes = 0;
  };

  struct Written {
    std::shared_ptr<const exports::Contours> outline;
    std::size_t number = 0;
  };

  class TakeWriter;

  /// Where it is in `outlines_`, once it has been added if need be.
  std::size_t outline_number(const std::shared_ptr<const exports::Contours>& outline);

  Figure figure_;
  Distinct outlines_;
  /// The latest with each number of points and radius.
  std::map<std::pair<std::size_t, float>, Written> written_outlines_;
  Distinct fills_;
  Distinct strokes_;
  std::size_t series_bytes_ = 0;
};

}  // namespace anima::studio
