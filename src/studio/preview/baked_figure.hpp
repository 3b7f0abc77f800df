#pragma once

// Turns one loaded definition into a `Figure` that the gallery and the studio can pose and sound.

#include <anima/library/library.hpp>

#include <memory>
#include <string>
#include <vector>

#include "figure/model/figure_def.hpp"
#include "studio/preview/json.hpp"

namespace anima::studio {

/// The figure is baked alone, so its cost does not grow with its library.
class BakedFigure {
 public:
  explicit BakedFigure(const std::shared_ptr<const detail::FigureDef>& definition);

  [[nodiscard]] Figure figure() const { return library_.figures().front(); }

  /// What the catalogue says of it, except where its data is.
  [[nodiscard]] Json entry() const;

  /// Its voice at its own pitch; nothing if it has none.
  [[nodiscard]] std::vector<float> samples() const;
  [[nodiscard]] std::string wav() const;

 private:
  Library library_;
};

}  // namespace anima::studio
