#include <anima/motion/spring.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/maths.hpp"

namespace anima::detail::motion {
namespace {

/// What a stretch of time does to an offset x and a velocity v.
struct Flow {
  double x_from_x;
  double x_from_v;
  double v_from_x;
  double v_from_v;
};

/// Solves x″ + 2ζωx′ + ω²x = 0.
Flow flow_over(double omega, double zeta, double time) {
  const double ring = omega * std::sqrt(1 - zeta * zeta);
  const double decay = e_to_the(-zeta * omega * time);
  const auto [cosine, sine] = direction_of(ring * time * degrees_a_radian);
  const double even = decay * cosine;
  const double odd = decay * (ring > 0 ? sine / ring : time);
  return {even + zeta * omega * odd, odd, -omega * omega * odd, even - zeta * omega * odd};
}

double size_of(std::span<const double> numbers) {
  double sum = 0;
  for (const double number : numbers) sum += number * number;
  return std::sqrt(sum);
}

double omega_of(const SpringOptions& options) { return 2 / options.smooth_time.seconds(); }

/// The spring only loses energy, so it will never go faster than this.
double top_speed(double omega, std::span<const double> offset, std::span<const double> velocity) {
  return size_of(std::array{omega * size_of(offset), size_of(velocity)});
}

/// The share of `size` that fits within `most`.
double share_within(double size, double most) { return size > most ? most / size : 1; }

void follow(const Flow& flow, std::span<double> offset, std::span<double> velocity, double furthest,
            double fastest) {
  const auto move = [&](std::size_t i) {
    return (flow.x_from_x - 1) * offset[i] + flow.x_from_v * velocity[i];
  };
  double squares = 0;
  for (std::size_t i = 0; i < offset.size(); ++i) squares += move(i) * move(i);
  const double share = share_within(std::sqrt(squares), furthest);
  for (std::size_t i = 0; i < offset.size(); ++i) {
    const double moved = move(i) * share;
    velocity[i] = flow.v_from_x * offset[i] + flow.v_from_v * velocity[i];
    offset[i] += moved;
  }
  const double slowing = share_within(size_of(velocity), fastest);
  for (double& speed : velocity) speed *= slowing;
}

}  // namespace

void advance_spring(const SpringOptions& options, std::span<double> offset,
                    std::span<double> velocity, Time step) {
  constexpr double unlimited = std::numeric_limits<double>::infinity();
  const bool capped = options.max_speed < unlimited;
  const double cap = capped ? std::max<double>(options.max_speed, 0) : unlimited;
  const double omega = options.smooth_time > Time{} ? omega_of(options) : 1e12;
  const double zeta = options.bounce > 0 ? 1 - std::min<double>(options.bounce, 0.999) : 1;

  // While the cap may bite there is no closed form, so that part is cut into short slices.
  constexpr double most_slices = 4096;
  double left = step.seconds();
  const double slice = std::max(0.02 / omega, left / most_slices);
  if (capped && top_speed(omega, offset, velocity) > cap) {
    const Flow flow = flow_over(omega, zeta, slice);
    while (left > slice && top_speed(omega, offset, velocity) > cap) {
      follow(flow, offset, velocity, cap * slice, cap);
      left -= slice;
    }
  }
  follow(flow_over(omega, zeta, left), offset, velocity, cap * left, cap);

  // It comes to rest exactly, instead of creeping through ever smaller numbers.
  const double energy = top_speed(omega, offset, velocity) / omega;
  if (energy < 1e-12 || !std::isfinite(energy)) {
    std::fill(offset.begin(), offset.end(), 0);
    std::fill(velocity.begin(), velocity.end(), 0);
  }
}

bool spring_settled(const SpringOptions& options, std::span<const double> offset,
                    std::span<const double> velocity, double tolerance) {
  if (options.smooth_time <= Time{}) return size_of(offset) <= tolerance;
  return top_speed(omega_of(options), offset, velocity) <= tolerance * omega_of(options);
}

}  // namespace anima::detail::motion
