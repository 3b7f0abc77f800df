#include <anima/ease/ease.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>
#include <set>

#include "samples.hpp"
#include "support/files.hpp"

namespace anima::testing {
namespace {

void expect_table(const char* file, double tolerance, std::size_t curve_count) {
  std::set<std::string> seen;
  for (const std::vector<std::string>& row : read_csv(source_path(file))) {
    std::vector<float> storage;
    const Result<Ease> curve = parse_ease(row[0], storage);
    ASSERT_TRUE(curve) << curve.error().message();
    EXPECT_NEAR((*curve)(std::stof(row[1])), std::stod(row[2]), tolerance)
        << row[0] << " " << row[1];
    seen.insert(row[0]);
  }
  EXPECT_EQ(seen.size(), curve_count);
}

template <class F>
void expect_formula(const Ease& curve, const F& formula) {
  for (int i = 1; i < 64; ++i) {
    EXPECT_NEAR(curve(static_cast<float>(i) / 64), formula(i / 64.0), 1e-5) << i;
  }
}

TEST(Curves, PennersMatchTheReference) { expect_table("tests/data/penner.csv", 1e-5, 31); }

TEST(Curves, ThoseOfCssMatchABrowser) { expect_table("tests/data/css_easing.csv", 1e-4, 28); }

TEST(Curves, TheRestMatchTheirFormulas) {
  using std::exp;
  using std::pow;
  const auto back = [](double t) { return 4 * t * t * t - 3 * t * t; };
  const auto logistic = [](double t) { return 1 / (1 + exp(5 - 10 * t)); };
  expect_formula(ease::in_poly(), [](double t) { return pow(t, 6); });
  expect_formula(ease::out_poly(2.5f), [](double t) { return 1 - pow(1 - t, 2.5); });
  expect_formula(ease::in_out_poly(7),
                 [](double t) { return t < 0.5 ? pow(2 * t, 7) / 2 : 1 - pow(2 - 2 * t, 7) / 2; });
  expect_formula(ease::anticipate(3), back);
  expect_formula(ease::overshoot(3), [&](double t) { return 1 - back(1 - t); });
  expect_formula(ease::settle(2), [](double t) {
    return 1 - exp(-2 * t) * std::cos(3 * std::numbers::pi * t) - t * exp(-2);
  });
  expect_formula(ease::sigmoid, [&](double t) {
    return (logistic(t) - logistic(0)) / (logistic(1) - logistic(0));
  });
  expect_formula(ease::hold, [](double) { return 0; });
}

TEST(Curves, ASpringOvershootsAsItsDampingRatioSaysAndComesToRest) {
  for (const double bounce : {0.0, 0.3, 0.6, 0.9}) {
    const Ease curve = ease::spring(static_cast<float>(bounce));
    float highest = 0;
    for (int i = 0; i <= 4000; ++i)
      highest = std::max(highest, curve(static_cast<float>(i) / 4000));
    const double ratio = 1 - bounce;
    const double over = bounce == 0 ? 0 : exp(-std::numbers::pi * ratio / sqrt(1 - ratio * ratio));
    EXPECT_NEAR(highest, 1 + over, 2e-3) << bounce;
    EXPECT_NEAR(curve(0.98f), 1, 2e-3) << bounce;
  }
}

TEST(Curves, AllAreExactAtTheEndsAndFiniteBetween) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  std::vector<Ease> curves = sample_curves();
  curves.insert(curves.end(), {ease::in_poly(NAN), ease::overshoot(infinity), ease::spring(7),
                               ease::steps(-1), [](float t) { return 1 / (t - 0.5f); }});
  for (const Ease& curve : curves) {
    for (const float t : {0.f, -1.f, -infinity, NAN}) EXPECT_EQ(curve(t), 0);
    for (const float t : {1.f, 2.f, infinity}) EXPECT_EQ(curve(t), 1);
    for (const float t : {1e-42f, 1e-7f, 0.5f, 1 - 0x1p-24f}) EXPECT_TRUE(std::isfinite(curve(t)));
  }
}

TEST(Curves, ReversesSaysWhetherOneEverTurnsBack) {
  const std::vector<Ease> curves = sample_curves();
  for (std::size_t c = 0; c < curves.size(); ++c) {
    bool turns = false;
    float highest = 0;
    for (int i = 1; i <= 2000; ++i) {
      const float value = curves[c](static_cast<float>(i) / 2000);
      turns = turns || value < highest - 1e-5f;
      highest = std::max(highest, value);
    }
    EXPECT_EQ(curves[c].reverses(), turns) << c;
  }
}

float penner_quad(float elapsed, float begin, float change, float duration) {
  return begin + change * (elapsed / duration) * (elapsed / duration);
}

TEST(Curves, ALevelLineThroughStopsThatAllButTouchStaysLevel) {
  EXPECT_EQ((*parse_ease("linear(0, 0.8 0% 1e-37%)"))(0.5f), 0.8f);
}

TEST(Curves, AUsersFunctionIsWrapped) {
  const Ease smooth = [](float t) { return t * t * (3 - 2 * t); };
  const Ease springy = ease::spring(0.5f);
  const Result<Ease> from_a_file = parse_ease("cubic-bezier(0.2, 0, 0, 1)");
  EXPECT_EQ(smooth(0.25f), 0.15625f);
  EXPECT_TRUE(springy.reverses());
  EXPECT_TRUE(from_a_file);
  EXPECT_EQ(Ease(penner_quad)(0.5f), 0.25f);
  EXPECT_EQ(Ease([offset = 5.f](float t) { return t + offset; })(0), 0);
}

}  // namespace
}  // namespace anima::testing
