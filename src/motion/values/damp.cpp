#include <anima/motion/lerp.hpp>

#include "core/maths.hpp"

namespace anima::detail::motion {

double damped_share(Time half_life, Time step) {
  if (half_life <= Time{}) return 1;
  return step > Time{} ? 1 - two_to_the(-step.seconds() / half_life.seconds()) : 0;
}

}  // namespace anima::detail::motion
