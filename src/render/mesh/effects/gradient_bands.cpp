#include "render/mesh/effects/gradient_bands.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/spans.hpp"
#include "render/mesh/tessellator.hpp"

namespace anima::detail {
namespace {

/// Keeps offsets finite, and lies past every stop.
constexpr float far_offset = 1e30F;

}  // namespace

// Colour times alpha is a parabola across a band, and strays from its chord by a quarter of the
// product of their changes.
void GradientBands::choose_stops(const PlacedPaint& paint, bool premultiplied) {
  const std::span<const GradientStop> given(paint.placed_stops.data(), paint.count);
  stops_.assign(1, given.front());
  for (std::size_t i = 1; i < given.size(); ++i) {
    const auto& [from, a] = given[i - 1];
    const auto& [to, b] = given[i];
    const float bow = premultiplied && from < to ? hue_change(a, b) * std::abs(b.a - a.a) / 4 : 0;
    const int parts = 1 + static_cast<int>(std::sqrt(bow * 255 / 2));
    for (int part = 1; part < parts; ++part) {
      const float share = static_cast<float>(part) / static_cast<float>(parts);
      stops_.push_back({from + (to - from) * share, mixed(a, b, share)});
    }
    stops_.push_back(given[i]);
  }
}

void GradientBands::cut(const Tessellation& triangles, const PlacedPaint& paint,
                        bool premultiplied) {
  choose_stops(paint, premultiplied);
  corners_.clear();
  vertices_.clear();
  indices_.clear();
  for (std::size_t i = 0; i < triangles.vertex_count; ++i) {
    const VertexBlock& block = triangles.blocks[i / block_size];
    const std::size_t lane = i % block_size;
    const Vec2 at{block.x[lane], block.y[lane]};
    const float offset = confine(paint.space.offset_at(at), -far_offset, far_offset);
    corners_.push_back({{at, block.coverage[lane], offset}});
  }
  for (std::size_t i = 0; i < triangles.index_count; i += 3) {
    const std::uint32_t* const triangle = triangles.indices + i;
    const auto offset = [&](int k) { return corners_[triangle[k]].corner.offset; };
    const auto [low, high] = std::minmax({offset(0), offset(1), offset(2)});
    auto band = static_cast<std::uint32_t>(
        spans::upper_bound(stops_, low, {}, &GradientStop::offset) - stops_.begin());
    add_piece(triangle, band);
    for (; band < stops_.size() && stops_[band].offset < high; ++band) {
      const bool hard = band + 1 < stops_.size() && stops_[band + 1].offset == stops_[band].offset;
      if (!hard) add_piece(triangle, band + 1);
    }
  }
}

// A side is always cut from its lower end, so both of its triangles get the very same point.
void GradientBands::add_piece(const std::uint32_t* triangle, std::uint32_t band) {
  const float low = band > 0 ? stops_[band - 1].offset : -far_offset;
  const float high = band < stops_.size() ? stops_[band].offset : far_offset;
  std::array<std::uint32_t, 9> piece{};
  std::size_t count = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    Shared& from = corners_[triangle[i]];
    if (from.corner.offset >= low && from.corner.offset <= high) {
      if (std::exchange(from.band, band) != band) from.vertex = add_vertex(from.corner, band);
      piece[count++] = from.vertex;
    }
    Corner a = from.corner;
    Corner b = corners_[triangle[(i + 1) % 3]].corner;
    const bool falls = b.offset < a.offset;
    if (falls) std::swap(a, b);
    for (const float level : {falls ? high : low, falls ? low : high}) {
      if (!(a.offset < level && level < b.offset)) continue;
      const float share = (level - a.offset) / (b.offset - a.offset);
      piece[count++] = add_vertex(
          {a.at + (b.at - a.at) * share, a.coverage + (b.coverage - a.coverage) * share, level},
          band);
    }
  }
  for (std::size_t i = 2; i < count; ++i) {
    indices_.insert(indices_.end(), {piece[0], piece[i - 1], piece[i]});
  }
}

std::uint32_t GradientBands::add_vertex(const Corner& corner, std::uint32_t band) {
  const GradientStop& from = stops_[std::max<std::size_t>(band, 1) - 1];
  const GradientStop& to = stops_[std::min<std::size_t>(band, stops_.size() - 1)];
  const float share = confine((corner.offset - from.offset) / (to.offset - from.offset), 0, 1);
  const Color color = mixed(from.color, to.color, share);
  vertices_.push_back({corner.at,
                       {to_level(color.r), to_level(color.g), to_level(color.b),
                        to_level(color.a * corner.coverage)}});
  return static_cast<std::uint32_t>(vertices_.size() - 1);
}

}  // namespace anima::detail
