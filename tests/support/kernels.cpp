#include "support/kernels.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#ifdef ANIMA_HAS_HIGHWAY
#include <hwy/targets.h>
#endif

namespace anima::testing {

void for_each_kernel(const std::function<void(bool plain)>& body) {
#ifdef ANIMA_HAS_HIGHWAY
  const auto force = [](std::int64_t target) {
    hwy::SetSupportedTargetsForTest(target);
    hwy::GetChosenTarget().Update(hwy::SupportedTargets());
  };
  std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  std::reverse(targets.begin(), targets.end());
  for (const std::int64_t target : targets) {
    const bool plain = (target & (HWY_SCALAR | HWY_EMU128)) != 0;
    SCOPED_TRACE(plain ? "plain" : hwy::TargetName(target));
    force(target);
    body(plain);
  }
  force(0);
#else
  body(true);
#endif
}

}  // namespace anima::testing
