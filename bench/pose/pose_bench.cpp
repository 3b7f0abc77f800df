// `pose`: 10,000 figures of 12 parts, with three 8-key tracks a part, playing one clip at random
// phases. Both sides write a matrix and an opacity for every part.

#include <anima/anima.hpp>
#include <anima/asset.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <random>
#include <sstream>
#include <vector>

#include "measure.hpp"

namespace {

using namespace anima;

constexpr std::size_t figure_count = 10'000;
constexpr std::size_t part_count = 12;
constexpr std::size_t key_count = 8;
constexpr float duration = 2;

struct Keys {
  std::array<float, key_count> times;
  std::array<float, key_count> values;
};

struct Part {
  int parent;
  Vec2 place;
  float angle;
  Keys rotation;
  Keys y;
  Keys scale;
};

using Rig = std::array<Part, part_count>;

Rig random_rig(std::mt19937& random) {
  const auto between = [&](float low, float high) {
    return std::uniform_real_distribution{low, high}(random);
  };
  const auto random_keys = [&](float low, float high) {
    Keys keys{};
    for (std::size_t k = 0; k < key_count; ++k) {
      const float jitter = k == 0 || k == key_count - 1 ? 0 : between(-0.3f, 0.3f);
      keys.times[k] = (static_cast<float>(k) + jitter) / (key_count - 1) * duration;
      keys.values[k] = between(low, high);
    }
    keys.values.back() = keys.values.front();
    return keys;
  };
  Rig rig{};
  for (std::size_t p = 0; p < part_count; ++p) {
    rig[p] = {p == 0 ? -1 : static_cast<int>(random() % p),
              {between(-1, 1), between(-1, 1)},
              between(-180, 180),
              random_keys(-40, 40),
              random_keys(-0.3f, 0.3f),
              random_keys(0.8f, 1.2f)};
  }
  return rig;
}

std::string toml_of(const Rig& rig) {
  std::ostringstream figure;
  std::ostringstream clip;
  figure.precision(9);
  clip.precision(9);
  figure << "[[figure]]\nname = 'rig'\nclips = ['move']\n";
  clip << "[[clip]]\nname = 'move'\nloop = true\nduration = " << duration << '\n';
  for (std::size_t p = 0; p < part_count; ++p) {
    const Part& part = rig[p];
    figure << "[[figure.part]]\nname = 'p" << p << "'\nshape = 'orb'\nx = " << part.place.x
           << "\ny = " << part.place.y << "\nrotation = " << part.angle << '\n';
    if (part.parent >= 0) figure << "parent = 'p" << part.parent << "'\n";
    const auto track = [&](const char* channel, const Keys& keys) {
      clip << "[[clip.track]]\npart = 'p" << p << "'\nchannel = '" << channel << "'\nkeys = [";
      for (std::size_t k = 0; k < key_count; ++k) {
        clip << '[' << keys.times[k] << ", " << keys.values[k] << "],";
      }
      clip << "]\n";
    };
    track("rotation", part.rotation);
    track("y", part.y);
    track("scale", part.scale);
  }
  return figure.str() + clip.str();
}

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
      // The compiler makes one `sincosf` of these.
      const float radians = (part.angle + sample(part.rotation, times[f])) * (pi / 180);
      const float sine = std::sin(radians);
      const float cosine = std::cos(radians);
      const float scale = sample(part.scale, times[f]);
      const Affine local{cosine * scale, sine * scale, -sine * scale,
                         cosine * scale, part.place.x, part.place.y + sample(part.y, times[f])};
      out[p] = {part.parent < 0 ? local : out[part.parent].matrix * local, 1};
    }
  }
}

bool agree(const PartPose& ours, const PartPose& theirs) {
  const Affine& m = ours.matrix;
  const Affine& n = theirs.matrix;
  const std::array gaps{m.a - n.a,
                        m.b - n.b,
                        m.c - n.c,
                        m.d - n.d,
                        m.e - n.e,
                        m.f - n.f,
                        ours.opacity - theirs.opacity};
  return std::all_of(gaps.begin(), gaps.end(), [](float gap) { return std::abs(gap) <= 1e-4f; });
}

}  // namespace

int main() {
  std::mt19937 random{1};
  const Rig rig = random_rig(random);
  const Result<Library> library = parse_library(toml_of(rig));
  bench::require(static_cast<bool>(library), "the rig loads\n" + library.error().message());

  std::vector<Player> players(figure_count, Player{library->figure("rig")});
  for (Player& player : players) {
    player.seek(seconds(std::uniform_real_distribution<double>{0, duration}(random)));
  }
  std::vector<float> times(figure_count);
  std::vector<PartPose> theirs(figure_count * part_count);
  Poses ours;

  const auto next_frame = [&] {
    for (Player& player : players) player.update();
  };
  const auto read_clocks = [&] {
    std::transform(players.begin(), players.end(), times.begin(), [](const Player& player) {
      return static_cast<float>(player.time().seconds());
    });
  };
  const std::array<bench::Contender, 2> contenders{{
      {"Anima", [&] { ours.pose(players); }, next_frame},
      {"a plain loop", [&] { plain_loop(rig, times, theirs); }, read_clocks},
  }};
  const std::vector<double> least = bench::race(contenders, 60);

  for (std::size_t i = 0; i < theirs.size(); ++i) {
    bench::require(agree(ours[i / part_count][i % part_count], theirs[i]),
                   "both give the same poses, within 1e-4");
  }
  std::printf("%zu figures of %zu parts, three %zu-key tracks a part\n", figure_count, part_count,
              key_count);
  bench::print_ratio("pose",
                     bench::print_table(contenders, least, figure_count * part_count, "part"));
}
