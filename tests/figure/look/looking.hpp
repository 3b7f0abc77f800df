#pragma once

// What the tests of looks share.

#include <gmock/gmock.h>

#include "figure/rig.hpp"
#include "support/files.hpp"

namespace anima::testing {

/// A figure "f" of those parts, which lists no clips, and whatever else `more` says.
inline Library figure_of(const std::string& parts, const std::string& more = "") {
  return library_of("[[figure]]\nname = 'f'\nclips = []\npart = [" + parts + "]\n" + more);
}

/// A clip of one second.
inline std::string clip_of(const std::string& name, const std::string& tracks,
                           const std::string& more = "") {
  return "\n[[clip]]\nname = '" + name + "'\nduration = 1\ntrack = [" + tracks + "]\n" + more;
}

template <class Playing>
DrawList list_of(const Playing& playing, const Placement& placement = {}) {
  DrawList list;
  list.add(playing, placement);
  return list;
}

/// An item's step, or a plain one.
inline DrawStep step_of(const DrawList& list, std::size_t item) {
  for (const DrawStep& step : list.steps()) {
    if (step.kind == DrawStep::Kind::item && step.item == item) return step;
  }
  return {};
}

inline Color color_of(const DrawList& list, std::size_t item, std::size_t stop = 0) {
  return std::vector(list.items().begin(), list.items().end()).at(item).fill.colors.at(stop);
}

inline auto is_color(float r, float g, float b, float a = 1) {
  const auto about = [](float value) { return ::testing::FloatNear(value, 1e-4f); };
  return ::testing::FieldsAre(about(r), about(g), about(b), about(a));
}

inline auto is_point(float x, float y, float slack = 1e-3f) {
  return ::testing::FieldsAre(::testing::FloatNear(x, slack), ::testing::FloatNear(y, slack));
}

inline auto is_box(float left, float top, float right, float bottom, float slack = 0.01f) {
  return ::testing::FieldsAre(is_point(left, top, slack), is_point(right, bottom, slack));
}

inline Library sampler_source() {
  return must_load(load_library(source_path("tests/data/format2/sampler.toml")));
}

inline constexpr int picture_side = 96;

/// Twelve units across, about the origin.
template <class Playing>
std::vector<std::uint32_t> picture_of(const Playing& playing) {
  std::vector<std::uint32_t> pixels(std::size_t{picture_side} * picture_side);
  Rasterizer{}.draw(list_of(playing, {.at = {48, 48}, .scale = 8}),
                    Surface{pixels.data(), picture_side, picture_side});
  return pixels;
}

}  // namespace anima::testing
