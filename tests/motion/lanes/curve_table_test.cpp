#include "motion/playing.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

TEST(CurveTable, FollowsEveryNamedCurveAndStaysWithinItsEnds) {
  std::vector<Ease> curves;
  for (const std::string_view name : ease_names()) {
    if (name.starts_with("in_") || name.starts_with("out_")) curves.push_back(*parse_ease(name));
  }
  for_each_kernel([&](bool) {
    std::vector<float> values(curves.size());
    Tweener tweens;
    for (std::size_t i = 0; i < curves.size(); ++i) {
      tweens.play(to(&values[i], 1.f, 2048ms, curves[i]));
    }
    tweens.update(0s);
    ASSERT_EQ(values, std::vector<float>(curves.size()));
    for (int step = 1; step <= 2048; ++step) {
      tweens.update(1ms);
      for (std::size_t i = 0; i < curves.size(); ++i) {
        ASSERT_NEAR(values[i], curves[i](static_cast<float>(step) / 2048), 2e-6)
            << i << " " << step;
        ASSERT_TRUE(curves[i].reverses() || (values[i] >= 0 && values[i] <= 1)) << i << " " << step;
      }
    }
  });
}

}  // namespace
}  // namespace anima::testing
