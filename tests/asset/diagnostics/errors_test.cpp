#include "asset/loading.hpp"

namespace anima::testing {
namespace {

using ::testing::HasSubstr;

/// These put `text` on line 6, 8, 3, 6, 4 and 4.
std::string in_root(const std::string& text) { return plain_figure + text; }
std::string in_part(const std::string& text) {
  return plain_figure + "[[figure.part]]\nname = 'a'\n" + text;
}
std::string in_figure(const std::string& text) {
  return "[figure]\nname = 'f'\n" + text + "\npart = { name = 'body' }";
}
std::string in_track(const std::string& text) {
  return "[clip]\nname = 'c'\nduration = 1\n[clip.track]\nchannel = 'x'\n" + text;
}
std::string in_voice(const std::string& text) {
  return "[voice]\nname = 'v'\nduration = 1\n" + text;
}
std::string in_burst(const std::string& text) {
  return "[burst]\nname = 'b'\nshape = 'orb'\n" + text;
}

/// The part's `text` is on line 6, the first member's on 10, and the second member starts on 11.
std::string in_family(const std::string& part, const std::string& member) {
  return "[family]\nname = 'kin'\npaints = { skin = 'red' }\n[[family.part]]\nname = 'body'\n" +
         part + "\n[[family.member]]\nname = 'ash'\nnumber = 1\n" + member +
         "\n[[family.member]]\nname = 'elm'\nnumber = 2\ntrait = 0.5";
}

TEST(Errors, ReadLikeACompilers) {
  EXPECT_EQ(
      messages(load_text(plain_figure + "[[figure.part]]\nname = \"wing\"\nparent = \"bdy\"\n")),
      "t.toml:8:10: error: part \"wing\" has no parent called \"bdy\"\n"
      "    8 | parent = \"bdy\"\n"
      "      |          ^~~~~ did you mean \"body\"?");
}

TEST(Errors, CountColumnsInCharacters) {
  const Loaded loaded =
      load_text("figure = { name = 'été', part = { name = 'œil', x = '1 + q' } }");
  ASSERT_EQ(loaded->diagnostics.size(), 1U);
  EXPECT_EQ(loaded->diagnostics[0].column, 58);
}

TEST(Errors, AllComeInOneRunInFileOrder) {
  const Loaded loaded = load_text(
      R"([[figure]]
    name = "f"
    voice = "bel"
    clips = ["c"]
    [[figure.part]]
    name = "body"
    x = 0,5
    fill = "skn"
    colour = "red"
    y = "1/floor(rand(1)) + 1"
    rotation = 90°
    [[clip]]
    name = "c"
    duration = 1
    track = { channel = "spin", keys = [[0, 0]] }
    cue = { name = "late", time = 2 }
    loop =
    )");
  std::vector<int> lines;
  for (const auto& diagnostic : loaded->diagnostics) lines.push_back(diagnostic.line);
  EXPECT_THAT(lines, ::testing::ElementsAre(3, 7, 8, 9, 10, 11, 15, 16, 17)) << messages(loaded);
}

TEST(Errors, NameTheCauseOfWhatIsAmbiguous) {
  expect_errors({
      {in_root("x = 0,5"), 6, "decimal comma"},
      {in_root("x = '0,5'"), 6, "decimal comma"},
      {in_track("keys = [[0, 0], [0,5, 1]]"), 6, "decimal comma"},
      {in_track("keys = [[0, 0], [0,5, 0,5]]"), 6, "decimal comma"},
      {in_root("fill = “red”"), 6, "curly quote"},
      {in_root("fill = \"red”"), 6, "curly quote"},
      {in_root("rotation = 90°"), 6, "degree sign"},
      {in_root("rotation = '90°'"), 6, "degree sign"},
      {in_root("fill = #fff"), 6, "a colour needs quotes"},
      {in_root("fill = [#fff, #000]"), 6, "a colour needs quotes"},
      {in_root("fill = red"), 6, "need quotes"},
      {in_root("fill = 'f4d98a'"), 6, "did you mean \"#f4d98a\"?"},
      {in_root("x = 2*3"), 6, "an expression needs quotes"},
      {in_root("x = .5"), 6, "write 0.5"},
      {in_root("x = −1"), 6, "minus"},
      {in_root("lag = 50ms"), 6, "unit"},
      {in_root("x = 1\nx = 2"), 7, "duplicate key \"x\""},
      {in_root("x = 1\nX = 2"), 7, "duplicate key \"x\""},
      {"figure = [{name='f', part={name='a'}}]\n[[figure]]", 2, "not valid TOML"},
      {in_figure("paints = { a = 'red' }\npaints.b = 'red'"), 4, "duplicate key"},
      {in_root("x ="), 6, "has no value"},
      {in_root("# caf\xe9"), 6, "UTF-8"},
  });
}

TEST(Errors, SuggestTheNearestWord) {
  expect_errors({
      {in_root("raduis = 1"), 6, "did you mean \"radius\"?"},
      {in_root("length = 1"), 6, "shape \"orb\" takes radius"},
      {in_part("radius = 1"), 8, "there is no \"shape\""},
      {in_part("shape = 'petl'\nlength = 1"), 8, "did you mean \"petal\"?"},
      {in_root("fill = 'purpel'"), 6, "did you mean \"purple\"?"},
      {in_root("x = 'sine(3)'"), 6, "did you mean \"sin\"?"},
      {in_figure("clips = ['breath']"), 3, "did you mean \"breathe\"?"},
      {in_figure("voice = 'bel'"), 3, "did you mean \"bell\"?"},
      {in_figure("burst = 'nothing like it'"), 3, "unknown burst"},
      {in_figure("haptic = 'nothing like it'"), 3, "unknown haptic"},
      {in_track("keys = [[0, 0, 'out_quadd']]"), 6, "did you mean \"out_quad\"?"},
      {"[[figures]]\nname = 'f'", 1, "did you mean \"figure\"?"},
      {"[[part]]\nname = 'f'", 1, "[[figure.part]]"},
      {"[clip]\nnmae = 'c'\nduration = 1", 2, "did you mean \"name\"?"},
      {in_figure("clips = 'c'") + "\n" + in_track("part = 'bdy'\nkeys = [[0, 0]]"), 10,
       "did you mean \"body\"?"},
  });
}

TEST(Errors, OfferTheEquivalentOfAnotherToolsWordOrNoGuess) {
  expect_errors({
      {in_root("color = 'red'"), 6, "did you mean \"fill\"?"},
      {in_root("alpha = 1"), 6, "did you mean \"opacity\"?"},
      {in_root("position = [1, 2]"), 6, "use name, parent"},
      {in_part("shape = 'circle'"), 8, "did you mean \"orb\"?"},
      {in_part("shape = 'line'"), 8, "did you mean \"ribbon\"?"},
      {"[clip]\nname = 'c'\ntime = 1", 3, "did you mean \"duration\"?"},
      {in_root("x = 'lerp(0, 1, 2)'"), 6, "did you mean \"mix\"?"},
      {in_root("x = 'pow(2, 3)'"), 6, "a^b"},
      {in_root("x = 'log(2)'"), 6, "use pi, min"},
      {in_root("x = 'sign(2)'"), 6, "(a > 0) - (a < 0)"},
  });
}

TEST(Errors, RefuseABadHierarchy) {
  const std::string second = "\n[[figure.part]]\nname = ";
  expect_errors({
      {in_root("parent = 'body'"), 6, "the first part is the root"},
      {in_root("repeat = 2"), 6, "the root cannot repeat"},
      {in_part("parent = 'a'"), 8, "cycle"},
      {in_part("parent = 'b'" + second + "'b'\nparent = 'a'"), 8, "a -> b -> a"},
      {in_part("repeat = 2\nchain = true\nparent = 'a.1'"), 10, "cycle"},
      {in_part("chain = true"), 8, "needs \"repeat\""},
      {in_part("x = 1" + second + "'a'"), 10, "duplicate part name \"a\""},
      {in_part("repeat = 2" + second + "'a.1'"), 10, "duplicate part name \"a.1\""},
      {in_part("repeat = 2" + second + "'b'\nparent = 'a'"), 11, "must name one copy"},
      {in_part("repeat = 2" + second + "'b'\nparent = 'a'\nrepeat = 3"), 11, "must name one copy"},
      {in_part("repeat = 2" + second + "'b'\nparent = 'a.2'"), 11, "\"a\" has 2 copies"},
      {"[figure]\nname = 'f'", 2, "needs \"part\""},
      {plain_figure + plain_figure, 7, "the first is at t.toml:2"},
  });
}

TEST(Errors, RefuseValuesOfTheWrongKindOrRange) {
  expect_errors({
      {"format = 3\nnew_thing = 1", 1,
       "format 3, and this version of Anima reads only up to format 2"},
      {in_root("radius = -1"), 6, "\"radius\" of part \"body\" must be 0 or more, not -1"},
      {in_root("opacity = 50"), 6, "must be from 0 to 1, not 50"},
      {in_root("x = nan"), 6, "finite"},
      {in_root("x = '1/0'"), 6, "finite"},
      {in_root("x = 'min(sqrt(-1), 1)'"), 6, "finite"},
      {in_root("x = 1e300"), 6, "1,000,000"},
      {in_root("x = true"), 6, "must be a number, not true"},
      {in_root("x = 'i'"), 6, "\"repeat\""},
      {in_root("x = 'trait'"), 6, "family"},
      {in_root("pin = 2"), 6, "true or false"},
      {in_root("fill = ['red', 'red', 'red', 'red', 'red']"), 6, "2 to 4"},
      {in_root("fill = '#12345'"), 6, "hex digits"},
      {in_part("repeat = 0"), 8, "whole number from 1"},
      {in_part("repeat = 2.5"), 8, "whole number"},
      {in_part("repeat = 3\nx = '1/(i - 1)'"), 9, "here i = 1"},
      {in_part("shape = 'blob'"), 7, "needs \"lobes\""},
      {in_part("shape = 'ribbon'\nspine = [[0, 0]]"), 9, "at least 2"},
      {in_part("shape = 'path'\nd = 'M0 0 X'"), 9, "character 6"},
      {in_figure("paints = { a = ['red', 'blue'] }\nglow = 'a'"), 4, "is a gradient"},
      {in_figure("paints = { a = 'a' }"), 3, "cycle"},
      {in_figure("clips = ['wake', 'wake']"), 3, "twice"},
      {"[figure]\nname = ''\npart = { name = 'a' }", 2, "is empty"},
      {"[clip]\nname = 'c'\nduration = 0", 3, "above 0"},
      {in_track("keys = [[0.5, 0], [0.5, 1]]"), 6, "must rise"},
      {in_track("keys = [[2, 0]]"), 6, "past the clip's duration of 1"},
      {in_track("keys = []"), 6, "one or more"},
      {in_track("keys = [0, 1]"), 6, "write [[time, value], ...]"},
      {in_voice(""), 2, "is silent"},
      {in_voice("partial = { gain = 0 }"), 2, "is silent"},
      {in_voice("partial = { delay = 1 }"), 2, "is silent"},
      {in_voice("glide = '20'\nnoise = {}"), 4, "must be from 0.94 to 16, not 20"},
      {in_voice("noise = { q = 0 }"), 4, "must be from 0.25 to 200"},
      {in_voice("noise = [{}, {}]"), 4, "only once"},
      {"[voice]\nname = 'v'\nduration = 11\nnoise = {}", 3, "to 10, not 11"},
      {in_burst("life = [2, 1]"), 4, "lower first"},
      {"[haptic]\nname = 'h'\npulses = [[0, 2, 1]]", 3, "a strength"},
  });
}

TEST(Errors, NameTheMember) {
  expect_errors({
      {in_family("x = '1/trait'", "trait = 0"), 6, "for member \"ash\" at t.toml:7"},
      {in_family("x = '1/(2*trait - 1)'", "trait = 0"), 6, "for member \"elm\" at t.toml:11"},
      {in_family("x = '1/trait'", "trait = 0"), 6, "here trait = 0"},
      {in_family("x = 'sqrt(-1 - trait)'", ""), 6, "(also for \"elm\")"},
      {in_family("", "trait = 1.5"), 10, "\"trait\" of member \"ash\" must be from 0 to 1"},
      {in_family("", "count = 13"), 10,
       "\"count\" of member \"ash\" must be a whole number from 1 to 12"},
      {in_family("", "rarity = 'epic'"), 10, "use common, uncommon, rare or secret"},
      {in_family("", "paints = { skn = 'red' }"), 10, "did you mean \"skin\"?"},
      {in_family("fill = 'own'", "paints = { own = 'red' }"), 6, "for member \"elm\""},
      {in_family("", "[[family.member]]\nname = 'oak'\nnumber = 1"), 12,
       "member \"oak\" has the number of member \"ash\""},
  });
}

TEST(Errors, SayWhatAFileOfAnotherKindIs) {
  using namespace std::string_literals;
  expect_errors({
      {"<?xml version='1.0'?>\n<!-- drawn -->\n<svg>\n<path d='M0 0'/>\n</svg>", 0,
       "t.toml: error: this is an SVG drawing, not TOML"},
      {"\xef\xbb\xbf\r\n<SVG/>", 0, "an SVG drawing"},
      {R"({"v": "5.7", "fr": 60, "layers": []})", 0, "this is a Lottie animation, not TOML"},
      {"{\n  \"frames\": {},\n  \"meta\": {}\n}", 0, "this is JSON, not TOML"},
      {"[\n  {\"name\": \"moth\"}\n]", 0, "JSON"},
      {"<!DOCTYPE html><svg/>", 0, "a web page"},
      {"\211PNG\r\n\032\n", 0, "a PNG picture"},
      {"GIF89a\x10\0\x10\0"s, 0, "a GIF picture"},
      {"\211ANIMA\r\n", 0, "give it a name that ends in .anima"},
      {"<<<<<<< HEAD", 1, "merge conflict"},
      {"GIF89a = 1", 1, "unknown key"},
  });
}

TEST(Errors, AllowExactlySixteenLevelsOfBrackets) {
  const auto nested = [](std::size_t levels) {
    return "deep = " + std::string(levels, '[') + '1' + std::string(levels, ']');
  };
  expect_errors({{nested(16), 1, "unknown key \"deep\""},
                 {nested(17), 1, "over the limit of 16 levels of nested brackets"}});
}

TEST(Errors, NeverHandATerminalTheFilesEscapes) {
  const std::string text = messages(load_text(in_root("fill = \"#\\u001b[2J\"\ny = \x1b[2J")));
  EXPECT_THAT(text, HasSubstr("error"));
  EXPECT_EQ(text.find('\x1b'), std::string::npos);
}

TEST(Errors, StopAtAHundredAndSayHowManyAreLeft) {
  std::string toml = plain_figure;
  for (int i = 0; i < 150; ++i) toml += "k" + std::to_string(i) + " = 1\n";
  const Loaded loaded = load_text(toml);
  EXPECT_EQ(loaded->diagnostics.size(), 101U);
  EXPECT_EQ(loaded->diagnostics.back().message, "further errors are not shown: 50");
}

}  // namespace
}  // namespace anima::testing
