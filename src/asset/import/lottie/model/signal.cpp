#include "asset/import/lottie/model/signal.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace anima::detail::art::lottie {

Between locate(std::span<const Knot> knots, double frame) {
  const auto next = std::ranges::upper_bound(knots, frame + 1e-7, {}, &Knot::frame);
  const auto to = static_cast<std::size_t>(next - knots.begin());
  if (to == 0) return {};
  if (to == knots.size() || next->ease.hold) return {to - 1, to - 1};
  const double share = (frame - next[-1].frame) / (next->frame - next[-1].frame);
  return {to - 1, to, next->ease(std::clamp(share, 0.0, 1.0))};
}

Signal::Signal(std::vector<Knot> knots, Formula formula) {
  if (knots.empty()) return;
  constant_ = knots.front().value;
  if (std::ranges::all_of(
          knots, [&](const Knot& knot) { return knot.value == constant_ && !knot.sampled; }))
    return;
  motion_ = std::make_shared<const Motion>(Motion{std::move(knots), std::move(formula)});
}

Signal Signal::from(std::span<const Signal> inputs, Formula formula) {
  std::vector<Knot> knots;
  for (const double frame : frames_of(inputs)) knots.push_back({frame, formula(frame), {}, true});
  if (knots.empty()) return formula(0);
  return Signal(std::move(knots), std::move(formula));
}

Signal Signal::window(double from, double to) {
  if (!(from < to)) return 0;
  return Signal({{from - 1, 0}, {from, 1, {.hold = true}}, {to, 0, {.hold = true}}});
}

double Signal::operator()(double frame) const {
  if (!moves()) return constant_;
  if (motion_->formula) return motion_->formula(frame);
  const auto [from, to, progress] = locate(motion_->knots, frame);
  return std::lerp(motion_->knots[from].value, motion_->knots[to].value, progress);
}

std::span<const Knot> Signal::knots() const {
  return moves() ? motion_->knots : std::span<const Knot>();
}

std::pair<double, double> Signal::range() const {
  if (!moves()) return {constant_, constant_};
  const auto [least, most] = std::ranges::minmax(motion_->knots, {}, &Knot::value);
  return {least.value, most.value};
}

double Signal::largest() const {
  const auto [least, most] = range();
  return std::max(-least, most);
}

Signal Signal::mapped(double factor, double addend) const {
  if (!moves() || factor == 0) return constant_ * factor + addend;
  if (factor == 1 && addend == 0) return *this;
  std::vector<Knot> knots = motion_->knots;
  for (Knot& knot : knots) knot.value = knot.value * factor + addend;
  if (!motion_->formula) return Signal(std::move(knots));
  return Signal(std::move(knots),
                [*this, factor, addend](double frame) { return (*this)(frame)*factor + addend; });
}

Signal operator+(const Signal& a, const Signal& b) {
  if (!a.moves()) return b.mapped(1, a.constant_);
  if (!b.moves()) return a.mapped(1, b.constant_);
  return Signal::from(std::array{a, b}, [a, b](double frame) { return a(frame) + b(frame); });
}

Signal operator*(const Signal& a, const Signal& b) {
  if (!a.moves()) return b.mapped(a.constant_, 0);
  if (!b.moves()) return a.mapped(b.constant_, 0);
  return Signal::from(std::array{a, b}, [a, b](double frame) { return a(frame) * b(frame); });
}

std::vector<double> frames_of(std::span<const Signal> signals) {
  std::vector<double> frames;
  for (const Signal& signal : signals) {
    for (const Knot& knot : signal.knots()) frames.push_back(knot.frame);
  }
  std::ranges::sort(frames);
  frames.erase(std::ranges::unique(frames).begin(), frames.end());
  return frames;
}

}  // namespace anima::detail::art::lottie
