#include "asset/import/lottie/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "asset/import/tree/keys.hpp"
#include "library/schema/limits.hpp"

namespace anima::detail::art::lottie {
namespace {

/// In seconds: two keys that are nearer than this might be written with one time.
constexpr double least_gap = 1.5e-4;
/// What one reading of one number counts for, in steps of about a multiplication.
constexpr std::size_t steps_a_reading = 200;
constexpr std::size_t most_samples = 500'000;
constexpr std::size_t steps_a_kept_key = 10'000;
/// Some are dropped later, as when two scales turn out to be one.
constexpr std::size_t most_kept_keys = 3 * max_clip_keys;
/// A forecast reads one of so many frames.
constexpr std::size_t forecast_stride = 128;

void check_samples(std::size_t count) {
  if (count > most_samples) throw Refusal{"a motion is over the limit of 500,000 samples"};
}

bool share_timing(std::span<const Knot> a, std::span<const Knot> b) {
  return std::ranges::equal(a, b, [](const Knot& x, const Knot& y) {
    return x.frame == y.frame && x.ease == y.ease && x.sampled == y.sampled;
  });
}

/// Where two keys fall on one time, the first comes just before, and holds.
void part_jumps(std::vector<Key>& keys) {
  for (std::size_t i = keys.size() - 1; i > 0; --i) {
    if (keys[i].time - keys[i - 1].time >= least_gap * 0.99) continue;
    keys[i - 1].time = keys[i].time - least_gap;
    keys[i].ease = {.hold = true};
  }
}

}  // namespace

Timeline Timeline::during(double in, double out) const {
  Timeline shown = *this;
  if (!remaps_.empty()) return shown;
  shown.first_ = std::max(first_, moment_of(in));
  shown.last_ = std::min(last_, moment_of(out));
  return shown;
}

Timeline Timeline::shifted(double start, double stretch) const {
  Timeline inner = *this;
  const double scale = scale_ / stretch;
  if (remaps_.empty() && scale > 1e-6 && scale < 1e6) {
    inner.scale_ = scale;
    inner.offset_ = (offset_ - start) / stretch;
  } else {
    inner.remaps_.emplace_back([start, stretch](double frame) {
      return std::clamp((frame - start) / stretch, -1e9, 1e9);
    });
  }
  return inner;
}

Timeline Timeline::remapped(const Signal& frame, double end) const {
  if (remaps_.empty()) {
    // One that only shifts and stretches while it shows leaves the artist's keys as they are.
    const double from = first_frame();
    const double to = frame_at(last_);
    const double pace = (frame(to) - frame(from)) / (to - from);
    const auto on_line = [&](double at) {
      return std::abs(frame(from) + pace * (at - from) - frame(at)) < 0.01;
    };
    if (pace > 1e-3 && std::ranges::all_of(frames({&frame, 1}), on_line)) {
      return shifted(from - frame(from) / pace, 1 / pace);
    }
  }
  Timeline inner = *this;
  inner.remaps_.emplace_back([frame, end](double outer) {
    const double shown = frame(outer);
    return shown == end ? end - 1 : shown;
  });
  return inner;
}

void Timeline::charge_kept_keys(std::size_t count) const {
  work_->kept_keys += count;
  if (work_->kept_keys > most_kept_keys)
    throw Refusal{"it is over the limit of 100,000 keys a clip"};
  charge(steps_a_kept_key * count);
}

double Timeline::frame_at(double moment) const {
  charge(steps_a_reading * remaps_.size());
  double frame = scale_ * moment + offset_;
  for (const Signal::Formula& remap : remaps_) frame = remap(frame);
  return frame;
}

std::vector<double> Timeline::moments(double from, double to, std::span<const double> knots) const {
  from = std::clamp(from, first_, last_);
  to = std::clamp(to, first_, last_);
  charge(static_cast<std::size_t>(to - from) * steps_a_reading);
  std::vector<double> all{from};
  auto whole = static_cast<long>(from) + 1;
  const auto go_on_to = [&](double moment) {
    for (; static_cast<double>(whole) < moment; ++whole) all.push_back(static_cast<double>(whole));
    all.push_back(moment);
  };
  for (const double frame : knots) {
    if (moment_of(frame) > from && moment_of(frame) < to) go_on_to(moment_of(frame));
  }
  go_on_to(to);
  const auto too_near = [&](double a, double b) { return b - a < least_gap * rate_; };
  all.erase(std::unique(all.begin(), all.end(), too_near), all.end());
  return all;
}

std::vector<double> Timeline::active_moments(std::span<const Signal> inputs) const {
  if (!remaps_.empty()) return moments(first_, last_, {});
  const std::vector<double> knots = frames_of(inputs);
  if (knots.empty()) return {first_};
  // A first knot may be a jump.
  return moments(moment_of(knots.front()) - 1, moment_of(knots.back()), knots);
}

bool Timeline::skims(std::span<const double> moments) const {
  return work_->forecast && moments.size() > forecast_stride;
}

void Timeline::visit_each(std::span<const double> moments, const Visitor& visit) const {
  const std::size_t stride = skims(moments) ? forecast_stride : 1;
  work_->skimmed = work_->skimmed || stride > 1;
  while (!moments.empty()) {
    work_->weight = std::min(stride, moments.size());
    visit(moments[work_->weight - 1]);
    moments = moments.subspan(std::exchange(work_->weight, 1));
  }
}

std::size_t Timeline::visit_frames(std::span<const Signal> inputs, const Visitor& visit) const {
  const std::vector<double> all = active_moments(inputs);
  double last = all.front();
  visit(frame_at(last));
  visit_each(std::span(all).subspan(1), [&](double moment) {
    visit(frame_at((std::exchange(last, moment) + moment) / 2));
    visit(frame_at(moment));
  });
  return 2 * all.size() - 1;
}

std::vector<double> Timeline::frames(std::span<const Signal> inputs) const {
  std::vector<double> frames;
  visit_frames(inputs, [&](double frame) { frames.push_back(frame); });
  return frames;
}

void Timeline::refine(const Sampler& read, Key next, double tolerance,
                      std::vector<Key>& keys) const {
  const double middle = (keys.back().time + next.time) / 2;
  Key half{middle, read(frame_at(middle))};
  charge(steps_a_reading * half.value.size());
  bool strays = false;
  for (std::size_t i = 0; i < half.value.size(); ++i) {
    strays =
        strays || std::abs(half.value[i] - (keys.back().value[i] + next.value[i]) / 2) > tolerance;
  }
  if (strays && next.time - middle >= least_gap * rate_) {
    refine(read, std::move(half), tolerance, keys);
    return refine(read, std::move(next), tolerance, keys);
  }
  check_samples(keys.size() + 1);
  next.ease.hold = strays;
  keys.push_back(std::move(next));
}

void Timeline::follow(const Sampler& read, std::span<const double> moments, double tolerance,
                      std::vector<Key>& keys) const {
  check_samples(moments.size());
  keys.push_back({moments.front(), read(frame_at(moments.front()))});
  if (skims(moments.subspan(1))) tolerance = std::numeric_limits<double>::infinity();
  visit_each(moments.subspan(1), [&](double moment) {
    refine(read, {moment, read(frame_at(moment))}, tolerance, keys);
  });
}

std::vector<Key> Timeline::sample(const Sampler& read, std::span<const Signal> inputs,
                                  double tolerance) const {
  std::vector<Key> keys;
  follow(read, active_moments(inputs), tolerance, keys);
  for (Key& key : keys) key.time /= rate_;
  return keys;
}

std::vector<Key> Timeline::keys(std::span<const Signal> signals, double tolerance) const {
  const Sampler read = [&](double frame) {
    std::vector<double> values;
    values.reserve(signals.size());
    for (const Signal& signal : signals) values.push_back(signal(frame));
    return values;
  };
  const auto leader = std::ranges::find_if(signals, &Signal::moves);
  if (leader == signals.end()) return {{first_ / rate_, read(0)}};
  const std::span<const Knot> knots = leader->knots();
  charge(steps_a_reading * knots.size() * signals.size());
  const bool in_step = std::ranges::all_of(signals, [&](const Signal& signal) {
    return !signal.moves() || share_timing(signal.knots(), knots);
  });
  std::vector<Key> keys;
  if (!remaps_.empty() || !in_step || std::ranges::all_of(knots, &Knot::sampled)) {
    keys = fewest_keys(sample(read, signals, tolerance / 2), tolerance / 2);
    return keys_between(keys, first_ / rate_, last_ / rate_);
  }
  for (std::size_t k = 0; k < knots.size(); ++k) {
    Key key{moment_of(knots[k].frame), {}, knots[k].ease};
    for (const Signal& signal : signals)
      key.value.push_back(signal.moves() ? signal.knots()[k].value : signal(0));
    if (k > 0 && knots[k].sampled && key.time > first_ && keys.back().time < last_) {
      std::vector<Key> samples;
      follow(read, moments(keys.back().time, key.time, {}), tolerance / 2, samples);
      for (Key& each : fewest_keys(samples, tolerance / 2)) {
        const double gap = least_gap * rate_;
        if (each.time >= keys.back().time + gap && each.time <= key.time - gap)
          keys.push_back(std::move(each));
      }
      key.ease = {};
    }
    keys.push_back(std::move(key));
  }
  for (Key& key : keys) {
    // At 29.97 frames a second a jump is written a hair after its frame, which must not show it.
    const double whole = std::floor(key.time);
    if (key.ease.hold && key.time > whole + 1e-7)
      key.time = std::max(key.time, whole + least_gap * rate_);
    key.time /= rate_;
  }
  part_jumps(keys);
  return keys_between(keys, first_ / rate_, last_ / rate_);
}

}  // namespace anima::detail::art::lottie
