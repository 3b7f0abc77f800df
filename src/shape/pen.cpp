#include "shape/pen.hpp"

#include <algorithm>
#include <cmath>

#include "core/maths.hpp"
#include "shape/flatten.hpp"
#include "shape/outline_access.hpp"
#include "shape/shapes.hpp"
#include "shape/untangle/untangled.hpp"

namespace anima::detail {
namespace {

/// Gives each point in turn to the curve that strays most; straight sides go by their length.
void sample_sixty_four(std::span<const Vec2> contour, std::vector<Vec2>& points, float& error) {
  struct Share {
    float weight;
    int pieces;
    float need;
  };
  const auto need_of = [](float weight, int pieces) {
    return weight / static_cast<float>(pieces * pieces);
  };
  std::vector<Share> shares(contour.size() / 3);
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const Cubic curve = cubic_of(contour, i);
    const float weight = curve.bulge() + 1e-6f * length(curve.end - curve.start);
    shares[i] = {weight, 1, weight};
  }
  for (std::size_t given = shares.size(); given < 64; ++given) {
    const auto less = [](const Share& a, const Share& b) { return a.need < b.need; };
    Share& neediest = *std::max_element(shares.begin(), shares.end(), less);
    neediest.need = need_of(neediest.weight, ++neediest.pieces);
  }
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const Cubic curve = cubic_of(contour, i);
    append_pieces(curve, shares[i].pieces, points);
    error = std::max(error, need_of(curve.bulge(), shares[i].pieces));
  }
}

}  // namespace

Vec2 heading(double degrees) {
  const auto snap = [](double v) { return std::abs(v) < 1e-12 ? 0.f : static_cast<float>(v); };
  const auto [cosine, sine] = direction_of(degrees);
  return {snap(sine), snap(-cosine)};
}

void Pen::move_to(Vec2 point) {
  close();
  first_ = at_ = point;
}

void Pen::line_to(Vec2 point) { cubic_to(at_, point, point); }

void Pen::cubic_to(Vec2 leave, Vec2 arrive, Vec2 point) {
  if (leave == at_ && arrive == at_ && point == at_) return;
  for (const Vec2 each : {at_, leave, arrive}) curves_.push_back(each);
  at_ = point;
}

void Pen::arc(Vec2 centre, float radius, double from, double to) {
  if (radius > 0) draw_arc(*this, Affine::translate(centre) * Affine::scale(radius), from, to);
}

void Pen::circle(Vec2 centre, float radius, bool clockwise) {
  move_to(centre + Vec2{0, -radius});
  arc(centre, radius, 0, clockwise ? 360 : -360);
}

void Pen::close() {
  const std::size_t begin = ends_.empty() ? 0 : ends_.back();
  if (curves_.size() == begin) return;
  if (!is_closed(first_, curves_[curves_.size() - 3], at_)) {
    line_to(first_);
  } else if (curves_.back() == at_) {
    curves_.back() = first_;
  }
  at_ = first_;
  ends_.push_back(static_cast<std::uint32_t>(curves_.size()));
}

void Pen::transform(const Affine& matrix) {
  close();
  for (Vec2& point : curves_) point = matrix * point;
}

Outline Pen::finish(Sampling sampling, FillRule rule) {
  close();
  if (curves_.empty() || !std::all_of(curves_.begin(), curves_.end(), is_drawable)) return {};

  OutlineData data;
  data.curves = curves_;
  data.curve_ends = ends_;
  data.rule = rule;
  data.bounds = bounds_under(OutlineAccess::borrow(data), {});
  data.radius = furthest(OutlineAccess::borrow(data), {});

  std::vector<Vec2> points;
  std::vector<std::uint32_t> ends;
  if (sampling == Sampling::sixty_four) {
    points.reserve(64);
    for_each_contour(curves_, ends_, [&](std::span<const Vec2> contour) {
      sample_sixty_four(contour, points, data.error);
      ends.push_back(static_cast<std::uint32_t>(points.size()));
    });
  } else {
    const Vec2 size = data.bounds.max - data.bounds.min;
    const float tolerance = 6e-4f * std::max(size.x, size.y);
    flatten(data, tolerance, points, ends);
    for_each_cubic(data, [&](const Cubic& curve) {
      const auto pieces = static_cast<float>(pieces_for(curve, tolerance));
      data.error = std::max(data.error, curve.bulge() / (pieces * pieces));
    });
  }
  data.points = points;
  data.point_ends = ends;
  Outline outline = OutlineAccess::copy(data);
  untangle(outline, Lifetime::long_lived);
  return outline;
}

}  // namespace anima::detail
