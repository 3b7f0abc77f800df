#include "render/mesh/outline_identity.hpp"

#include <algorithm>
#include <bit>

#include "core/spans.hpp"
#include "render/raster/glow.hpp"
#include "shape/outline_access.hpp"

namespace anima::detail {
namespace {

constexpr std::size_t max_slots = 8'192;

}  // namespace

void OutlineIdentities::begin_build(std::size_t item_count) {
  slots_.assign(std::bit_ceil(std::min(2 * item_count, max_slots)), {});
}

bool OutlineIdentities::is_disc(const Outline& outline) {
  std::uint64_t& bits = known(outline).bits;
  if ((bits & disc_tested) == 0) bits |= Glow::is_disc(outline) ? flags : disc_tested;
  return (bits & disc) != 0;
}

void OutlineIdentities::prefetch_arrays(const Outline& outline) {
  constexpr std::size_t line_points = 8;
  const OutlineData& data = OutlineAccess::data(outline);
  prefetch(data.point_ends.data());
  const std::size_t count = std::min(data.curves.size(), 16 * line_points);
  for (std::size_t i = 0; i < count; i += line_points) prefetch(&data.curves[i]);
}

// All else about an outline follows from its true edge. The three points of a curve go into three
// hashes, so that their multiplications overlap.
std::uint64_t OutlineIdentities::hash(const Outline& outline) {
  const OutlineData& data = OutlineAccess::data(outline);
  const std::span<const Vec2> points = data.curves.empty() ? data.points : data.curves;
  const auto word = [&](std::size_t i) { return bit_cast<std::uint64_t>(points[i]); };
  std::uint64_t starts = hash_together(1, points.size());
  std::uint64_t leaves = hash_together(2, data.points.size());
  std::uint64_t arrivals = hash_together(3, static_cast<std::uint64_t>(data.rule));
  std::size_t i = 0;
  for (; i + 3 <= points.size(); i += 3) {
    starts = hash_together(starts, word(i));
    leaves = hash_together(leaves, word(i + 1));
    arrivals = hash_together(arrivals, word(i + 2));
  }
  for (; i < points.size(); ++i) starts = hash_together(starts, word(i));
  for (const std::uint32_t end : data.point_ends) leaves = hash_together(leaves, end);
  return hash_together(hash_together(starts, leaves), arrivals);
}

}  // namespace anima::detail
