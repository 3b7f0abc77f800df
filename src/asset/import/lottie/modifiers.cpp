#include "asset/import/lottie/modifiers.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "asset/import/lottie/model/curves.hpp"

namespace anima::detail::art::lottie {
namespace {

constexpr std::size_t steps_a_measured_vertex = 200;

/// A stretch of a contour, in laps. It may pass the end and go on from the start.
struct Stretch {
  double from = 0;
  double length = 1;
};

Contour rounded_at(const ModifiedCurve& curve, double frame) {
  Contour contour = curve.curve->at(frame);
  for (const Rounding* each : std::views::reverse(curve.roundings)) {
    const Signal& radius = each->radius;
    if (!radius.is(0)) contour = with_round_corners(contour, static_cast<float>(radius(frame)));
  }
  return contour;
}

void add_shape_inputs(const ModifiedCurve& curve, std::vector<Signal>& inputs) {
  std::ranges::copy_if(curve.curve->inputs, std::back_inserter(inputs), &Signal::moves);
  for (const Rounding* rounding : curve.roundings) {
    if (rounding->radius.moves()) inputs.push_back(rounding->radius);
  }
}

bool runs_over_several(const TrimmedSet& set) {
  return set.trim->in_turn && set.members.size() > 1;
}

std::vector<Signal> trim_inputs(const ModifiedCurve& curve, const Timeline& timeline) {
  std::vector<Signal> inputs;
  for (const auto& [set, index] : curve.trims) {
    inputs.insert(inputs.end(), {set->trim->start, set->trim->end, set->trim->offset});
    if (!runs_over_several(*set)) continue;
    timeline.charge(set->members.size() * 20);
    for (const ModifiedCurve* member : set->members) add_shape_inputs(*member, inputs);
  }
  return inputs;
}

const std::vector<double>& lengths_in(const TrimmedSet& set, double frame,
                                      const Timeline& timeline) {
  const auto [found, is_new] = set.lengths.try_emplace(frame, set.members.size() + 1);
  std::vector<double>& lengths = found->second;
  for (std::size_t i = set.members.size(); is_new && i-- > 0;) {
    const Contour contour = rounded_at(*set.members[i], frame);
    timeline.charge(steps_a_measured_vertex * (contour.vertices.size() + 1));
    lengths[i] = lengths[i + 1] + length_of(contour);
  }
  return lengths;
}

Stretch stretch_of(const Trim& trim, double frame) {
  const double start = std::clamp(trim.start(frame), 0.0, 1.0);
  const double end = std::clamp(trim.end(frame), 0.0, 1.0);
  const double from = std::min(start, end) + trim.offset(frame);
  return {from - std::floor(from), std::abs(end - start)};
}

/// What falls on the piece between two shares of the whole, in laps of that piece.
Stretch within_piece(Stretch whole, double begin, double end) {
  if (!(end > begin)) return {0, 0};
  const auto share = [&](double at) { return std::clamp((at - begin) / (end - begin), 0.0, 1.0); };
  const double first = share(whole.from + whole.length) - share(whole.from);
  const double wrapped = share(whole.from + whole.length - 1);
  return {first > 0 ? share(whole.from) : 0, std::min(first + wrapped, 1.0)};
}

Stretch stretch_of(const ModifiedCurve& curve, double frame, const Timeline& timeline) {
  Stretch left;
  for (const auto& [set, index] : std::views::reverse(curve.trims)) {
    Stretch next = stretch_of(*set->trim, frame);
    if (runs_over_several(*set)) {
      const std::vector<double>& lengths = lengths_in(*set, frame, timeline);
      next = within_piece(next, lengths[index + 1] / lengths[0], lengths[index] / lengths[0]);
    }
    if (next.length >= 1) continue;
    // A stretch of a stretch cannot wrap, so what would is dropped.
    if (left.length < 1) next.length = std::min(next.length, 1 - next.from);
    left = {left.from + next.from * left.length, left.length * next.length};
  }
  return {left.from - std::floor(left.from), left.length};
}

void add_cut(const ModifiedCurve& curve, const Contour& contour, Stretch stretch,
             Contours& contours) {
  contours.push_back(
      cut_between(contour, stretch.from, std::min(stretch.from + stretch.length, 1.0)));
  if (std::ranges::all_of(curve.trims,
                          [](const auto& each) { return each.set->trim->offset.is(0); }))
    return;
  const double beyond = stretch.from + stretch.length - 1;
  Contour rest = cut_between(contour, 0, std::max(beyond, 0.0));
  std::vector<Vertex>& vertices = contours.back().vertices;
  if (!contour.closed || vertices.empty()) return contours.push_back(std::move(rest));
  for (const Vertex& vertex : rest.vertices)
    vertices.push_back(beyond > 0 ? vertex : Vertex{vertices.back().point});
}

}  // namespace

Morphing outline_of(const Gathering& gathering, const Timeline& timeline) {
  Morphing morphing;
  for (const ModifiedCurve* curve : gathering.curves) {
    add_shape_inputs(*curve, morphing.inputs);
    const auto add = [&](const std::vector<Signal>& more) {
      morphing.inputs.insert(morphing.inputs.end(), more.begin(), more.end());
    };
    if (gathering.centred) add({curve->curve->centre.x, curve->curve->centre.y});
    if (gathering.cut) add(trim_inputs(*curve, timeline));
    for (const Placing* group : std::span(curve->groups).subspan(gathering.depth))
      add(group->signals());
  }
  morphing.at = [gathering, &timeline](double frame) {
    Contours all;
    for (const ModifiedCurve* curve : gathering.curves) {
      Contours own;
      Contour contour = rounded_at(*curve, frame);
      timeline.charge(contour.vertices.size());
      if (gathering.cut && !curve->trims.empty()) {
        timeline.charge(steps_a_measured_vertex * contour.vertices.size());
        add_cut(*curve, contour, stretch_of(*curve, frame, timeline), own);
      } else {
        own.push_back(std::move(contour));
      }
      Affine matrix;
      for (const Placing* group : std::span(curve->groups).subspan(gathering.depth))
        matrix = matrix * group->matrix(frame);
      transform(own, gathering.centred ? matrix * Affine::translate(curve->curve->centre(frame))
                                       : matrix);
      std::ranges::move(own, std::back_inserter(all));
    }
    return all;
  };
  return morphing;
}

bool trim_as_one(std::span<const ModifiedCurve* const> curves) {
  const std::vector<ModifiedCurve::Membership>& first = curves.front()->trims;
  return curves.size() == 1 || std::ranges::all_of(curves, [&](const ModifiedCurve* curve) {
           if (curve->trims.empty() || first.empty()) return curve->trims.empty() && first.empty();
           const TrimmedSet& set = *first.front().set;
           return curve->trims.size() == 1 && curve->trims.front().set == &set &&
                  set.trim->in_turn && set.members.size() == curves.size();
         });
}

Trim trim_of(std::span<const ModifiedCurve* const> curves, const Timeline& timeline) {
  const ModifiedCurve& curve = *curves.front();
  if (curve.trims.empty()) return {};
  const TrimmedSet& set = *curve.trims.front().set;
  if (curve.trims.size() > 1 || (curves.size() == 1 && runs_over_several(set))) {
    const std::vector<Signal> inputs = trim_inputs(curve, timeline);
    return {0,
            Signal::from(inputs,
                         [&](double frame) { return stretch_of(curve, frame, timeline).length; }),
            Signal::from(inputs,
                         [&](double frame) { return stretch_of(curve, frame, timeline).from; })};
  }
  // In Lottie either end may lead.
  const Trim& trim = *set.trim;
  const std::array ends{trim.start, trim.end};
  const std::vector<double> frames = timeline.frames(ends);
  const auto never_passes = [&](const Signal& a, const Signal& b) {
    const auto [least, most] = std::pair{std::min(a.range().first, b.range().first),
                                         std::max(a.range().second, b.range().second)};
    return least >= 0 && most <= 1 && std::ranges::all_of(frames, [&](double frame) {
             return a(frame) <= b(frame) + unseen_trim;
           });
  };
  if (never_passes(trim.start, trim.end)) return trim;
  if (never_passes(trim.end, trim.start)) return {trim.end, trim.start, trim.offset};
  return {Signal::from(ends,
                       [&trim](double frame) {
                         return std::clamp(std::min(trim.start(frame), trim.end(frame)), 0.0, 1.0);
                       }),
          Signal::from(ends,
                       [&trim](double frame) {
                         return std::clamp(std::max(trim.start(frame), trim.end(frame)), 0.0, 1.0);
                       }),
          trim.offset};
}

}  // namespace anima::detail::art::lottie
