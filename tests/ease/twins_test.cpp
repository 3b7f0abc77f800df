// The curves on vectors, against the plain ones.

#ifdef ANIMA_HAS_HIGHWAY

#include <gtest/gtest.h>

#include <cmath>

#include "samples.hpp"
#include "support/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "twins_test.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

#include "ease/ease-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace anima::detail::HWY_NAMESPACE {

void ease_in_place(const Ease& ease, float* values, std::size_t count) {
  const hn::CappedTag<float, 16> d;
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    hn::StoreU(ease_lanes(d, ease, hn::LoadU(d, values + i)), d, values + i);
  }
}

}  // namespace anima::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace anima::detail {

HWY_EXPORT(ease_in_place);

TEST(Twins, EveryCurveOnVectorsIsThePlainOne) {
  std::vector<float> times{NAN, -1, 0, 1, 2, INFINITY, 1e-6f, 1 - 1e-6f};
  for (int i = 1; times.size() < 1008; ++i) times.push_back(static_cast<float>(i) / 1000);
  const std::vector<Ease> curves = testing::sample_curves();
  testing::for_each_kernel([&](bool) {
    for (std::size_t c = 0; c < curves.size(); ++c) {
      std::vector<float> values = times;
      HWY_DYNAMIC_DISPATCH(ease_in_place)(curves[c], values.data(), values.size());
      for (std::size_t i = 0; i < times.size(); ++i) {
        ASSERT_NEAR(values[i], curves[c](times[i]), i < 6 ? 0 : 1e-4) << c << " at " << times[i];
      }
    }
  });
}

}  // namespace anima::detail
#endif

#endif
