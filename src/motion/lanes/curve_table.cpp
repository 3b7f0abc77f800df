#include "motion/lanes/curve_table.hpp"

#include <cmath>
#include <numbers>

#include "ease/penner.hpp"

namespace anima::detail::motion {
namespace {

/// What the compiler can work out. The kernel takes the root, so here there is none.
struct TableMaths {
  /// Of an angle within a few turns of zero.
  static constexpr double sine(double turns) {
    const double angle = 2 * std::numbers::pi * (turns + 8 - static_cast<int>(turns + 8) - 0.5);
    double series = 1;
    for (int n = 21; n > 1; n -= 2) series = 1 - series * angle * angle / (n * (n - 1));
    return -angle * series;
  }

  /// For x from −10 to 0.
  static constexpr double power_of_two(double x) {
    const int halvings = static_cast<int>(-x);
    double series = 1;
    for (int n = 10; n > 0; --n) series = 1 + series * (x + halvings) * std::numbers::ln2 / n;
    return series / (1 << halvings);
  }

  static constexpr double root(double x) { return x; }
};

struct Family {
  EaseKind kind;
  /// Even, so that `in_out` turns between two pieces. `bounce` has its corners at 22nds.
  std::uint8_t pieces;
};

constexpr std::array<Family, 11> families{{{EaseKind::circ, 2},
                                           {EaseKind::linear, 2},
                                           {EaseKind::quadratic, 2},
                                           {EaseKind::cubic, 2},
                                           {EaseKind::back, 2},
                                           {EaseKind::quart, 46},
                                           {EaseKind::quint, 46},
                                           {EaseKind::sine, 22},
                                           {EaseKind::expo, 62},
                                           {EaseKind::elastic, 126},
                                           {EaseKind::bounce, 22}}};
constexpr std::array<EaseMode, 3> modes{EaseMode::out, EaseMode::in_out, EaseMode::in};

/// Calls `visit(curve, code)` for each curve in turn, and returns the table's size.
template <class Visit>
constexpr int for_each_curve(const Visit& visit) {
  std::uint8_t place = 0;
  for (const Family& family : families) {
    for (const EaseMode mode : modes) {
      visit(penner_curve(family.kind, mode), CurveCode{place, family.pieces});
      place += family.pieces / code_unit + 1;
    }
  }
  return place * code_unit;
}

/// What the pieces of the curve are to give at `t`; `unmoved` asks for the value before its start.
constexpr double piece_value(const EaseData& curve, CurveCode code, double t,
                             bool unmoved = false) {
  const bool joined = curve.mode == EaseMode::in_out;
  const bool mirrored = joined ? t >= 0.5 : curve.mode == EaseMode::out;
  const double span = joined ? 2 : 1;
  const double part = penner_in<TableMaths>(curve, (mirrored ? 1 - t : t) * span) / span;
  const double value = unmoved ? 0 : mirrored ? 1 - part : part;
  return code.place < rooted_places ? (value - code.place / 2.0) / span : value;
}

constexpr CurvePiece piece_of(double a, double b, double c, double d) {
  return {
      {static_cast<float>(a), static_cast<float>(b), static_cast<float>(c), static_cast<float>(d)}};
}

/// The cubic through the curve at 0, 1/4, 3/4 and 1 of the piece, which are Chebyshev's points.
constexpr CurvePiece fit(const EaseData& curve, CurveCode code, int piece) {
  const auto at = [&](double u) { return piece_value(curve, code, (piece + u) / code.pieces); };
  const double start = at(0);
  const double whole = at(1) - start;
  // Where a curve leaves 0 or meets 1 more flatly than a cubic, that cubic would stray past them.
  if (curve.kind == EaseKind::quart || curve.kind == EaseKind::quint) {
    if (piece == 0 && curve.mode != EaseMode::out) return piece_of(0, 0, 0, whole);
    if (piece == code.pieces - 1 && curve.mode != EaseMode::in) {
      return piece_of(start, 3 * whole, -3 * whole, whole);
    }
  }
  const double early = at(0.25) - start;
  const double late = at(0.75) - start;
  return piece_of(start, (24 * early - 8 * late) / 3 + whole,
                  (40 * late - 56 * early - 16 * whole) / 3,
                  (32 * early - 32 * late + 16 * whole) / 3);
}

constexpr auto table = [] {
  std::array<CurvePiece, for_each_curve([](const EaseData&, CurveCode) {})> made{};
  for_each_curve([&](const EaseData& curve, CurveCode code) {
    const int first = code.place * code_unit;
    made[first] = piece_of(piece_value(curve, code, 0, true), 0, 0, 0);
    for (int i = 0; i < code.pieces; ++i) made[first + 1 + i] = fit(curve, code, i);
  });
  return made;
}();

}  // namespace

const CurvePiece* curve_pieces() { return table.data(); }

CurveCode curve_code(const Ease& ease) {
  CurveCode found;
  for_each_curve([&](const EaseData& curve, CurveCode code) {
    if (curve.kind == data_of(ease).kind && ease == curve) found = code;
  });
  return found;
}

float tabulated_ease(CurveCode code, float t) {
  const float along = std::clamp(t, 0.f, 1.f) * static_cast<float>(code.pieces);
  const float piece = std::ceil(along);
  const float u = along - (piece - 1);
  const auto& terms = table[code.place * code_unit + static_cast<int>(piece)].terms;
  const float value = ((terms[3] * u + terms[2]) * u + terms[1]) * u + terms[0];
  if (code.place >= rooted_places) return value;
  return static_cast<float>(code.place) / 2 + std::copysign(std::sqrt(std::abs(value)), value);
}

}  // namespace anima::detail::motion
