// Reads a gallery's files back, with an unpacker of its own, and compares them with a player.

#include "studio/preview/gallery.hpp"

#include <anima/asset/load.hpp>
#include <anima/figure/player.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "asset/load/builtin.hpp"
#include "figure/model/definition.hpp"
#include "studio/preview/excerpt.hpp"
#include "studio/preview/json.hpp"
#include "support/files.hpp"

namespace anima::studio {
namespace {

Json read_data(const std::filesystem::path& site, const std::string& name) {
  const std::string script = testing::read_file(site / "data" / name);
  const std::size_t start = script.find('(') + 1;
  return Json::parse(script.substr(start, script.rfind(')') - start));
}

std::vector<double> unpacked(const Json& text, double steps, std::size_t frames) {
  const Json differences = Json::parse('[' + text.get<std::string>() + ']');
  std::vector<double> values{differences[0].get<double>() / steps};
  double slope = 0;
  for (std::size_t i = 1; i < differences.size(); ++i) {
    slope += differences[i].get<double>() / steps;
    values.push_back(values.back() + slope);
  }
  values.resize(frames, values.back());
  return values;
}

/// The furthest that any point of the outline's curves strays, or the opacity does, in any frame.
double worst_error(const Json& drawing, const Json& take, const Json& item, Player player) {
  const int part = player.figure().find_part(item["part"].get<std::string>());
  const detail::FigureDef& figure = *detail::definition(player.figure());
  const Outline& outline = figure.outlines.at(figure.parts.at(part).outline);
  const Result<Outline> written =
      Outline::path(drawing["outlines"][item["outline"].get<int>()]["path"].get<std::string>());
  const Bounds box = outline.bounds();
  const Bounds written_box = written->bounds();

  // A still take must be right all the way through, too.
  const double fps = take["fps"];
  const auto frames = static_cast<std::size_t>(std::lround(take["duration"].get<double>() * fps));
  const std::size_t count = frames + (take["loop"] ? 0 : 1);
  EXPECT_THAT(take["frames"].get<std::size_t>(), ::testing::AnyOf(1U, count));
  std::vector<std::vector<double>> rows;
  rows.reserve(7);
  for (int i = 0; i < 7; ++i) {
    rows.push_back(unpacked(take["series"][item["values"][i].get<int>()], take["steps"][i], count));
  }
  double worst = 0;
  for (std::size_t frame = 0; frame < count; ++frame) {
    player.seek(seconds(static_cast<double>(frame) / fps));
    const float opacity = player.opacity(part);
    worst = std::max(worst, std::abs(rows[6][frame] - opacity));
    if (opacity == 0) continue;
    const auto at = [&](int row) { return static_cast<float>(rows[row][frame]); };
    const Affine read{at(0), at(1), at(2), at(3), at(4), at(5)};
    const Affine truth = player.matrix(part);
    // The error is linear in the point, so it is greatest at a corner of the bounds.
    for (const auto across : {&Bounds::min, &Bounds::max}) {
      for (const auto down : {&Bounds::min, &Bounds::max}) {
        const auto corner = [&](Bounds of) { return Vec2{(of.*across).x, (of.*down).y}; };
        worst = std::max<double>(worst, length(read * corner(written_box) - truth * corner(box)));
      }
    }
  }
  return worst;
}

void expect_true_takes(const std::filesystem::path& site, const Library& library) {
  const std::string page = testing::read_file(site / "index.html");
  const std::size_t name = page.find("catalogue-");
  const Json catalogue = read_data(site, page.substr(name, page.find('"', name) - name));
  ASSERT_EQ(catalogue["figures"].size(), library.figures().size());
  for (const Json& entry : catalogue["figures"]) {
    const Figure figure = library.figure(entry["name"].get<std::string>());
    // The items of a look are not its part's own outline. The browser's tests hold them.
    if (detail::definition(figure)->looks) continue;
    const Json drawing = read_data(site, entry["drawing"]);
    Json takes = std::move(read_data(site, entry["details"])["takes"]);
    takes.insert(takes.end(), drawing["takes"].begin(), drawing["takes"].end());
    ASSERT_EQ(takes.size(), 2 * figure.clips().size());
    for (const Json& take : takes) {
      SCOPED_TRACE(text_of({entry["name"], take["clip"], take["reduced"]}));
      Player player{figure};
      player.set_reduce_motion(take["reduced"]);
      player.play(figure.clip(take["clip"].get<std::string>()), {.hold = true});
      ASSERT_EQ(player.clip().name(), take["clip"].get<std::string>());
      EXPECT_GE(take["fps"].get<double>(), 29.999);
      const bool throws = std::any_of(take["items"].begin(), take["items"].end(),
                                      [](const Json& item) { return item["role"] == "particle"; });
      if (take["reduced"] && take["loop"] && !throws) {
        EXPECT_EQ(take["frames"], 1);
      }
      int bodies = 0;
      for (const Json& item : take["items"]) {
        if (item["role"] != "body") continue;
        ++bodies;
        ASSERT_LT(worst_error(drawing, take, item, player), 0.002) << item["part"];
      }
      EXPECT_GT(bodies, 0);
    }
  }
}

TEST(Gallery, HoldsEveryBuiltInPoseWithinTwoThousandths) {
  testing::ScratchFolder site;
  ASSERT_TRUE(write_gallery(*detail::builtin_assets(), site.path(), [](double) {}));
  expect_true_takes(site.path(), builtin_library());
}

TEST(Gallery, KeepsThatPrecisionForHugeAndTinyOutlines) {
  testing::ScratchFolder folder;
  const auto file = folder.write("odd.toml", R"(
    [[figure]]
    name = "odd"
    clips = ["turn", "wake"]
    part = [{ name = "huge", shape = "shard", radius = 90.123456 },
            { name = "tiny", shape = "shard", radius = 0.00123456, scale = 4000, rotation = 9 }])");
  ASSERT_TRUE(write_gallery(*detail::Loader{{file}}.load(), folder.path(), [](double) {}));
  expect_true_takes(folder.path(), *load_library(file));
}

std::string excerpt_of_first(const std::string& toml) {
  detail::Loader loader;
  loader.set_override("given.toml", toml);
  const auto loaded = loader.load();
  return excerpt(loaded->sources, *loaded->listed.figures.at(0));
}

TEST(Excerpt, OfEachBuiltInFigureLoadsAsThatFigureAlone) {
  const detail::Loaded& builtin = *detail::builtin_assets();
  const Library originals = builtin_library();
  for (const auto& figure : builtin.listed.figures) {
    const Result<Library> copy = parse_library(excerpt(builtin.sources, *figure));
    ASSERT_TRUE(copy) << copy.error().message();
    ASSERT_EQ(copy->figures().size(), 1U);
    EXPECT_EQ(copy->figures()[0].name(), figure->name);
    EXPECT_EQ(copy->figures()[0].reach(), originals.figure(figure->name).reach());
  }
}

TEST(Excerpt, KeepsCommentsAndLeavesOutWhatStandsBetweenAFiguresTables) {
  EXPECT_EQ(excerpt_of_first("# Mine.\r\n[figure]\r\nname = 'a' # short\r\n"
                             "[clip]\r\nname = 'other'\r\nduration = 1\r\n"
                             "[[figure.part]]\r\nname = 'b'"),
            "# Mine.\n[[figure]]\nname = 'a' # short\n\n[[figure.part]]\nname = 'b'\n");
}

TEST(Excerpt, GivesAnInlineFigureAHeader) {
  const std::string text = excerpt_of_first(
      "figure = [{name = 'a', part = [{name = 'b'}]}, {name = 'z', part.name = 'y'}]");
  EXPECT_EQ(text, "[[figure]]\nname = 'a'\npart = [{name = 'b'}]\n");
}

TEST(Excerpt, LoadsAloneHoweverItsTablesWereWritten) {
  const std::string part = "part = [{name = 'b'}]\n";
  const std::string members = "member = [{number = 1, name = 'a'}, {number = 2, name = 'z'}]";
  for (const std::string& toml : std::vector<std::string>{
           "[figure]\nname = 'a'\nclips = ['one', 'two']\n" + part,
           "[figure]\rname = 'a'\rpart = [{name = 'b'}]\r",
           "figure.name='a'\nfigure.paints.'é x' = 'red'\n[[figure.part]]\nname='b'\nfill='é x'",
           "[[figure.part]]\nname = 'b'\n[figure]\nname = 'a'",
           "[figure]\nname = 'a'\nline = '''\n# one'''\n[[figure.part]]\nname = 'b'",
           "[family]\nname = 'f'\n" + members + " # all\n" + part,
           "family = {name = 'f', part.name = 'b', " + members + "}",
       }) {
    detail::Loader loader;
    loader.set_override("given.toml", toml);
    loader.set_override("one.toml", "[clip]\nname = 'one'\nduration = 1");
    loader.set_override("two.toml", "[clip]\nname = 'two'\nduration = 1");
    const auto loaded = loader.load();
    ASSERT_TRUE(loaded->ok) << format(loaded->diagnostics);
    const Result<Library> copy =
        parse_library(excerpt(loaded->sources, *loaded->listed.figures.at(0)));
    ASSERT_TRUE(copy) << toml << '\n' << copy.error().message();
    ASSERT_EQ(copy->figures().size(), 1U) << toml;
    EXPECT_EQ(copy->figures()[0].name(), "a");
  }
}

}  // namespace
}  // namespace anima::studio
