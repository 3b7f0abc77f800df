#pragma once

// Penner's 31 curves as one table of cubic pieces, so that the kernel treats every lane alike
// whatever its curve. A piece is within 2e-6 of its curve, and curves that are cubics are exact.

#include <anima/ease/ease.hpp>

#include <array>
#include <cstdint>

namespace anima::detail::motion {

/// The terms of a cubic in the way from a piece's start to its end, lowest power first.
struct alignas(16) CurvePiece {
  std::array<float, 4> terms;
};

/// Where a curve lies in the table. Its pieces are of equal length, and each includes its end and
/// not its start. Before them comes a piece for t = 0, whose index is `code_unit` times `place`.
struct CurveCode {
  std::uint8_t place = 0;
  /// Zero for a curve that is not in the table.
  std::uint8_t pieces = 0;
};
inline constexpr int code_unit = 8;

/// `out_circ`, `in_out_circ` and `in_circ` stand upright at one point, which no cubic can. They lie
/// in the first three places, and are ±√|piece| added to half their place.
inline constexpr int rooted_places = 3;

[[nodiscard]] const CurvePiece* curve_pieces();

[[nodiscard]] CurveCode curve_code(const Ease& ease);

/// The tabulated curve at `t`. At 1, `expo` and `elastic` have not made their last small jump.
/// lane_kernel_hwy.cpp has the SIMD twin.
[[nodiscard]] float tabulated_ease(CurveCode code, float t);

}  // namespace anima::detail::motion
