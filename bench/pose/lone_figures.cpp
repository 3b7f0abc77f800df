// `pose_one`: 200 different figures of 30 parts, each on its own clip, with Bézier eases.

#include <algorithm>
#include <cstdio>

#include "measure.hpp"
#include "rig.hpp"

namespace anima::bench {
namespace {

constexpr std::size_t figure_count = 200;
constexpr std::size_t part_count = 30;

/// The rival keeps a cursor for each track, so it seldom searches, and reads each Bézier curve from
/// a table. All its figures share the sixteen tables, which stay in the first-level cache.
class CursorLoop {
 public:
  explicit CursorLoop(std::span<const Rig> rigs) : rigs_(rigs) {
    for (const auto& [x1, y1, x2, y2] : bezier_handles()) {
      const Ease curve = ease::cubic_bezier(x1, y1, x2, y2);
      for (std::size_t i = 0; i < table_size; ++i) {
        tables_.push_back(curve(static_cast<float>(i) / table_steps));
      }
    }
    for (const Rig& rig : rigs) {
      for (const Part& part : rig) {
        for (const Keys* keys : {&part.rotation, &part.y, &part.scale}) add_track(*keys);
      }
    }
    cursors_.resize(segments_.size() / key_count);
  }

  void pose(std::span<const float> times, std::span<PartPose> poses) {
    std::size_t track = 0;
    for (std::size_t f = 0; f < rigs_.size(); ++f) {
      PartPose* out = &poses[f * part_count];
      for (std::size_t p = 0; p < part_count; ++p, track += 3) {
        compose_by_hand(rigs_[f][p], sample(track, times[f]), sample(track + 1, times[f]),
                        sample(track + 2, times[f]), out, out[p]);
      }
    }
  }

 private:
  static constexpr std::size_t table_steps = 256;
  static constexpr std::size_t table_size = table_steps + 2;

  struct Segment {
    float begin, end, steps_a_second, start, rise;
    std::uint32_t table;
  };

  void add_track(const Keys& keys) {
    for (std::size_t k = 1; k < key_count; ++k) {
      segments_.push_back({keys.times[k - 1], keys.times[k],
                           table_steps / (keys.times[k] - keys.times[k - 1]), keys.values[k - 1],
                           keys.values[k] - keys.values[k - 1],
                           static_cast<std::uint32_t>(keys.eases[k] * table_size)});
    }
    segments_.emplace_back();
  }

  float sample(std::size_t track, float t) {
    const Segment* const first = &segments_[track * key_count];
    std::uint8_t& cursor = cursors_[track];
    if (t < first[cursor].begin) cursor = 0;
    while (t > first[cursor].end) ++cursor;
    const Segment& segment = first[cursor];
    const float steps = (t - segment.begin) * segment.steps_a_second;
    const auto whole = static_cast<int>(steps);
    const float* entry = &tables_[segment.table + whole];
    const float eased = entry[0] + (entry[1] - entry[0]) * (steps - static_cast<float>(whole));
    return segment.start + segment.rise * eased;
  }

  std::span<const Rig> rigs_;
  std::vector<float> tables_;
  std::vector<Segment> segments_;
  std::vector<std::uint8_t> cursors_;
};

}  // namespace

void race_lone_figures() {
  std::mt19937 random{1};
  std::vector<Rig> rigs;
  std::string toml;
  for (std::size_t f = 0; f < figure_count; ++f) {
    const std::string name = "rig" + std::to_string(f);
    rigs.push_back(random_rig(part_count, random));
    toml += figure_toml(rigs[f], name, "clips = ['" + name + "']") + clip_toml(rigs[f], name, true);
  }
  const Library library = must_load(toml);
  std::vector<Player> players;
  players.reserve(figure_count);
  for (std::size_t f = 0; f < figure_count; ++f) {
    players.emplace_back(library.figure("rig" + std::to_string(f)));
  }
  scatter(players, random);

  CursorLoop loop{rigs};
  std::vector<float> times(figure_count);
  std::vector<PartPose> theirs(figure_count * part_count);
  Poses ours;
  const auto next_frame = [&] {
    for (std::size_t f = 0; f < figure_count; ++f) {
      players[f].update();
      times[f] = static_cast<float>(players[f].time().seconds());
    }
  };
  const std::array<Contender, 2> contenders{{
      {"Anima", [&] { ours.pose(players); }, next_frame},
      {"cursors and tables", [&] { loop.pose(times, theirs); }},
  }};
  const std::vector<double> least = race(contenders, 600);

  for (std::size_t i = 0; i < theirs.size(); ++i) {
    require(agree(ours[i / part_count][i % part_count], theirs[i], 5e-3f),
            "both give the same poses, as nearly as tables can");
  }
  std::printf("%zu different figures of %zu parts, three %zu-key Bézier tracks a part\n",
              figure_count, part_count, key_count);
  print_ratio("pose_one", print_table(contenders, least, figure_count * part_count, "part"));
}

}  // namespace anima::bench
