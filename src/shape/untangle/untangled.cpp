#include "shape/untangle/untangled.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/new_shared.hpp"
#include "core/tuning.hpp"
#include "shape/flatten.hpp"
#include "shape/outline_access.hpp"
#include "shape/untangle/trapezoids.hpp"
#include "shape/untangle/untangler.hpp"

namespace anima::detail {
namespace {

/// `Trapezoids` rounds as suits pixels. Within this far of the origin, floats are 16 times finer.
constexpr float sweep_reach = 2048;

/// The verdict of `Untangler` on whether polygons are simple, without the rest of its work.
[[maybe_unused]] bool is_simple(std::span<const Vec2> points, std::span<const std::uint32_t> ends,
                                std::size_t work) {
  Crossings crossings;
  if (!crossings.find(points, ends, {.work = work}) || crossings.any_touch()) return false;
  const std::span<const Crossings::Side> sides = crossings.sides();
  int shared = 0;
  for (std::uint32_t first = 0, last = 0; first < sides.size(); first = ++last) {
    const Vec2 start = sides[first].from;
    double area = 0;
    for (; sides[last].next != first; ++last) area += sides[last].turn(start);
    // The windings on a contour's two hands add up to this. One is zero, and the other is shared.
    const int both = 2 * crossings.winding(start, first, last) + (area > 0 ? 1 : -1);
    if (shared == 0) shared = both > 0 ? 1 : -1;
    if (both != shared || crossings.over_limits()) return false;
  }
  return true;
}

/// Whether a contour goes once around its mean point and never turns back, as those of most shapes
/// do. That proves it simple, in one pass and with no search for crossings.
bool is_star_shaped(std::span<const Vec2> points) {
  if (points.empty()) return false;
  Vec2 centre;
  for (const Vec2 point : points) centre += point;
  centre = centre / static_cast<float>(points.size());
  Crossings::Side side{.from = {}, .to = points.back()};
  std::size_t sides = 0;
  std::size_t clockwise = 0;
  std::size_t anticlockwise = 0;
  std::size_t laps = 0;
  for (const Vec2 point : points) {
    if (point == side.to) continue;
    side = {.from = side.to, .to = point};
    const double turn = side.turn(centre);
    ++sides;
    clockwise += turn > 0 ? 1 : 0;
    anticlockwise += turn < 0 ? 1 : 0;
    laps += side.from.y < centre.y && point.y >= centre.y ? 1 : 0;
  }
  return laps == 1 && (clockwise == sides || anticlockwise == sides) && centre * 0 == Vec2{};
}

/// For polygons that touch. They are swept with their bounds stretched to a square.
bool sweep(const OutlineData& outline, std::size_t budget, UntangledPolygons& out) {
  const Vec2 half = (outline.bounds.max - outline.bounds.min) / 2;
  const Vec2 centre = outline.bounds.min + half;
  const Vec2 unit = half / sweep_reach;
  Polygons& polygons = out.polygons;
  polygons.ends.assign(outline.point_ends.begin(), outline.point_ends.end());
  polygons.points.clear();
  const auto stretched = [](float offset, float by) {
    return confine(offset / by, -2 * sweep_reach, 2 * sweep_reach);
  };
  for (const Vec2 p : outline.points) {
    polygons.points.push_back(
        {stretched(p.x - centre.x, unit.x), stretched(p.y - centre.y, unit.y)});
  }
  Trapezoids trapezoids;
  if (!trapezoids.cut(polygons, outline.rule, Trapezoids::finest_step, budget)) return false;
  trapezoids.trace(polygons);
  for (Vec2& p : polygons.points) p = centre + Vec2{p.x * unit.x, p.y * unit.y};
  out.error = std::max(unit.x, unit.y) * Trapezoids::finest_step / 2;
  return true;
}

/// Gives the verdict on an outline's polygons. If it is `untangled` or `touching`, `out` holds the
/// result; polygons that touch and are too much for the sweep count as `dense`.
Untangler::Verdict resolve(const OutlineData& outline, Lifetime lifetime, Untangler& untangler,
                           UntangledPolygons& out) {
  using Verdict = Untangler::Verdict;
  if (outline.point_ends.size() == 1 && is_star_shaped(outline.points)) return Verdict::simple;
  const std::size_t points = outline.points.size();
  const Crossings::Limits limits = untangling_limits(points, lifetime);
  const Verdict verdict =
      untangler.untangle(outline.points, outline.point_ends, outline.rule, limits, out.polygons);
  const std::size_t budget = std::min(4 * limits.work, Trapezoids::budget_for(points));
  return verdict == Verdict::touching && !sweep(outline, budget, out) ? Verdict::dense : verdict;
}

/// It has no contours if they are too tangled.
UntangledPolygons cut_and_untangle(OutlineData outline, float tolerance) {
  Polygons cut;
  flatten(outline, tolerance, cut.points, cut.ends);
  outline.points = cut.points;
  outline.point_ends = cut.ends;
  Untangler untangler;
  UntangledPolygons result;
  const Untangler::Verdict verdict = resolve(outline, Lifetime::long_lived, untangler, result);
  if (verdict == Untangler::Verdict::simple) result.polygons = std::move(cut);
  if (verdict == Untangler::Verdict::dense) result = {};
  return result;
}

}  // namespace

Untangled::~Untangled() {
  for (const auto& level : levels_) delete level.load(std::memory_order_relaxed);
}

const UntangledPolygons* Untangled::finer(const OutlineData& outline, float tolerance) const {
  float error = outline.error / 2;
  for (auto& level : levels_) {
    error /= 2;
    if (!(error <= tolerance)) continue;
    const UntangledPolygons* kept = level.load(std::memory_order_acquire);
    if (kept == nullptr) {
      auto made = std::make_unique<const UntangledPolygons>(cut_and_untangle(outline, error));
      // If another thread was first, it made the same.
      if (level.compare_exchange_strong(kept, made.get(), std::memory_order_acq_rel)) {
        kept = made.release();
      }
    }
    return kept->polygons.ends.empty() ? nullptr : kept;
  }
  return nullptr;
}

void apply_fates(std::span<const Fate> fates, Polygons& polygons) {
  const auto points = polygons.points.begin();
  std::uint32_t begin = 0;
  std::uint32_t kept_points = 0;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < fates.size(); ++i) {
    const std::uint32_t end = polygons.ends[i];
    if (fates[i] == Fate::reversed) std::reverse(points + begin, points + end);
    if (fates[i] != Fate::dropped) {
      for (std::uint32_t k = begin; k < end; ++k) points[kept_points++] = points[k];
      polygons.ends[kept++] = kept_points;
    }
    begin = end;
  }
  polygons.points.resize(kept_points);
  polygons.ends.resize(kept);
}

void untangle(Outline& outline, Lifetime lifetime) {
  using Verdict = Untangler::Verdict;
  OutlineData& data = OutlineAccess::edit(outline);
  if constexpr (!tuned_for_crowds) {
    // A build for size spares the heap and 3 KB of code, and untangles at each draw.
    data.simple = is_simple(data.points, data.point_ends,
                            untangling_limits(data.points.size(), lifetime).work);
    data.exact = !data.simple;
    return;
  }
  UntangledPolygons result;
  Untangler untangler;
  const Verdict verdict = resolve(data, lifetime, untangler, result);
  data.simple = verdict == Verdict::simple;
  data.exact = verdict == Verdict::untangled || verdict == Verdict::touching;
  if (!data.exact) return;
  std::shared_ptr<Untangled> kept = new_shared<Untangled>();
  kept->coarse = std::move(result);
  if (verdict == Verdict::untangled && data.error > 0) kept->fates = untangler.fates();
  if (kept->fates.size() != data.point_ends.size()) kept->fates.clear();
  OutlineAccess::attach(outline, std::move(kept));
}

}  // namespace anima::detail
