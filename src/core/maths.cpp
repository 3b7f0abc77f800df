#include "core/maths.hpp"

#include <anima/core/constants.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

namespace anima::detail {
namespace {

template <class Real>
constexpr bool is_float = std::is_same_v<Real, float>;

/// The sum of `terms[k]` × x^k.
template <class Real, std::size_t Count>
Real polynomial(const std::array<Real, Count>& terms, Real x) {
  Real sum = terms.back();
  for (std::size_t k = Count - 1; k-- > 0;) sum = sum * x + terms[k];
  return sum;
}

/// 1/n! for n from `First`, in steps of `Step`.
template <class Real, std::size_t Count, int First, int Step>
constexpr std::array<Real, Count> inverse_factorials = [] {
  std::array<Real, Count> terms{};
  for (std::size_t k = 0; k < Count; ++k) {
    double factorial = 1;
    for (int n = First + Step * static_cast<int>(k); n > 1; --n) factorial *= n;
    terms[k] = static_cast<Real>(1 / factorial);
  }
  return terms;
}();

/// 1 + x/3 + x²/5 + …, for |x| up to 0.04. It is atanh(z)/z at z², and atan(z)/z at -z².
template <class Real>
Real odd_series(Real x) {
  static constexpr auto terms = [] {
    std::array<Real, is_float<Real> ? 5 : 11> inverses{};
    for (std::size_t k = 0; k < inverses.size(); ++k) inverses[k] = 1 / Real(2 * k + 1);
    return inverses;
  }();
  return polynomial(terms, x);
}

}  // namespace

template <class Real>
Real two_to_the(Real x) {
  using Limits = std::numeric_limits<Real>;
  using Bits = std::conditional_t<is_float<Real>, std::uint32_t, std::uint64_t>;
  constexpr int bias = Limits::max_exponent - 1;
  if (x < 2 - bias) return 0;
  if (!(x < bias)) return x * Limits::infinity();
  const int biased = static_cast<int>(x + (bias + Real(0.5)));
  const Bits bits = static_cast<Bits>(biased) << (Limits::digits - 1);
  Real power = 0;
  std::memcpy(&power, &bits, sizeof power);
  const Real rest = (x - static_cast<Real>(biased - bias)) * std::numbers::ln2_v<Real>;
  constexpr std::size_t terms = is_float<Real> ? 8 : 13;
  return power * polynomial(inverse_factorials<Real, terms, 0, 1>, rest);
}

template <class Real>
Real log_two(Real x) {
  if (x == 0) return -std::numeric_limits<Real>::infinity();
  int whole = 0;
  Real rest = std::frexp(x, &whole);
  if (rest < 1 / std::numbers::sqrt2_v<Real>) {
    rest *= 2;
    --whole;
  }
  const Real z = (rest - 1) / (rest + 1);
  return static_cast<Real>(whole) + 2 * std::numbers::log2e_v<Real> * z * odd_series(z * z);
}

template float two_to_the(float);
template double two_to_the(double);
template float log_two(float);
template double log_two(double);

// `heading_of` and `direction_of` take off whole right angles, which is exact, and use the Taylor
// series on what is left.

Vec2 heading_of(float degrees) {
  if (!(std::abs(degrees) < 1e6f)) degrees = std::isfinite(degrees) ? std::fmod(degrees, 360.f) : 0;
  const auto quarters = static_cast<int>(degrees * (1.f / 90) + std::copysign(0.5f, degrees));
  const float x = (degrees - static_cast<float>(quarters) * 90) * (pi / 180);
  const float xx = x * x;
  const float sine = x + x * xx * (-1.f / 6 + xx * (1.f / 120 + xx * (-1.f / 5040 + xx / 362'880)));
  const float cosine = 1 + xx * (-0.5f + xx * (1.f / 24 + xx * (-1.f / 720 + xx * (1.f / 40'320))));
  const std::array<float, 4> sines{sine, cosine, 0 - sine, 0 - cosine};
  return {sines[(quarters + 1) & 3], sines[quarters & 3]};
}

Direction direction_of(double degrees) {
  // Past this, a double cannot tell one degree from the next.
  if (!(std::abs(degrees) < 1e16)) return {1, 0};
  const double whole = std::floor(degrees / 90 + 0.5);
  const auto quarters = static_cast<int>(whole - 4 * std::floor(whole / 4));
  const double x = (degrees - whole * 90) / degrees_a_radian;
  const double sine = x * polynomial(inverse_factorials<double, 8, 1, 2>, -x * x);
  const double cosine = polynomial(inverse_factorials<double, 9, 0, 2>, -x * x);
  const std::array<double, 4> sines{sine, cosine, 0 - sine, 0 - cosine};
  return {sines[(quarters + 1) & 3], sines[quarters & 3]};
}

double degrees_of(double x, double y) {
  const double longer = std::max(std::abs(x), std::abs(y));
  double slope = longer > 0 ? std::min(std::abs(x), std::abs(y)) / longer : 0;
  // Halving the angle twice brings it within the series' reach.
  for (int halving = 0; halving < 2; ++halving) slope /= 1 + std::sqrt(1 + slope * slope);
  double angle = 4 * degrees_a_radian * slope * odd_series(-slope * slope);
  if (std::abs(y) > std::abs(x)) angle = 90 - angle;
  return std::copysign(x < 0 ? 180 - angle : angle, y);
}

}  // namespace anima::detail
