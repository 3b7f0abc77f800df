#include "figure/model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <sstream>

namespace anima::testing {
namespace {

constexpr std::array channel_names{"x", "y", "rotation", "squash", "scale", "opacity"};
constexpr std::array<float, 6> lowest{-1, -1, -400, -0.1f, 0.9f, 0.6f};
constexpr std::array<float, 6> highest{1, 1, 400, 0.1f, 1.1f, 1.2f};
constexpr std::size_t scale = 4;
constexpr std::size_t opacity = 5;

constexpr std::array ease_names{
    "in_out_quad", "linear", "hold", "out_back", "in_out_sine",
    "out_bounce",  "settle", "ease", "out_expo", "linear(0, 0.8 20%, 1)"};

}  // namespace

Model::Model(std::uint32_t seed, int part_count, bool chain)
    : loop_(seed % 2 == 0), listed_(seed % 3 != 0) {
  std::mt19937 random{seed};
  const auto below = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
  const auto draw = [&](std::size_t channel) {
    return std::lerp(lowest[channel], highest[channel], static_cast<float>(below(1001)) / 1000);
  };

  // Parents are written after their children as often as before.
  std::vector<int> order(part_count);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin() + 1, order.end(), random);
  parts_.resize(part_count);
  for (int i = 0; i < part_count; ++i) {
    Part& part = parts_[order[i]];
    part.parent = i == 0 ? -1 : order[chain ? i - 1 : below(i)];
    for (std::size_t channel = 0; channel < opacity; ++channel) part.rest[channel] = draw(channel);
    part.rest[opacity] = std::min(1.f, draw(opacity));
    part.lag = chain ? 1 + below(900) : i > 0 && below(3) == 0 ? 10 * below(130) : 0;
    part.pin = i > 0 && part.lag > 0 && below(chain ? 40 : 2) == 0;
  }

  // One clip in four has more curves than a track's bit set can name.
  const bool many_eases = seed % 4 == 1;
  int eases_made = 0;
  for (int t = 0; t < 12; ++t) {
    Track& track = tracks_.emplace_back();
    track.part = below(5) == 0 && !chain ? -1 : below(part_count);
    track.channel = below(6);
    track.stagger = track.part < 0 ? 10 * below(20) : 0;
    const int gap = std::array{30, 200, 400, 2000}[below(4)];
    const bool one_ease = below(2) == 0;
    for (int ms = 10 * below(20); ms <= duration_; ms += 10 + 10 * below(gap / 10)) {
      std::string ease = ease_names[one_ease ? t % ease_names.size() : below(ease_names.size())];
      if (many_eases && !one_ease) ease = "overshoot(0." + std::to_string(++eases_made) + ")";
      track.keys.push_back(
          {ms, draw(track.channel) / (track.channel == 2 && gap == 30 ? 40 : 1), ease});
    }
  }
}

std::string Model::toml() const {
  std::ostringstream out;
  out.precision(9);
  out << "[[figure]]\nname = 'model'\n" << (listed_ ? "clips = ['move']\n" : "");
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const Part& part = parts_[i];
    out << "[[figure.part]]\nshape = 'orb'\nname = 'p" << i << "'\n";
    if (part.parent >= 0) out << "parent = 'p" << part.parent << "'\n";
    if (part.lag > 0) out << "lag = " << part.lag / 1000.0 << '\n';
    if (part.pin) out << "pin = true\n";
    for (std::size_t c = 0; c < 6; ++c) out << channel_names[c] << " = " << part.rest[c] << '\n';
  }
  out << "[[clip]]\nname = 'move'\nduration = " << duration_ / 1000.0 << '\n'
      << (loop_ ? "loop = true\n" : "");
  for (const Track& track : tracks_) {
    out << "[[clip.track]]\npart = 'p" << (track.part < 0 ? "*" : std::to_string(track.part))
        << "'\nchannel = '" << channel_names[track.channel]
        << "'\nstagger = " << track.stagger / 1000.0 << "\nkeys = [";
    for (const Key& key : track.keys) {
      out << '[' << key.ms / 1000.0 << ", " << key.value << ", '" << key.ease << "'],";
    }
    out << "]\n";
  }
  return out.str();
}

float Model::value(const Track& track, int ms, bool reduced) const {
  if (loop_) ms = (ms % duration_ + duration_) % duration_;
  const auto level = [&](const Key& key) {
    if (!reduced || track.channel == opacity) return key.value;
    return std::lerp(track.channel == scale ? 1.f : 0.f, key.value, 0.35f);
  };
  const auto to = std::ranges::find_if(track.keys, [&](const Key& key) { return key.ms > ms; });
  if (to == track.keys.begin()) return level(*to);
  const Key& from = *(to - 1);
  if (to == track.keys.end()) return level(from);
  Ease curve = *parse_ease(to->ease);
  if (reduced && curve.reverses()) curve = ease::in_out_quad;
  const float progress = static_cast<float>(ms - from.ms) / static_cast<float>(to->ms - from.ms);
  return std::lerp(level(from), level(*to), curve(progress));
}

PartPose Model::local(int part, int ms, bool reduced) const {
  Channels now = parts_[part].rest;
  for (const Track& track : tracks_) {
    if ((reduced && loop_) || (track.part >= 0 && track.part != part)) continue;
    const float moved = value(track, ms - part * track.stagger, reduced);
    float& sum = now[track.channel];
    sum = track.channel >= scale ? sum * moved : sum + moved;
  }
  const auto [x, y, rotation, squash, size, alpha] = now;
  return {Affine::translate({x, y}) * Affine::rotate(rotation) *
              Affine::scale(size * std::exp(squash), size * std::exp(-squash)),
          std::clamp(alpha, 0.f, 1.f)};
}

PartPose Model::trail(int part, int ms, bool reduced) const {
  if (part < 0) return {};
  const int then = ms - parts_[part].lag;
  const PartPose above = trail(parts_[part].parent, then, reduced);
  const PartPose own = local(part, then, reduced);
  return {above.matrix * own.matrix, above.opacity * own.opacity};
}

PartPose Model::pose(int part, int ms, bool reduced) const {
  PartPose posed = trail(part, ms, reduced);
  int pinned = part;
  while (pinned >= 0 && !parts_[pinned].pin) pinned = parts_[pinned].parent;
  if (pinned < 0) return posed;
  const Affine own = local(pinned, ms - parts_[pinned].lag, reduced).matrix;
  const Vec2 held = pose(parts_[pinned].parent, ms, reduced).matrix * Vec2{own.e, own.f};
  const Vec2 shift = held - trail(pinned, ms, reduced).matrix * Vec2{};
  posed.matrix = Affine::translate(shift) * posed.matrix;
  return posed;
}

}  // namespace anima::testing
