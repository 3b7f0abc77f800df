#pragma once

// Traces the two edges of a stroke as cubic Béziers, along the runs that cutter.hpp finds. The
// stroke is what a pen of its width sweeps, held square to the path. Every contour runs clockwise
// around some of that, so the nonzero rule gives it all.
//
// Where the path bends tighter than half the width, the pen's inner end swings backward, and a
// plain parallel curve would leave a hole. The inner edge then goes by the points that the pen
// turns about, and what the pen sweeps beyond them is a contour of its own, a fan.

#include <anima/shape/stroke.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "shape/polygons.hpp"
#include "shape/stroke/cutter.hpp"

namespace anima::detail {

/// A curve at one time.
struct CurveSample {
  float time = 0;
  Vec2 at;
  /// One unit long.
  Vec2 along;
  /// Distance, and radians clockwise, for each unit of time.
  float speed = 0;
  float spin = 0;
};

/// Where a curve stands still, as at a control that lies on its end, the direction is that of a
/// moment nearby.
[[nodiscard]] inline CurveSample sample_of(const Cubic& curve, float time) {
  const Vec2 first = curve.leave - curve.start;
  const Vec2 middle = curve.arrive - curve.leave;
  const Vec2 last = curve.end - curve.arrive;
  const float still = 1e-6F * (dot(first, first) + dot(middle, middle) + dot(last, last));
  CurveSample sample{time, curve.at(time), {1, 0}};
  float t = time;
  for (int thousandths = 1; thousandths < 1000; thousandths *= 4) {
    const Vec2 early = first + (middle - first) * t;
    const Vec2 late = middle + (last - middle) * t;
    const Vec2 pace = early + (late - early) * t;
    const float squared = dot(pace, pace);
    if (squared > still) {
      const float inverse = 1 / std::sqrt(squared);
      sample.along = pace * inverse;
      sample.speed = 3 * squared * inverse;
      sample.spin = 2 * cross(sample.along, late - early) * inverse;
      break;
    }
    t = time + static_cast<float>(thousandths) * (time < 0.5F ? 1e-3F : -1e-3F);
  }
  return sample;
}

/// `Tracer` has four `edges`, each with `start`, `move_start`, `line_to`, `cubic_to`, `first` and
/// `at`. It makes contours of them with `add`, `add_reversed` and `close`.
template <class Tracer>
class Stroker final : public RunSink {
 public:
  /// The edges stray by about `tolerance`, in the path's units.
  Stroker(const Stroke& stroke, float tolerance, Tracer& tracer)
      : stroke_(stroke), radius_(stroke.width / 2), tolerance_(tolerance), tracer_(tracer) {}

  void add(const CurvePiece& piece) override {
    const Cubic& curve = piece.curve;
    const Vec2 chord = curve.end - curve.start;
    if (curve.straight()) {
      const float size = std::sqrt(dot(chord, chord));
      const Vec2 along = size > 0 ? chord / size : Vec2{1, 0};
      if (!(size > 0 && piece.to > piece.from)) return note_dot(piece.at(piece.from), along);
      const float room = size * (piece.to - piece.from);
      lead_into(piece.at(piece.from), along, room);
      at_ = piece.at(piece.to);
      line_ = room;
      return;
    }
    const CurveSample from = sample_of(curve, piece.from);
    if (!(from.speed > 0 && piece.to > piece.from)) return note_dot(from.at, from.along);
    const CurveSample to = sample_of(curve, piece.to);
    lead_into(from.at, from.along, 0);
    trace(curve, from, to);
    end_fan();
    at_ = to.at;
    along_ = to.along;
  }

  void end_run(bool closed) override {
    if (!started_ && dotted_ && stroke_.cap != LineCap::butt) {
      lead_into(at_, along_, 0);
      closed = false;
    }
    if (started_ && closed) close_run();
    if (started_ && !closed) cap_run();
    started_ = dotted_ = false;
  }

 private:
  /// An edge is named by its side of the path. The left one is outside a clockwise turn.
  static constexpr float left = 1;
  static constexpr float right = -1;
  /// A piece that still turns sharply when it is this short is a cusp.
  static constexpr float least_span = 1.F / 2048;

  static Vec2 left_of(Vec2 along) { return {along.y, -along.x}; }
  auto& edge(float side) { return tracer_.edges[side > 0 ? 0 : 1]; }
  auto& fan_rim() { return tracer_.edges[2]; }
  auto& fan_hub() { return tracer_.edges[3]; }
  [[nodiscard]] Vec2 beside(Vec2 at, Vec2 along, float side) const {
    return at + left_of(along) * (radius_ * side);
  }

  void note_dot(Vec2 at, Vec2 along) {
    if (started_) return;
    dotted_ = true;
    at_ = at;
    along_ = along;
  }

  /// Starts the run or makes a join, before a piece. `line` is its length if it is straight.
  void lead_into(Vec2 at, Vec2 along, float line) {
    if (started_) {
      join(along, line);
    } else {
      for (const float side : {left, right}) edge(side).start(beside(at, along, side));
      first_ = {at, along, line};
      started_ = true;
    }
    at_ = at;
    along_ = along;
    line_ = 0;
  }

  /// A straight piece is not traced until the join after it says where its edges end.
  void finish_line(float side) {
    if (line_ > 0) edge(side).line_to(beside(at_, along_, side));
  }

  void join(Vec2 next, float next_line) {
    const float sine = cross(along_, next);
    const float cosine = dot(along_, next);
    const float overlap = std::abs(sine) * radius_;
    if (cosine > 0 && overlap < tolerance_ / 2) {
      finish_line(left);
      finish_line(right);
      return;
    }
    const float outer = sine > 0 ? left : right;
    const auto miter = [&] { return left_of(along_ + next) * (radius_ * outer / (1 + cosine)); };

    const float limit = std::min(stroke_.miter_limit, 1000.F);
    if (stroke_.join == LineJoin::miter && limit > 0 && (1 + cosine) * limit * limit >= 2) {
      edge(outer).line_to(at_ + miter());
      if (next_line == 0) edge(outer).line_to(beside(at_, next, outer));
    } else if (stroke_.join == LineJoin::round) {
      finish_line(outer);
      arc(edge(outer), at_, left_of(along_) * outer, left_of(next) * outer, outer);
    } else {
      finish_line(outer);
      edge(outer).line_to(beside(at_, next, outer));
    }

    // Two lines that are long enough meet where their inner edges cross. Other pieces overlap.
    const float room = std::min(line_, next_line);
    if (overlap < room && 2 * overlap < room * (1 + cosine)) {
      edge(-outer).line_to(at_ - miter());
    } else {
      finish_line(-outer);
      edge(-outer).line_to(at_);
      edge(-outer).line_to(beside(at_, next, -outer));
    }
  }

  /// Between two unit vectors from `centre`, up to half a turn: clockwise if `way` is 1.
  template <class Edge>
  void arc(Edge& on, Vec2 centre, Vec2 from, Vec2 to, float way) {
    const float cosine = dot(from, to);
    const Vec2 chord = to - from;
    const float size = std::sqrt(dot(chord, chord));
    // A cubic strays from a quarter of a circle by 3e-4 of the radius, and from an eighth by 5e-6.
    if (cosine < (3e-4F * radius_ < tolerance_ ? -0.01F : 0.7F)) {
      const Vec2 middle = left_of(chord) * (way / size);
      arc(on, centre, from, middle, way);
      arc(on, centre, middle, to, way);
      return;
    }
    const float handle = way * (2.F / 3) * size / (1 + std::sqrt((1 + cosine) / 2));
    on.cubic_to(centre + (from - left_of(from) * handle) * radius_,
                centre + (to + left_of(to) * handle) * radius_, centre + to * radius_);
  }

  /// From the left of a direction to its right, ending just on `end`.
  template <class Edge>
  void cap(Edge& on, Vec2 at, Vec2 along, Vec2 end) {
    if (stroke_.cap == LineCap::round) {
      arc(on, at, left_of(along), along, 1);
      arc(on, at, along, -left_of(along), 1);
      return;
    }
    if (stroke_.cap == LineCap::square) {
      on.line_to(on.at() + along * radius_);
      on.line_to(end + along * radius_);
    }
    on.line_to(end);
  }

  void cap_run() {
    finish_line(left);
    finish_line(right);
    cap(edge(left), at_, along_, edge(right).at());
    auto& start_cap = tracer_.edges[2];
    start_cap.start(edge(right).first());
    cap(start_cap, first_.at, -first_.along, edge(left).first());
    tracer_.add(edge(left));
    tracer_.add_reversed(edge(right));
    tracer_.add(start_cap);
    tracer_.close();
  }

  void close_run() {
    join(first_.along, first_.line);
    for (const float side : {left, right}) edge(side).move_start(edge(side).at());
    tracer_.add(edge(left));
    tracer_.close();
    tracer_.add_reversed(edge(right));
    tracer_.close();
  }

  /// Halves a piece of a curve until one cubic serves for each of its edges.
  void trace(const Cubic& curve, const CurveSample& a, const CurveSample& b) {
    const CurveSample middle = sample_of(curve, (a.time + b.time) / 2);
    const bool gentle = dot(a.along, middle.along) > 0.69F && dot(middle.along, b.along) > 0.69F;
    const bool shortest = b.time - a.time < least_span;
    if (shortest && (!gentle || dot(a.along, b.along) < 0.9F)) return turn_in_place(a, b);
    const bool tight = is_tight(a) || is_tight(middle) || is_tight(b);
    if (!shortest && !(gentle && fits(a, middle, b) && (!tight || hub_fits(a, middle, b)))) {
      trace(curve, a, middle);
      trace(curve, middle, b);
      return;
    }

    // How far in from each end the pen's two places cross.
    const float sine = cross(a.along, b.along);
    const Vec2 chord = b.at - a.at;
    const float reach = std::max(dot(chord, a.along), dot(chord, b.along));
    if (!tight || !(std::abs(reach) < radius_ * std::abs(sine))) {
      end_fan();
      parallel(edge(left), a, b, left);
      parallel(edge(right), a, b, right);
      return;
    }
    const float outer = sine > 0 ? left : right;
    extend_fan(a.at - left_of(a.along) * (dot(chord, b.along) / sine), -outer);
    parallel(edge(outer), a, b, outer);
    parallel(fan_rim(), a, b, -outer);
  }

  [[nodiscard]] bool is_tight(const CurveSample& s) const {
    return (radius_ - tolerance_) * std::abs(s.spin) > s.speed;
  }

  /// Whether `parallel` comes near enough to the true edges in the middle, and the curve does not
  /// turn back between the samples.
  [[nodiscard]] bool fits(const CurveSample& a, const CurveSample& middle,
                          const CurveSample& b) const {
    const Vec2 miss = left_of((a.along + b.along) / 2 - middle.along) +
                      (a.along * a.spin - b.along * b.spin) * ((b.time - a.time) / 8);
    const float error = std::abs(cross(miss, middle.along)) + std::abs(dot(miss, middle.along)) / 4;
    const float ends = dot(a.along * a.speed + b.along * b.speed, middle.along);
    return error * radius_ <= tolerance_ && 4 * middle.speed > ends;
  }

  /// Whether one point can stand for all that the pen turns about.
  [[nodiscard]] bool hub_fits(const CurveSample& a, const CurveSample& middle,
                              const CurveSample& b) const {
    const auto bend = [&](const CurveSample& s) {
      return s.speed < radius_ * std::abs(s.spin) ? s.speed / std::abs(s.spin) : radius_;
    };
    const auto [least, most] = std::minmax({bend(a), bend(middle), bend(b)});
    const float turn = std::abs(cross(a.along, middle.along)) +  //
                       std::abs(cross(middle.along, b.along));
    return (most - least) * turn <= 4 * tolerance_;
  }

  /// The cubic that has the true edge's place and pace at both ends.
  template <class Edge>
  void parallel(Edge& on, const CurveSample& a, const CurveSample& b, float side) {
    const float third = (b.time - a.time) / 3;
    const Vec2 end = beside(b.at, b.along, side);
    on.cubic_to(on.at() + a.along * (third * (a.speed + side * radius_ * a.spin)),
                end - b.along * (third * (b.speed + side * radius_ * b.spin)), end);
  }

  void turn_in_place(const CurveSample& a, const CurveSample& b) {
    const float outer = cross(a.along, b.along) > 0 ? left : right;
    const Vec2 from = left_of(a.along) * outer;
    const Vec2 to = left_of(b.along) * outer;
    extend_fan(b.at, -outer);
    arc(edge(outer), b.at, from, to, outer);
    arc(fan_rim(), b.at, -from, -to, outer);
  }

  /// It ends a fan on the other side, so it comes before anything is added to that edge.
  void extend_fan(Vec2 hub, float side) {
    if (fan_side_ != side) {
      end_fan();
      fan_side_ = side;
      fan_hub().start(hub);
      fan_rim().start(hub);
      fan_rim().line_to(edge(side).at());
    }
    fan_hub().line_to(hub);
    edge(side).line_to(hub);
  }

  void end_fan() {
    if (fan_side_ == 0) return;
    edge(fan_side_).line_to(fan_rim().at());
    fan_hub().line_to(fan_rim().at());
    tracer_.add(fan_side_ == right ? fan_rim() : fan_hub());
    tracer_.add_reversed(fan_side_ == right ? fan_hub() : fan_rim());
    tracer_.close();
    fan_side_ = 0;
  }

  struct Start {
    Vec2 at;
    Vec2 along;
    float line = 0;
  };

  const Stroke& stroke_;
  float radius_;
  float tolerance_;
  Tracer& tracer_;

  Start first_;
  /// The end of the last piece, and its length if it is a line.
  Vec2 at_;
  Vec2 along_;
  float line_ = 0;
  /// The inner side while a fan is being traced, and otherwise 0.
  float fan_side_ = 0;
  bool started_ = false;
  /// The run has only pieces with no length so far.
  bool dotted_ = false;
};

}  // namespace anima::detail
