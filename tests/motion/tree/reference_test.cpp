#include <anima/motion/lerp.hpp>

#include <nlohmann/json.hpp>

#include "motion/playing.hpp"
#include "support/files.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

using nlohmann::json;
using Values = std::array<float, 4>;

Motion read_tree(const json& tree, Values& values) {
  if (tree.contains("delay")) return delay(frames(tree["delay"]));
  if (tree.contains("to")) {
    return to(&values.at(tree["to"]), tree["value"].get<float>(), frames(tree["duration"]),
              *parse_ease(tree["ease"].get<std::string>()));
  }
  std::vector<Motion> members;
  for (const json& member : tree.front()) members.push_back(read_tree(member, values));
  return tree.contains("sequence") ? sequence(members) : parallel(members);
}

TEST(Reference, TimelinesMatch) {
  const json timelines = json::parse(read_file(source_path("tests/data/timelines.json")));
  ASSERT_EQ(timelines.size(), 25);
  for_each_kernel([&](bool) {
    for (const json& timeline : timelines) {
      SCOPED_TRACE(timeline["name"].get<std::string>());
      auto values = timeline["start"].get<Values>();
      Tweener tweens;
      const Playback handle = tweens.play(read_tree(timeline["tree"], values));
      for (std::size_t step = 0; step < timeline["dts"].size(); ++step) {
        tweens.update(frames(timeline["dts"][step]));
        const auto expected = timeline["values"][step].get<Values>();
        for (int i = 0; i < 4; ++i) ASSERT_NEAR(values[i], expected[i], 2e-3) << "step " << step;
        ASSERT_EQ(handle.done(), step + 1 >= timeline["done_at"].get<std::size_t>());
      }
    }
  });
}

TEST(Reference, ColoursMixInOklab) {
  const auto rows = read_csv(source_path("tests/data/oklab_mix.csv"));
  ASSERT_EQ(rows.size(), 70);
  for (const std::vector<std::string>& row : rows) {
    SCOPED_TRACE(row[0] + " " + row[1] + " " + row[2]);
    const Color start = *parse_color(row[0]);
    const Color end = *parse_color(row[1]);
    const double t = std::stod(row[2]);
    Color tweened = start;
    Tweener tweens;
    tweens.play(to(&tweened, end, 1s));
    tweens.update(seconds(t));
    for (const Color& mixed : {tweened, lerp(start, end, t)}) {
      EXPECT_NEAR(mixed.r, std::stod(row[3]), 5e-4);
      EXPECT_NEAR(mixed.g, std::stod(row[4]), 5e-4);
      EXPECT_NEAR(mixed.b, std::stod(row[5]), 5e-4);
      EXPECT_EQ(mixed.a, 1);
    }
  }
}

}  // namespace
}  // namespace anima::testing
