#pragma once

// One number of a Lottie layer as it changes from frame to frame. It keeps the artist's keys for as
// long as arithmetic allows, and marks the stretches that only sampling can follow.

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "asset/import/tree/drawing.hpp"

namespace anima::detail::art::lottie {

struct Knot {
  double frame = 0;
  double value = 0;
  /// Of the approach to it, unless that is `sampled`.
  Easing ease{};
  bool sampled = false;
};

/// How far a frame is between two knots, eased.
struct Between {
  std::size_t from = 0;
  std::size_t to = 0;
  double progress = 0;
};

/// Of knots, of which there is at least one.
[[nodiscard]] Between locate(std::span<const Knot> knots, double frame);

/// It stands still before its first knot and after its last. Copies are cheap.
class Signal {
 public:
  using Formula = std::function<double(double frame)>;

  Signal(double constant = 0) : constant_(constant) {}
  /// Frames may not fall. A formula gives the value in place of the knots.
  explicit Signal(std::vector<Knot> knots, Formula formula = {});

  /// One that `formula` works out from `inputs`.
  [[nodiscard]] static Signal from(std::span<const Signal> inputs, Formula formula);
  /// 1 from one frame up to another, and else 0.
  [[nodiscard]] static Signal window(double from, double to);

  [[nodiscard]] double operator()(double frame) const;
  [[nodiscard]] bool moves() const { return motion_ != nullptr; }
  [[nodiscard]] bool is(double value) const { return !moves() && constant_ == value; }
  /// None unless it moves.
  [[nodiscard]] std::span<const Knot> knots() const;
  /// The least and the most that it is at a knot.
  [[nodiscard]] std::pair<double, double> range() const;
  [[nodiscard]] double largest() const;

  friend Signal operator+(const Signal& a, const Signal& b);
  friend Signal operator*(const Signal& a, const Signal& b);
  friend Signal operator-(const Signal& a, const Signal& b) { return a + b * -1; }

 private:
  struct Motion {
    std::vector<Knot> knots;
    Formula formula;
  };

  [[nodiscard]] Signal mapped(double factor, double addend) const;

  double constant_ = 0;
  std::shared_ptr<const Motion> motion_;
};

/// The frames of all their knots, in order and each once.
[[nodiscard]] std::vector<double> frames_of(std::span<const Signal> signals);

struct Signal2 {
  [[nodiscard]] Vec2 operator()(double frame) const {
    return {static_cast<float>(x(frame)), static_cast<float>(y(frame))};
  }
  [[nodiscard]] bool moves() const { return x.moves() || y.moves(); }

  Signal x{};
  Signal y{};
};

}  // namespace anima::detail::art::lottie
