// `pose`: 10,000 figures of 12 parts, playing one clip at random phases. Both sides write a matrix
// and an opacity for every part. `pose_fade`: the same, all in a crossfade to a second clip.

#include <algorithm>
#include <cstdio>

#include "measure.hpp"
#include "rig.hpp"

namespace anima::bench {
namespace {

constexpr std::size_t figure_count = 10'000;
constexpr std::size_t part_count = 12;
constexpr int frame_count = 60;

/// The rival knows that every ease is `in_out_quad` and that nothing lags.
float sample(const Keys& keys, float t) {
  const auto to = std::upper_bound(keys.times.begin() + 1, keys.times.end() - 1, t);
  const auto k = static_cast<std::size_t>(to - keys.times.begin());
  const float u = (t - keys.times[k - 1]) / (keys.times[k] - keys.times[k - 1]);
  const float eased = u < 0.5f ? 2 * u * u : 1 - 2 * (1 - u) * (1 - u);
  return keys.values[k - 1] + (keys.values[k] - keys.values[k - 1]) * eased;
}

void plain_loop(const Rig& rig, std::span<const float> times, std::span<PartPose> poses) {
  for (std::size_t f = 0; f < times.size(); ++f) {
    PartPose* out = &poses[f * part_count];
    for (std::size_t p = 0; p < part_count; ++p) {
      const Part& part = rig[p];
      compose_by_hand(part, sample(part.rotation, times[f]), sample(part.y, times[f]),
                      sample(part.scale, times[f]), out, out[p]);
    }
  }
}

struct Crowd {
  Crowd() { scatter(players, random); }

  std::mt19937 random{1};
  Rig rig = random_rig(part_count, random);
  Rig other = random_rig(part_count, random);
  Library library = must_load(figure_toml(rig, "rig", "clips = ['move', 'other']") +
                              clip_toml(rig, "move", false) + clip_toml(other, "other", false));
  std::vector<Player> players{figure_count, Player{library.figure("rig")}};
};

void next_frame(std::span<Player> players) {
  for (Player& player : players) player.update();
}

float seconds_of(const Player& player) { return static_cast<float>(player.time().seconds()); }

}  // namespace

void race_crowd() {
  Crowd crowd;
  std::vector<float> times(figure_count);
  std::vector<PartPose> theirs(figure_count * part_count);
  Poses ours;
  const std::array<Contender, 2> contenders{{
      {"Anima", [&] { ours.pose(crowd.players); }, [&] { next_frame(crowd.players); }},
      {"a plain loop", [&] { plain_loop(crowd.rig, times, theirs); },
       [&] { std::ranges::transform(crowd.players, times.begin(), seconds_of); }},
  }};
  const std::vector<double> least = race(contenders, frame_count);

  for (std::size_t i = 0; i < theirs.size(); ++i) {
    require(agree(ours[i / part_count][i % part_count], theirs[i], 1e-4f),
            "both give the same poses, within 1e-4");
  }
  std::printf("%zu figures of %zu parts, three %zu-key tracks a part\n", figure_count, part_count,
              key_count);
  print_ratio("pose", print_table(contenders, least, figure_count * part_count, "part"));
}

void race_fading_crowd() {
  Crowd crowd;
  // Each fade lasts five seconds, and is at some point in its first three when the race begins.
  constexpr float fade = 5;
  std::vector<Player> fading = crowd.players;
  std::vector<Player> leaving = crowd.players;
  std::vector<float> faded;
  for (std::size_t f = 0; f < figure_count; ++f) {
    const Time lead = frames(static_cast<double>(crowd.random() % 180));
    fading[f].play(crowd.library.clip("other"), {.fade = seconds(fade)});
    fading[f].update(lead);
    leaving[f].update(lead + frames(frame_count));
    faded.push_back(static_cast<float>((lead + frames(frame_count)).seconds()) / fade);
  }
  Poses ours;
  Poses steady;
  const std::array<Contender, 2> contenders{{
      {"Anima, all fading", [&] { ours.pose(fading); }, [&] { next_frame(fading); }},
      {"Anima, none fading", [&] { steady.pose(crowd.players); },
       [&] { next_frame(crowd.players); }},
  }};
  const std::vector<double> least = race(contenders, frame_count);

  std::array<PartPose, part_count> wanted;
  for (std::size_t f = 0; f < figure_count; ++f) {
    const float weight = faded[f] * faded[f] * (3 - 2 * faded[f]);
    for (std::size_t p = 0; p < part_count; ++p) {
      const auto mix = [&](Keys Part::* keys) {
        return std::lerp(sample(crowd.rig[p].*keys, seconds_of(leaving[f])),
                         sample(crowd.other[p].*keys, seconds_of(fading[f])), weight);
      };
      compose_by_hand(crowd.rig[p], mix(&Part::rotation), mix(&Part::y), mix(&Part::scale),
                      wanted.data(), wanted[p]);
      require(agree(ours[f][p], wanted[p], 1e-4f), "the fades are a plain loop's, within 1e-4");
    }
  }
  std::printf("%zu figures of %zu parts, each between two clips\n", figure_count, part_count);
  print_ratio("pose_fade", print_table(contenders, least, figure_count * part_count, "part"));
}

}  // namespace anima::bench
