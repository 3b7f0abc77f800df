#include "render/raster/passes.hpp"

#include <algorithm>
#include <cstddef>

#include "core/prefetch.hpp"
#include "core/tuning.hpp"
#include "render/list/traversal.hpp"
#include "shape/outline_access.hpp"

namespace anima::detail {
namespace {

/// 2.2 MB. Measured on Zen 3: two thirds as many are 3 to 8% slower, and a third more are no
/// faster.
constexpr int pass_pixels = 540'000;
/// In thinner passes, too many items would be worked on twice.
constexpr int min_pass_rows = 128;
/// Fewer items seldom come back to the same pixels, which is all that passes save.
constexpr std::size_t min_items = 200;
/// An outline with more points takes too long to place once for each pass.
constexpr std::size_t max_points = 512;

/// What a cache line of 64 bytes holds.
constexpr int line_pixels = 16;
constexpr std::size_t line_points = 8;
/// How many items ahead the cache is filled.
constexpr std::size_t lookahead = 3;

}  // namespace

void Passes::draw(std::span<const DrawItem> items, const Canvas& canvas, ItemPainter& painter) {
  const Bounds wanted = canvas.band.bounds();
  const int pass_rows = std::max(pass_pixels / canvas.band.right, min_pass_rows);
  const int pass_count = (canvas.band.bottom - canvas.band.top - 1) / pass_rows + 1;
  if (!tuned_for_crowds || pass_count == 1 || items.size() < min_items) {
    for (const DrawItem& item : items) {
      if (may_touch(item, wanted)) painter.paint(item, canvas);
    }
    return;
  }

  if (chosen_.size() < items.size() + lookahead) chosen_.resize(2 * items.size());
  extents_.reserve(chosen_.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    const DrawItem& item = items[i];
    if (const Outline* coming = items[std::min(i + 16, items.size() - 1)].outline) {
      prefetch(coming);
      prefetch(&OutlineAccess::data(*coming).radius);
    }
    if (!is_painted(item)) continue;
    const Bounds box = box_under(item.outline->bounds(), item.matrix);
    if (lie_apart(box, wanted)) continue;
    if (item.outline->points().size() > max_points) {
      draw_extents(canvas, extents_.size() < min_items ? 1 : pass_count, painter);
      painter.paint(item, canvas);
    } else {
      extents_.push_back({&item, static_cast<int>(confine(box.min.y, 0, far_edge)),
                          static_cast<int>(-confine(-box.max.y, -far_edge, 0))});
    }
  }
  draw_extents(canvas, extents_.size() < min_items ? 1 : pass_count, painter);
}

void Passes::draw_extents(const Canvas& canvas, int pass_count, ItemPainter& painter) {
  const auto edge = [&](int pass) {
    const int rows = canvas.band.bottom - canvas.band.top;
    const int row = pass < pass_count ? rows * pass / pass_count / tile_rows * tile_rows : rows;
    return canvas.band.top + row;
  };
  Canvas part = canvas;
  for (int pass = 0; pass < pass_count; ++pass) {
    part.band.top = edge(pass);
    part.band.bottom = edge(pass + 1);
    draw_pass(part, edge(pass + 2), painter);
  }
  extents_.clear();
}

void Passes::draw_pass(const Canvas& pass, int next_bottom, ItemPainter& painter) {
  std::size_t count = 0;
  for (const Extent& extent : extents_) {
    chosen_[count] = extent.item;
    count += static_cast<std::size_t>(extent.bottom >= pass.band.top) &
             static_cast<std::size_t>(extent.top < pass.band.bottom);
  }
  if (count == 0) return;
  std::fill_n(chosen_.begin() + static_cast<std::ptrdiff_t>(count), lookahead, chosen_[0]);

  // Each item fetches a share of the next pass's pixels, and what the next few items will read.
  const int width = pass.band.right;
  const auto next_pixels = static_cast<std::size_t>(next_bottom - pass.band.bottom) * width;
  const int share = std::min(static_cast<int>(next_pixels / count) + line_pixels, 32 * line_pixels);
  int x = 0;
  int y = pass.band.bottom;
  for (std::size_t i = 0; i < count; ++i) {
    if (y < next_bottom) {
      for (const int end = std::min(x + share, width); x < end; x += line_pixels) {
        prefetch(pass.row<Rgba>(y) + x);
      }
      if (x >= width) {
        x = 0;
        ++y;
      }
    }
    prefetch(chosen_[i + 3]);
    prefetch(&chosen_[i + 3]->fill.colors[2]);
    prefetch(&chosen_[i + 3]->opacity);
    prefetch(chosen_[i + 2]->outline);
    prefetch(&OutlineAccess::data(*chosen_[i + 2]->outline).simple);
    const Outline& next = *chosen_[i + 1]->outline;
    prefetch(next.contour_ends().data());
    for (std::size_t point = 0; point < next.points().size(); point += line_points) {
      prefetch(&next.points()[point]);
    }
    prefetch(&next.points().back());
    painter.paint(*chosen_[i], pass);
  }
}

}  // namespace anima::detail
