// What the loader says of a look, or of a track on one, that is at fault.

#include "asset/loading.hpp"

namespace anima::testing {
namespace {

using ::testing::HasSubstr;

/// `plain_figure` with a second part "b", whose next key is on line 9.
const std::string two_orbs = plain_figure + "[[figure.part]]\nname = 'b'\nshape = 'orb'\n";

/// The figure lists a clip whose one track is on line 2.
std::string with_track(const std::string& track, const std::string& part = "shape = 'orb'") {
  return "[[clip]]\ntrack = {" + track + "}\nname = 'c'\nduration = 1\n" +
         "[figure]\nname = 'f'\nclips = 'c'\npaints = {ink = 'red'}\npart = {name = 'a', " + part +
         "}";
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST(LookErrors, NameAMaskThatCannotBe) {
  expect_errors({
      {two_orbs + "mask = 'b'", 9, "part \"b\" cannot be its own mask"},
      {plain_figure + "mask = 'b'\n[[figure.part]]\nname = 'b'", 6, "that is its descendant"},
      {two_orbs + "mask = 'bodi'", 9, "has no mask called \"bodi\""},
      {two_orbs + "mask = 3", 9, "must be text"},
      {two_orbs + "mask = 'm'\n[[figure.part]]\nname = 'm'\nrepeat = 2", 9,
       "must name one copy of its mask"},
      {two_orbs + "mask = 'body'\nparent = 'b'", 10, "parents form a cycle"},
      {two_orbs + "group = true\nrepeat = 49\nchain = true", 9, "limit of 48 masks and groups"},
      {two_orbs + "mask = 'body'\nrepeat = 500", 9, "limit of 250,000 parts in a figure's masks"},
  });
  EXPECT_TRUE(load_text(two_orbs + "group = true\nrepeat = 48\nchain = true")->ok);
}

TEST(LookErrors, NameAFormThatCannotBe) {
  expect_errors({
      {two_orbs + "forms.fine = 'M0 0L1 1L0 1Z'\nforms.open = 'M0 0L1 1'", 10,
       "form \"open\" of part \"b\" cannot be paired"},
      {two_orbs + "forms.holed = {shape = 'ring'}", 9, "as many contours"},
      {two_orbs + "forms.bad = 'M0 0 X'", 9, "character"},
      {two_orbs + "forms.odd = {radus = 2}", 9, "did you mean \"radius\""},
      {two_orbs + "forms.odd = 3", 9, "must be path data in quotes, or a table"},
      {two_orbs + "radius = -1\nforms.same = {}", 9, "\"radius\""},
      {plain_figure + "[[figure.part]]\nname = 'j'\nforms.a = 'M0 0'", 8, "no \"shape\" here"},
  });
}

TEST(LookErrors, NameAStrokeOrAGradientThatCannotBe) {
  const std::string stroked = two_orbs + "stroke = 'red'\n";
  const std::string placed = two_orbs + "gradient = {from = [0, 0], to = [1, 0]";
  expect_errors({
      {stroked + "dash = [0.0001]", 10, "\"dash\" of part \"b\" is too fine"},
      {stroked + "dash = 0.01\nforms.huge = {radius = 1000}", 10, "10,000 dashes"},
      {stroked + "dash = [1, -1]", 10, "a length in \"dash\""},
      {stroked + "dash = [" + repeated("1,", 65) + "]", 10, "limit of 64 lengths"},
      {stroked + "trim = [0, 50]", 10, "must be from 0 to 1"},
      {stroked + "trim = 0.5", 10, "must be [start, end]"},
      {stroked + "cap = 'rond'", 10, "did you mean \"round\""},
      {stroked + "stroke-linecap = 'round'", 10, "\"cap\""},
      {two_orbs + "strok = 'red'", 9, "did you mean \"stroke\""},
      {two_orbs + "stroke = 'redd'", 9, "unknown paint or colour"},
      {placed + "}", 9, "needs \"stops\""},
      {placed + ", stops = [[0.5, 'red'], [0.25, 'red']]}", 9, "cannot fall"},
      {placed + ", stops = [" + repeated("[0, 'red'],", 65) + "]}", 9, "limit of 64 stops"},
      {placed + ", stops = [[0, 'red']], focus = [0, 0]}", 9, "only a radial gradient"},
  });
}

TEST(LookErrors, NameATrackThatMovesNothing) {
  const std::string keys = ", keys = [[0, 1]]";
  expect_errors({
      {with_track("channel = 'trim_end'" + keys), 2, "it has no \"stroke\""},
      {with_track("channel = 'width'" + keys), 2, "only a \"box\" has it"},
      {with_track("channel = 'form.bigg'" + keys, "shape = 'orb', forms.big = {radius = 2}"), 2,
       "did you mean \"big\""},
      {with_track("channel = 'gradient.to_x'" + keys), 2, "part \"a\" of figure \"f\" has no such"},
      {with_track("channel = 'gradient.offset.64'" + keys), 2, "from 0 to 63"},
      {with_track("channel = 'form.'" + keys), 2, "a name after its dot"},
      {with_track("channel = 'fill'" + keys), 2, "must be a colour in quotes"},
      {with_track("channel = 'fil', keys = [[0, 'red']]"), 2, "did you mean \"fill\""},
      {with_track("channel = 'trim_end', keys = [[0, 2]]", "shape = 'orb', stroke = 'red'"), 2,
       "from 0 to 1"},
      {with_track("channel = 'paint.ink', keys = [[0, 'red']]"), 2, "uses no such paint"},
      {with_track("channel = 'paint.ink', part = 'a', keys = [[0, 'red']]",
                  "shape = 'orb', fill = 'ink'"),
       2, "a paint belongs to the whole figure"},
  });
  EXPECT_TRUE(load_text(with_track("channel = 'width', optional = true" + keys))->ok);
}

TEST(LookErrors, WarnOfAKeyThatDoesNothing) {
  const Loaded loaded = load_text(two_orbs + "cap = 'round'\nmask_invert = true");
  EXPECT_TRUE(loaded->ok);
  EXPECT_THAT(messages(loaded), HasSubstr("\"cap\" of part \"b\" does nothing"));
  EXPECT_THAT(messages(loaded), HasSubstr("there is no \"mask\" here"));
}

TEST(LookErrors, LeaveRoomForArtWithThousandsOfPartsAndTracks) {
  std::string toml =
      "[figure]\nname = 'f'\nclips = 'c'\n"
      "part = [{name = 'r'}, {name = 'p', repeat = 4000}]\n"
      "[clip]\nname = 'c'\nduration = 1\ntrack = [";
  for (int track = 0; track < 6000; ++track) {
    toml += "{part = 'p." + std::to_string(track % 4000) + "', channel = 'x', keys = [[0, 1]]},\n";
  }
  const Loaded loaded = load_text(toml + "]");
  EXPECT_TRUE(loaded->ok) << messages(loaded);
}

}  // namespace
}  // namespace anima::testing
