#pragma once

// How a composition's frames lie in the whole animation, and the turning of its signals into keys:
// the artist's own where the format can say them, and else as few samples as follow them closely.

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "asset/import/lottie/model/signal.hpp"

namespace anima::detail::art::lottie {

/// What the timelines of one pass over an animation share.
struct Work {
  Budget steps{4'000'000'000, "steps of work, where every copy and every sampled frame counts"};
  /// A forecast reads only some frames of a long motion, and is charged for them all. So it soon
  /// meets a limit that the true pass would.
  bool forecast = false;
  /// Whether it has left any out. If not, it was as good as the true pass.
  bool skimmed = false;
  /// How many frames the one that is being read stands for.
  std::size_t weight = 1;
  std::size_t kept_keys = 0;
};

/// A moment is a frame of the whole animation, counted from its in point.
class Timeline {
 public:
  using Sampler = std::function<std::vector<double>(double frame)>;
  using Visitor = std::function<void(double)>;

  /// The whole animation's. `work` is charged for each number that is worked out.
  Timeline(double in, double out, double rate, Work& work)
      : offset_(in), last_(out - in), rate_(rate), work_(&work) {}

  /// This one, for something that shows only between two of its frames.
  [[nodiscard]] Timeline during(double in, double out) const;
  /// That of a composition which starts at one of this one's frames, and is stretched.
  [[nodiscard]] Timeline shifted(double start, double stretch) const;
  /// That of a composition whose frame a signal gives. As in lottie-web, the frame `end` itself
  /// shows the one before it.
  [[nodiscard]] Timeline remapped(const Signal& frame, double end) const;

  [[nodiscard]] bool empty() const { return !(first_ < last_); }
  [[nodiscard]] double first_frame() const { return frame_at(first_); }
  /// Visits frames that it shows, near enough together to see all that `inputs` do. Gives their
  /// number, with those that a forecast leaves out.
  std::size_t visit_frames(std::span<const Signal> inputs, const Visitor& visit) const;
  [[nodiscard]] std::vector<double> frames(std::span<const Signal> inputs) const;

  /// Keys of as many numbers as there are signals; a single key if nothing changes while it shows.
  [[nodiscard]] std::vector<Key> keys(std::span<const Signal> signals, double tolerance) const;
  /// Linear and held keys that follow `read`, which depends on `inputs`; they are not yet thinned.
  [[nodiscard]] std::vector<Key> sample(const Sampler& read, std::span<const Signal> inputs,
                                        double tolerance) const;

  void charge(std::size_t steps) const { work_->steps.spend(steps * work_->weight); }
  void charge_kept_keys(std::size_t count) const;

 private:
  [[nodiscard]] double frame_at(double moment) const;
  /// Only if it is not remapped.
  [[nodiscard]] double moment_of(double frame) const { return (frame - offset_) / scale_; }
  /// Whole frames, those of knots, and both ends, from one moment to another. Knots are in order.
  [[nodiscard]] std::vector<double> moments(double from, double to,
                                            std::span<const double> knots) const;
  /// The stretch of moments in which those knots can make a difference.
  [[nodiscard]] std::vector<double> active_moments(std::span<const Signal> inputs) const;
  [[nodiscard]] bool skims(std::span<const double> moments) const;
  /// Visits each, or if it skims them, some that stand for the rest.
  void visit_each(std::span<const double> moments, const Visitor& visit) const;
  /// Appends keys, whose times are still moments.
  void follow(const Sampler& read, std::span<const double> moments, double tolerance,
              std::vector<Key>& keys) const;
  void refine(const Sampler& read, Key next, double tolerance, std::vector<Key>& keys) const;

  /// A frame is `scale_ * moment + offset_`, which is then put through `remaps_` in turn.
  double scale_ = 1;
  double offset_ = 0;
  std::vector<Signal::Formula> remaps_;
  /// The moments in which it shows.
  double first_ = 0;
  double last_ = 0;
  double rate_ = 30;
  Work* work_;
};

}  // namespace anima::detail::art::lottie
