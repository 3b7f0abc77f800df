#include <anima/stage/fixed_step.hpp>

#include <algorithm>

namespace anima {

FixedStep::FixedStep(Options options) {
  if (options.step > Time{}) options_.step = options.step;
  options_.max_steps = std::max(options.max_steps, 1);
}

int FixedStep::advance(Time elapsed) {
  const std::int64_t total = (banked_ + std::max(elapsed, Time{})).ticks();
  banked_ = Time::from_ticks(total % step().ticks());
  return static_cast<int>(std::min<std::int64_t>(total / step().ticks(), options_.max_steps));
}

float FixedStep::fraction() const {
  return static_cast<float>(banked_.seconds() / step().seconds());
}

}  // namespace anima
