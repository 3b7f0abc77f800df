// The runtime's own powers and angles, held to the C library's.

#include "core/maths.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "core/sort.hpp"

namespace anima::detail {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

TEST(Maths, PowersAndLogarithms) {
  for (int step = -10'000; step <= 10'000; ++step) {
    const double x = step * 0.1003;
    ASSERT_NEAR(two_to_the(x) / std::exp2(x), 1, 1e-15) << x;
    ASSERT_NEAR(log_two(std::exp2(x)), x, 1e-15 * (1 + std::abs(x))) << x;
    const auto small = static_cast<float>(x / 10);
    ASSERT_NEAR(two_to_the(small) / std::exp2(double{small}), 1, 3e-7) << small;
    ASSERT_NEAR(log_two(std::exp2(small)), small, 3e-7 * (1 + std::abs(small))) << small;
  }
  EXPECT_EQ(two_to_the(-3.0), 0.125);
  EXPECT_EQ(two_to_the(log_two(0.f)), 0);
  EXPECT_EQ(two_to_the(-infinity), 0);
  EXPECT_EQ(two_to_the(1e300), infinity);
  EXPECT_TRUE(std::isnan(two_to_the(std::nanf(""))));
}

TEST(Maths, Angles) {
  for (int step = -10'000; step <= 10'000; ++step) {
    const double degrees = step * 0.0731;
    const double cosine = std::cos(degrees / degrees_a_radian);
    const double sine = std::sin(degrees / degrees_a_radian);
    ASSERT_NEAR(direction_of(degrees).cosine, cosine, 4e-15) << degrees;
    ASSERT_NEAR(direction_of(degrees).sine, sine, 4e-15) << degrees;
    ASSERT_NEAR(heading_of(static_cast<float>(degrees)).y, sine, 1e-6) << degrees;
    ASSERT_NEAR(degrees_of(3 * cosine, 3 * sine), std::remainder(degrees, 360), 1e-12) << degrees;
  }
  EXPECT_EQ(direction_of(360e9 + 270).sine, -1);
  EXPECT_EQ(direction_of(infinity).cosine, 1);
  EXPECT_EQ(degrees_of(0, 0), 0);
  EXPECT_EQ(degrees_of(-1, 0), 180);
}

TEST(Maths, ShellSortAgreesWithTheStandardOne) {
  std::mt19937 dice{1};
  for (std::size_t count = 0; count < 300; ++count) {
    std::vector<unsigned> items(count);
    for (unsigned& item : items) item = dice() % 100;
    std::vector<unsigned> expected = items;
    std::ranges::sort(expected);
    shell_sort(std::span{items}, std::less<>());
    ASSERT_EQ(items, expected);
  }
}

}  // namespace
}  // namespace anima::detail
