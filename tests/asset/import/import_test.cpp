#include "asset/import/import.hpp"

#include <anima/anima.hpp>
#include <anima/asset.hpp>

#include <random>
#include <string>
#include <vector>

#include "asset/loading.hpp"
#include "support/files.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

std::string svg(const std::string& body) {
  return std::string("<svg viewBox='0 0 100 100'>\n") + body + "\n</svg>";
}

std::string lottie(const std::string& layers, const std::string& more = {}) {
  return std::string(R"({"w": 100, "h": 100, "fr": 10, "ip": 10, "op": 50, "layers": [)") + layers +
         ']' + more + '}';
}

std::string solid(const std::string& more) {
  return std::string(R"({"ty": 1, "sw": 9, "sh": 9, "sc": "red", )") + more + '}';
}

std::string times(int count, const std::string& text) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

detail::Imported imported(const std::string& text) {
  Result<detail::Imported> result =
      detail::import_file(text.starts_with('{') ? "a.json" : "a.svg", text);
  if (!result) throw std::runtime_error(result.error().message());
  return *std::move(result);
}

std::shared_ptr<const detail::FigureDef> figure_of(const std::string& text) {
  const Loaded loaded = load_text(imported(text).toml);
  EXPECT_EQ(messages(loaded), "");
  return named(loaded->listed.figures, "a");
}

std::vector<std::string> part_names(const std::string& text) {
  std::vector<std::string> names;
  const auto figure = figure_of(text);
  for (const detail::PartDef& part : figure->parts) names.push_back(part.name);
  return names;
}

std::vector<std::string> omissions(const std::string& text) {
  std::vector<std::string> lines;
  const detail::Imported result = imported(text);
  lines.reserve(result.omissions.size());
  for (const detail::Omission& each : result.omissions) lines.push_back(describe(each));
  return lines;
}

std::string refusal(std::string_view name, const std::string& text) {
  const Result<detail::Imported> result = detail::import_file(name, text);
  return result ? "it was imported" : result.error().message();
}

TEST(Import, KeepsTheArtistsNamesAndMakesThemDistinct) {
  EXPECT_THAT(part_names(svg("<g id='g1' inkscape:label='arm'><circle id='hand_x20_1' r='1'/>"
                             "<circle data-name='arm' r='1'/></g><g><circle id='a*b' r='1'/></g>"
                             "<circle id='arm_2' r='1'/>")),
              ElementsAre("root", "masked", "arm", "hand 1", "arm_3", "a_b", "arm_2", "page"));
}

TEST(Import, LetsNoNameBreakTheToml) {
  const std::vector<std::string> pieces{
      "\\\"", "\\\\", "\\n", "\\u0000", "\\u007f", "\\u0085", "'''", "]]", "[[figure]]",   "#", "*",
      ".0",   " ",    "é",   "😀",      "root",    "stage",   "\\t", "=",  times(90, "長")};
  std::mt19937 random(17);
  const auto name = [&] {
    std::string text;
    for (auto count = random() % 4; count > 0; --count) text += pieces[random() % pieces.size()];
    return text;
  };
  for (int round = 0; round < 30; ++round) {
    std::string layers = solid(R"("nm": "last")");
    for (int i = 0; i < 8; ++i)
      layers += ',' + solid(std::string(R"("ip": 20, "nm": ")") + name() + '"');
    const std::string text = lottie(
        layers, std::string(R"(, "markers": [{"tm": 20, "dr": 5, "cm": ")") + name() + "\"}]");
    SCOPED_TRACE(text);
    EXPECT_THAT(part_names(text), ::testing::Contains("last"));
  }
}

TEST(Import, MakesPaintsOfSharedColoursAndOfCurrentColor) {
  const auto figure = figure_of(
      svg("<circle r='1' fill='#fe0101'/><circle r='1' stroke='#fe0101' fill='currentColor'/>"
          "<circle r='1' fill='blue'/>"));
  EXPECT_THAT(figure->paints, ::testing::UnorderedElementsAre("red", "color"));
}

TEST(Import, LetsAnImportantRuleBeatAStyleAttribute) {
  EXPECT_THAT(
      imported(
          svg("<style>circle { fill: lime !important }</style><circle r='1' style='fill: red'/>"))
          .toml,
      HasSubstr("#00ff00"));
}

TEST(Import, DrawsDashesThatAreTooFineAsALine) {
  const std::string text = svg("<path d='M0 5h100' stroke='red' stroke-dasharray='0.001'/>");
  EXPECT_THAT(omissions(text), ElementsAre(HasSubstr("dashes that are too fine")));
  EXPECT_TRUE(figure_of(text));
}

TEST(Import, LoadsThoughAnEaseOvershootsBelowZeroAtTheInPoint) {
  const std::string dip =
      R"({"k": [{"t": 0, "s": [1, 1], "o": {"x": 0.3, "y": -3}, "i": {"x": 0.7, "y": 1}}, {"t": 40, "s": [20, 20]}]})";
  const std::string text = lottie(R"({"ty": 4, "shapes": [{"ty": "rc", "s": )" + dip +
                                  R"(}, {"ty": "st", "w": )" + dip + "}]}");
  EXPECT_THAT(imported(text).toml, HasSubstr("channel = \"stroke_width\""));
  EXPECT_TRUE(figure_of(text));
}

TEST(Import, MasksOnlyWhereSomethingWouldBeCutOff) {
  const auto framed = [](const std::string& radius) {
    return imported(svg("<clipPath id='c'><rect x='10' y='10' width='80' height='80'/></clipPath>"
                        "<circle clip-path='url(#c)' cx='50' cy='50' r='" +
                        radius + "'/>"))
        .toml;
  };
  EXPECT_THAT(framed("39"), Not(HasSubstr("mask")));
  EXPECT_THAT(framed("45"), HasSubstr("mask = "));
}

TEST(Import, SetsEachLineOfTextOnItsBaseline) {
  const std::string text = svg(
      "<text font-size='10' text-anchor='middle' font-weight='bold'>\n"
      "<tspan x='50' y='40'>Hello,\n  \"you\"</tspan><tspan x='50' dy='2em'>there</tspan></text>");
  EXPECT_THAT(omissions(text), IsEmpty());
  EXPECT_THAT(imported(text).toml, HasSubstr("y = -0.2\nshape = \"text\"\ntext = \"Hello, "
                                             "\\\"you\\\"\"\nsize = 0.2\nfont = \"tuffy_bold\""));
  EXPECT_THAT(imported(text).toml, HasSubstr("y = 0.2\nshape = \"text\"\ntext = \"there\""));
  EXPECT_EQ(part_names(text).size(), 3U);
}

TEST(Import, ListsWhatAnSvgLosesByKind) {
  const std::string text = svg(
      "<image href='a.png'/>\n<pattern id='p'/><circle r='1' fill='url(#p)'><animate/></circle>\n"
      "<image/><use href='other.svg#a'/><text font-family='Comic'>a長</text>\n"
      "<circle r='1' style='&st0;'/><g id='spare' display='none'><image/></g>");
  EXPECT_THAT(
      omissions(text),
      ElementsAre("left out: SMIL animations (1, at line 3)",
                  "left out: XML entities (1, at line 5)",
                  "left out: images (2, the first at line 2)", "left out: patterns (1, at line 3)",
                  "left out: links to other files (1, at line 4)",
                  "left out: letters that Tuffy lacks (1, at line 4)",
                  "left out: typefaces, for which Tuffy stands in (1, at line 4)"));
  EXPECT_TRUE(figure_of(text));
}

TEST(Import, ListsWhatALottieLosesByKind) {
  EXPECT_THAT(
      omissions(
          lottie(R"({"ty": 2, "nm": "Photo"}, {"ty": 5, "hd": true},)" +
                 solid(R"("nm": "Box", "ef": [{"ty": 29}, {"ty": 5, "mn": "ADBE Slider Control"}],)"
                       R"("ks": {"r": {"k": 0, "x": "time"}})"))),
      ElementsAre(R"(left out: expressions (1, at layer "Box"))",
                  R"(left out: effects (1, at layer "Box"))",
                  R"(left out: images (1, at layer "Photo"))"));
}

TEST(Import, MakesCuesAndClipsOfMarkers) {
  ScratchFolder folder;
  const std::string slide =
      R"("nm": "box", "ks": {"p": {"k": [{"t": 10, "s": [0, 0]}, {"t": 50, "s": [100, 0]}]}})";
  folder.write("a.toml", imported(lottie(solid(slide), R"(, "markers": [{"cm": "hit", "tm": 35},)"
                                                       R"({"cm": "middle", "tm": 20, "dr": 20}])"))
                             .toml);
  const Library library = *load_library(folder.path());
  Player player{library.figure("a")};
  std::vector<std::string> cues;
  for (const Cue& cue : player.update(3s)) cues.emplace_back(cue.name);
  EXPECT_THAT(cues, ElementsAre("middle", "hit"));
  EXPECT_NEAR(player.matrix("box").e, 0.5, 1e-4);
  player.update(2s);
  EXPECT_NEAR(player.matrix("box").e, -0.5, 1e-4);

  player.play(library.clip("a_middle"), {.hold = true});
  EXPECT_NEAR(player.matrix("box").e, -0.5, 1e-4);
  player.update(5s);
  EXPECT_NEAR(player.matrix("box").e, 0.5, 1e-4);
}

TEST(Import, NamesThePlaceAndTheCauseOfBadInput) {
  const std::string precomp = R"({"ty": 0, "nm": "Loop", "refId": "a"})";
  const std::vector<std::array<std::string, 3>> cases{
      {"a.svg", " \n", "a.svg: the file is empty"},
      {"a.png", svg(""), "a.png: its name must end in .svg"},
      {"a.svg", "\211PNG\r\n", "a.svg: this is a PNG picture, not an SVG drawing"},
      {"a.svg", lottie(""), "this is a Lottie animation, not an SVG drawing"},
      {"a.json", svg(""), "this is an SVG drawing, not a Lottie animation"},
      {"a.svg", "<html></html>",
       "line 1: this is not an SVG drawing: its outermost element is \"html\""},
      {"a.svg", "<svg>\n<g>\n<path d='M0", "a.svg, line 3: the file is cut short"},
      {"a.svg", "<svg viewBox='0 0 1 1e6'/>", "limit of 10,000 times the other"},
      {"a.svg", svg("<g></a>"), "a.svg, line 2: this is not valid XML"},
      {"a.svg", svg("<g id='a'>\n<use href='#a'/></g>"), "line 3: <g> \"a\" refers to itself"},
      {"a.svg", svg("<linearGradient id='a' href='#a'/><circle r='1' fill='url(#a)'/>"),
       "line 2: the gradient \"a\" refers to itself"},
      {"a.svg", svg("<clipPath id='a' clip-path='url(#a)'/><circle r='1' clip-path='url(#a)'/>"),
       "line 2: <clipPath> \"a\" refers to itself"},
      {"a.svg",
       svg("<mask id='a'><circle r='1' mask='url(#a)'/></mask><circle r='1' mask='url(#a)'/>"),
       "line 2: <mask> \"a\" refers to itself"},
      {"a.json", "{\n\"layers\": [", "a.json, line 2, column 12: the file is cut short"},
      {"a.json", "{\n\"w\": 1,,}", "a.json, line 2, column 8: this is not valid JSON"},
      {"a.json", R"({"name": "a"})", "this is JSON, but not a Lottie animation"},
      {"a.json", R"({"layers": [], "w": 1, "h": 1, "fr": 0})",
       "\"fr\": the frame rate must be a number above 0"},
      {"a.json", lottie(solid(R"("nm": "Me", "ind": 1, "parent": 1)")),
       "layer \"Me\": the layer is its own parent"},
      {"a.json", lottie(precomp, R"(, "assets": [{"id": "a", "layers": [)" + precomp + "]}]"),
       "layer \"Loop\": the precomp \"a\" refers to itself"},
  };
  for (const auto& [name, text, words] : cases) EXPECT_THAT(refusal(name, text), HasSubstr(words));
}

TEST(Import, RefusesWhatIsPastALimit) {
  EXPECT_THAT(refusal("a.svg", svg(times(5'000, "<g>") + times(5'000, "</g>"))),
              HasSubstr("limit of 200 levels"));
  EXPECT_THAT(refusal("a.svg", svg(times(4'096, "<path d='M1 1h1v1'/>"))),
              HasSubstr("limit of 4,096 parts"));
  std::string doubling = "<defs><g id='0'/>";
  for (int i = 1; i < 40; ++i) {
    doubling += "<g id='" + std::to_string(i) + "'>" +
                times(2, "<use href='#" + std::to_string(i - 1) + "'/>") + "</g>";
  }
  EXPECT_THAT(refusal("a.svg", svg(doubling + "</defs><use href='#39'/>")),
              HasSubstr("where every copy counts"));

  const auto shapes = [](const std::string& items) {
    return refusal("a.json", lottie(R"({"ty": 4, "nm": "L", "shapes": [)" + items + "]}"));
  };
  EXPECT_THAT(shapes(times(5'000, R"({"ty": "gr", "it": [)") + times(5'000, "]}")),
              HasSubstr("layer \"L\": it is over the limit of 200 levels"));
  EXPECT_THAT(shapes(R"({"ty": "rp", "c": {"k": 1001}})"), HasSubstr("limit of 1,000 copies"));
  EXPECT_THAT(shapes(times(5, R"({"ty": "rp", "c": {"k": 1000}},)") + "{}"),
              HasSubstr("steps of work"));
  EXPECT_THAT(shapes(R"({"ty": "sr", "pt": {"k": 1e9}})"), HasSubstr("limit of 1,000 points"));
}

// Each of these files is cut short, which only its parser would notice.
TEST(Import, CountsWhatAFileHoldsBeforeParsingIt) {
  EXPECT_EQ(refusal("a.json", "{\n" + times(6'000'000, "[")),
            "a.json, line 2, column 4999999: it is over the limit of 5,000,000 JSON values");
  EXPECT_THAT(refusal("a.json", R"({"nm": "\")" + times(6'000'000, ",")), HasSubstr("cut short"));
  EXPECT_EQ(refusal("a.svg", "<svg>\n" + times(200'000, "<g></g>\n")),
            "a.svg, line 200001: it is over the limit of 200,000 elements");
  EXPECT_THAT(refusal("a.svg", "<svg>\n" + times(199'999, "<g></g>\n")), HasSubstr("cut short"));
  EXPECT_EQ(refusal("a.svg", "<svg>\n<g" + times(2'000'001, " a=''")),
            "a.svg, line 2: it is over the limit of 2,000,000 attributes");
}

TEST(Import, CountsWhatIsReadAndNeverDrawn) {
  for (const std::string& css : {times(300'000, "b{}"), "b{" + times(3'000'000, ";") + '}'}) {
    EXPECT_THAT(refusal("a.svg", svg("<style>" + css + "</style>")),
                HasSubstr("line 2: it is over the limit of 100,000,000 steps"));
  }
  const auto hidden = [](const std::string& fields, const std::string& more = {}) {
    return refusal("a.json", lottie(R"({"ty": 4, "nm": "L", "hd": true, )" + fields + '}', more));
  };
  for (const std::string key : {"shapes", "masksProperties"}) {
    EXPECT_THAT(hidden('"' + key + "\": [" + times(200'000, "0,") + "0]"),
                HasSubstr("layer \"L\": it is over the limit of 200,000 layers, items and masks"));
  }
  const std::string path = R"({"k": {"v": [)" + times(1'000, "0,") + "0]}}";
  EXPECT_THAT(hidden(R"("shapes": [)" + times(2'000, R"({"ty": "sh", "ks": {"sid": "a"}},)") + "0]",
                     R"(, "slots": {"a": {"p": )" + path + "}}"),
              HasSubstr("layer \"L\": it is over the limit of 2,000,000 points and keyed numbers"));
}

/// Layers that each follow one curve for the whole of 100,000 frames, and then `last`, which is
/// built after them.
std::string long_flights(int count, const std::string& last) {
  const std::string flight = solid(R"("nm": "L", "ks": {"p": {"k": [
    {"t": 0, "s": [0, 0], "to": [50, 0], "ti": [0, -50]}, {"t": 1e5, "s": [90, 90]}]}})");
  return R"({"w": 100, "h": 100, "fr": 60, "op": 1e5, "layers": [)" + last +
         times(count, ',' + flight) + "]}";
}

TEST(Import, ForecastsTheWorkOfLongMotions) {
  // Each flight is two numbers, listed and sampled at 200 steps a frame: 80,000,000 steps.
  const std::string faulty = solid(R"("ind": 1, "parent": 1)");
  EXPECT_THAT(refusal("a.json", long_flights(49, faulty)), HasSubstr("its own parent"));
  EXPECT_THAT(refusal("a.json", long_flights(51, faulty)), HasSubstr("steps of work"));
}

TEST(Import, SamplesEveryFrameAfterAForecast) {
  // One frame in a thousand is different, and a time remap leaves sampling to find it.
  const std::string blink = solid(R"("nm": "L", "ks": {"r": {"k": [
    {"t": 0, "s": [0], "h": 1}, {"t": 500, "s": [90], "h": 1}, {"t": 501, "s": [0]}]}})");
  const Result<Library> library = parse_library(
      imported(R"({"w": 100, "h": 100, "fr": 10, "op": 2000, "layers": [{"ty": 0, "refId": "c",
        "tm": {"k": [{"t": 0, "s": [0]}, {"t": 1000, "s": [100]}, {"t": 1001, "s": [0]}]}}],
        "assets": [{"id": "c", "layers": [)" +
               blink + "]}]}")
          .toml);
  ASSERT_TRUE(library);
  Player player{library->figure("a")};
  for (const auto& [time, turned] :
       {std::pair{49'950ms, false}, {50'050ms, true}, {50'150ms, false}}) {
    player.seek(time);
    EXPECT_EQ(player.matrix("L").b > 1e-3f, turned) << time.count();
  }
}

TEST(Import, NamesTheKeysWhenThereAreFarTooMany) {
  std::string keys = R"({"t": 10, "s": [0]})";
  for (int i = 1; i < 1'000; ++i)
    keys += R"(, {"t": )" + std::to_string(10 + i * 0.04) + R"(, "s": [)" + std::to_string(i % 2) +
            "]}";
  const std::string layer = solid(R"("nm": "L", "ks": {"r": {"k": [)" + keys + "]}}");
  EXPECT_EQ(refusal("a.json", lottie(times(500, R"({"ty": 0, "refId": "c"},)") + "{}",
                                     R"(, "assets": [{"id": "c", "layers": [)" + layer + "]}]")),
            "a.json, layer \"L\": it is over the limit of 100,000 keys a clip");
}

}  // namespace
}  // namespace anima::testing
