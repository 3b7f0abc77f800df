// Text at load and at run time. The fonts' numbers are those that fontTools reads from their files.

#include <anima/render/rasterizer.hpp>

#include <algorithm>

#include "asset/io/unicode.hpp"
#include "asset/loading.hpp"
#include "library/pack/pack_format.hpp"
#include "library/packing.hpp"
#include "support/allocations.hpp"

namespace anima::testing {
namespace {

using namespace std::string_view_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

/// Both Tuffy and DejaVu Sans have this many units to the em.
constexpr float em = 2048;
constexpr float tuffy_h = 1198;
constexpr float tuffy_space = 616;

std::string dejavu() { return read_file(ANIMA_DEJAVU); }

/// A figure "f" whose part "t", on line 3, is a text with those keys.
std::string label(const std::string& keys) {
  return "[figure]\nname = 'f'\npart = [{name = 'root'}, {name = 't', shape = 'text', " + keys +
         "}]\n";
}

/// The same in font units, with its lines starting on the origin.
std::string left_label(const std::string& keys) {
  return label("size = 2048, align = 'left', " + keys);
}

/// The left, top, right and bottom of each contour that is drawn, in whole units.
std::vector<std::array<long, 4>> boxes_in(const DrawList& list) {
  std::vector<std::array<long, 4>> boxes;
  for (const DrawItem& item : list.items()) {
    std::size_t begin = 0;
    for (const std::uint32_t end : item.outline->contour_ends()) {
      std::array<long, 4> box{1'000'000, 1'000'000, -1'000'000, -1'000'000};
      for (; begin < end; ++begin) {
        const Vec2 at = item.matrix * item.outline->points()[begin];
        box = {std::min(box[0], std::lround(at.x)), std::min(box[1], std::lround(at.y)),
               std::max(box[2], std::lround(at.x)), std::max(box[3], std::lround(at.y))};
      }
      boxes.push_back(box);
    }
  }
  return boxes;
}

std::vector<std::array<long, 4>> boxes_of(const Animator& animator) {
  DrawList list;
  list.add(animator);
  return boxes_in(list);
}

std::vector<std::array<long, 4>> boxes_of(const Library& library) {
  Animator animator{library.figure("f")};
  animator.stop();
  return boxes_of(animator);
}

std::vector<std::array<long, 4>> boxes_of(const std::string& toml) {
  return boxes_of(library_of(toml));
}

/// Tuffy's H with its origin there.
std::array<long, 4> h_at(float x, float y = 0) {
  return {std::lround(x + 121), std::lround(y - 1456), std::lround(x + 1098), std::lround(y)};
}

/// A text is set three ways, which must agree: at load, by `set_text` and by `add_text`.
void expect_set_as(const std::string& text, const std::string& keys, TextStyle style,
                   const std::vector<std::array<long, 4>>& wanted) {
  SCOPED_TRACE(text + ", " + keys);
  const std::string more = "font = 'tuffy', size = 2048, " + keys;
  EXPECT_EQ(boxes_of(label("text = '''" + text + "''', " + more)), wanted);

  const Library library = library_of(label("text = '', " + more));
  Animator animator{library.figure("f")};
  animator.stop();
  EXPECT_TRUE(animator.set_text("t", text));
  EXPECT_EQ(boxes_of(animator), wanted);

  DrawList list;
  style.size = em;
  list.add_text(library.font("tuffy"), text, style, {1, 1, 1, 1});
  EXPECT_EQ(boxes_in(list), wanted);
}

constexpr TextAlign left = TextAlign::left;

TEST(Text, IsAlignedAboutItsFirstBaseline) {
  expect_set_as("HH", "", {}, {h_at(-tuffy_h), h_at(0)});
  expect_set_as("H H", "align = 'left'", {.align = left}, {h_at(0), h_at(tuffy_h + tuffy_space)});
  expect_set_as("HH\nH", "align = 'right', line_height = 1.5",
                {.align = TextAlign::right, .line_height = 1.5f},
                {h_at(-2 * tuffy_h), h_at(-tuffy_h), h_at(-tuffy_h, 1.5f * em)});
}

TEST(Text, IsSpacedBetweenItsCharactersOnly) {
  expect_set_as("HH", "spacing = 0.5", {.spacing = 0.5f}, {h_at(-tuffy_h - 512), h_at(512)});
}

TEST(Text, IsKerned) {
  // V is 1,245 wide, from 80 to 1,186, and A comes 244 closer.
  const auto boxes = boxes_of(left_label("text = 'VA'"));
  ASSERT_EQ(boxes.size(), 3);
  EXPECT_THAT(boxes, ::testing::IsSupersetOf(
                         {std::array<long, 4>{80, -1456, 1186, 0},
                          std::array<long, 4>{1245 - 244 + 72, -1456, 1245 - 244 + 1247, 0}}));
  expect_set_as("VA", "align = 'left'", {.align = left}, boxes);
}

TEST(Text, WrapsAtSpacesAndInsideAWordThatIsTooLong) {
  const auto wrapped = [](const std::string& text, int width,
                          const std::vector<std::array<long, 4>>& wanted) {
    expect_set_as(text, "align = 'left', line_height = 1, width = " + std::to_string(width),
                  {.align = left, .width = static_cast<float>(width), .line_height = 1}, wanted);
  };
  wrapped("H H", 3012, {h_at(0), h_at(tuffy_h + tuffy_space)});
  wrapped("H H", 3011, {h_at(0), h_at(0, em)});
  wrapped("H   HH", 3100, {h_at(0), h_at(0, em), h_at(tuffy_h, em)});
  wrapped("HHH", 2500, {h_at(0), h_at(tuffy_h), h_at(0, em)});
  wrapped("HH", 1, {h_at(0), h_at(0, em)});
  wrapped("H\r\n\r\nH\tH", 9000, {h_at(0), h_at(0, 2 * em), h_at(tuffy_h + tuffy_space, 2 * em)});
}

TEST(Text, ThatIsEmptyOrBlankDrawsNothing) {
  expect_set_as("", "", {}, {});
  expect_set_as(" \n ", "", {}, {});
}

TEST(Text, IsTheSameWhetherAnAccentIsTypedWholeOrApart) {
  EXPECT_EQ(boxes_of(left_label(R"(text = "e\u0301")")), boxes_of(left_label("text = 'é'")));
}

TEST(Text, CanBeAParticle) {
  const Loaded loaded = load_text("burst = {name = 'b', shape = 'text', text = 'H', size = 2}");
  ASSERT_TRUE(loaded->ok) << messages(loaded);
  EXPECT_NEAR(named(loaded->listed.bursts, "b")->outline.bounds().min.y, -2 * 1456 / em, 1e-5);
}

TEST(SplitText, HasACopyForEachGlyphOrWordThatTurnsAboutItsCentre) {
  const Library glyphs = library_of(left_label("text = 'H HH', split = 'glyph', scale = 'i/2'"));
  const Figure figure = glyphs.figure("f");
  EXPECT_EQ(figure.part_count(), 4);
  EXPECT_EQ(figure.find_part("t.2"), 3);
  // The second H is half its size, about (121 + 1098) / 2 and -1456 / 2.
  const std::array<long, 4> halved{1814 + 365, -1092, 1814 + 854, -364};
  EXPECT_THAT(boxes_of(glyphs), ::testing::IsSupersetOf({halved, h_at(2 * tuffy_h + tuffy_space)}));

  const Library words = library_of(left_label(R"(text = "HH H\nH", split = 'word')"));
  EXPECT_EQ(words.figure("f").part_count(), 4);
  EXPECT_EQ(boxes_of(words), boxes_of(left_label(R"(text = "HH H\nH")")));
  EXPECT_FALSE(Animator{words.figure("f")}.set_text("t.0", "H"));
}

TEST(SplitText, KeepsAnAccentWithItsLetterAndPartsALigature) {
  const auto copies = [](const std::string& text) {
    return library_of(label("split = 'glyph', text = " + text)).figure("f").part_count() - 1;
  };
  EXPECT_EQ(copies(R"("x\u0301y")"), 2);
  EXPECT_EQ(copies("'fifl'"), 4);
}

TEST(BadText, IsRefusedWithItsPlace) {
  const std::string digits = "[font]\nname = 'digits'\ncharacters = '0123456789'\n";
  expect_errors({
      {label("size = 2"), 3, "needs \"text\""},
      {label("text = 'aあ'"), 3, "font \"tuffy\" has no glyph for \"あ\" (U+3042)"},
      {label("text = 'a', font = 'tufy'"), 3, "unknown font \"tufy\""},
      {label("text = 'a', font = 'gone.ttf'"), 3, "gone.ttf"},
      {label("text = '1a', font = 'digits'") + digits, 3, "keeps no glyph for \"a\" (U+0061)"},
      {label("text = 'a', font = 'a.ttf', capacity = 4"), 3, "needs a [[font]]"},
      {label("text = 'a', split = 'word', capacity = 4"), 3, "cannot be given with \"split\""},
      {label("text = 'a', split = 'word', repeat = 2"), 3, "cannot be given with \"repeat\""},
      {label("text = 'a', capacity = 4097"), 3, "4,096"},
      {label("text = '" + std::string(4097, 'a') + "'"), 3, "limit of 4,096 characters"},
      {label("text = 'a', align = 'middle'"), 3, "\"middle\""},
      {"[figure]\nname = 'f'\npart = {name = 't', shape = 'text', text = 'a', split = 'word'}", 3,
       "the root cannot be split"},
      {"[font]\nname = 'a'\ncharacters = 'aあ'", 3, "has no glyph for \"あ\" (U+3042)"},
      {"[font]\nname = 'a'\nfile = 'gone.otf'", 3, "gone.otf"},
      {"[font]\nname = 'a.ttf'", 2, "would be taken for a file"},
      {"[needs]\nfonts = 'arial'", 2, "unknown font \"arial\""},
      {"[burst]\nname = 'b'\nshape = 'text'\ntext = 'a'\nsplit = 'glyph'", 4, "can be split"},
  });
}

TEST(BadText, ThatWouldTakeTooMuchRoomIsRefused) {
  expect_errors({{label("text = '', repeat = 100, capacity = 4096"), 3, "room for texts"}});
}

TEST(BadFont, ThatHasTooManyPairsToKernIsRefused) {
  // The first and last of some runs of letters and symbols that DejaVu has.
  constexpr std::array<char32_t, 16> ends{0x400,   0x481,   0xae,    0x2e9,  0x1e00, 0x1efb,
                                          0x2190,  0x2311,  0x2500,  0x269c, 0x27f0, 0x28ff,
                                          0x1d300, 0x1d356, 0x1f030, 0x1f093};
  std::u32string characters;
  for (std::size_t run = 0; run < ends.size(); run += 2) {
    for (char32_t each = ends[run]; each <= ends[run + 1]; ++each) characters += each;
  }
  expect_errors({{"[font]\nname = 'a'\nfile = '" ANIMA_DEJAVU "'\ncharacters = '" +
                      detail::utf8_of(characters) + "'",
                  4, "over the limit of 4,000,000 pairs that may kern"}});
}

TEST(BadFontFile, IsRefusedWithTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "is not a TrueType or OpenType font"},
      {"<html>Not found</html>", "is not a TrueType or OpenType font"},
      {"wOF2" + std::string(60, '\0'), "is a web font"},
      {dejavu().substr(0, 2000), "cut short"},
  };
  for (const auto& [bytes, cause] : cases) {
    ScratchFolder folder;
    folder.write("a.ttf", bytes);
    const Result<Library> library =
        load_library(folder.write("a.toml", label("text = 'H', font = 'a.ttf'")));
    ASSERT_FALSE(library);
    EXPECT_THAT(library.error().message(), HasSubstr("a.toml:3:"));
    EXPECT_THAT(library.error().message(), HasSubstr(cause));
  }
}

/// DejaVu's H.
constexpr std::array<long, 4> other_h{201, -1493, 1339, 0};

TEST(FontFile, IsFoundFromItsTomlFileAndFollowedWhenItChanges) {
  const std::string font = "[font]\nname = 'own'\nfile = 'type/é.TTF'\ncharacters = 'HI'\n";
  for (const std::string keys : {"font = 'type\\é.TTF'", "font = 'own', capacity = 0"}) {
    ScratchFolder folder;
    folder.write("ui/type/é.TTF", dejavu());
    folder.write("ui/a.toml", left_label("text = 'H', " + keys));
    folder.write("ui/b.toml", font);
    Result<LiveLibrary> live = LiveLibrary::open(folder.path());
    ASSERT_TRUE(live) << live.error().message();
    EXPECT_THAT(boxes_of(live->library()), ElementsAre(other_h));

    folder.write("ui/type/é.TTF", "half saved");
    EXPECT_EQ(live->poll(), Reload::failed);
    EXPECT_THAT(boxes_of(live->library()), ElementsAre(other_h));
    folder.write("ui/type/é.TTF", read_file(ANIMA_TUFFY "/Tuffy.ttf"));
    EXPECT_EQ(live->poll(), Reload::reloaded);
    EXPECT_THAT(boxes_of(live->library()), ElementsAre(h_at(0)));
    EXPECT_EQ(live->poll(), Reload::unchanged);
  }
}

TEST(FontFile, ThatChangesSetsTheGamesTextAgain) {
  ScratchFolder folder;
  folder.write("a.ttf", read_file(ANIMA_TUFFY "/Tuffy.ttf"));
  folder.write("a.toml", left_label("text = 'I', font = 'own'") +
                             "[font]\nname = 'own'\nfile = 'a.ttf'\ncharacters = 'HI'\n");
  Result<LiveLibrary> live = LiveLibrary::open(folder.path());
  ASSERT_TRUE(live) << live.error().message();
  const Font font = live->library().font("own");
  Animator animator{live->library().figure("f")};
  animator.stop();
  animator.set_text("t", "H");
  DrawList before;
  before.add(animator);
  before.add_text(font, "H", {.size = em, .align = left}, {1, 1, 1, 1});

  folder.write("a.ttf", dejavu());
  ASSERT_EQ(live->poll(), Reload::reloaded);
  EXPECT_THAT(boxes_of(animator), ElementsAre(other_h));
  EXPECT_FLOAT_EQ(font.measure("H", {.size = em}).max.x, 1540.f / 2);
  EXPECT_THAT(boxes_in(before), ElementsAre(h_at(0), h_at(0)));
}

TEST(Font, MeasuresItsLinesAndKnowsItsCharacters) {
  const Library library = builtin_library();
  const Font font = library.font("tuffy");
  EXPECT_EQ(font.name(), "tuffy");
  const Bounds box = font.measure("H\nH H", {.size = em, .align = left, .line_height = 1});
  EXPECT_EQ(box.min, (Vec2{0, -1597}));
  EXPECT_EQ(box.max, (Vec2{2 * tuffy_h + tuffy_space, em + 505}));
  EXPECT_TRUE(font.has("Two\r\nlines,\t~"));
  EXPECT_FALSE(font.has("é"));
  EXPECT_FALSE(font.has("\xff"));

  const Font none = library.font("none");
  DrawList list;
  list.add_text(none, "H", {}, {1, 1, 1, 1});
  EXPECT_FALSE(none || none.has("H"));
  EXPECT_EQ(none.measure("H").max, Vec2{});
  EXPECT_TRUE(list.items().empty());
}

TEST(Font, TextIsTintedAndGroupedAsItsPlacementSays) {
  const Library library = builtin_library();
  // With this spacing the second H lies exactly on the first.
  const TextStyle doubled{.size = 64, .align = left, .spacing = -tuffy_h / em};
  const auto strongest_pixel = [&](bool group) {
    DrawList list;
    list.add_text(library.font("tuffy"), "HH", doubled, {1, 1, 1, 1},
                  {.at = {4, 60}, .opacity = 0.4f, .tint = {1, 0, 0, 1}, .group = group});
    std::vector<std::uint32_t> pixels(std::size_t{64} * 64);
    Rasterizer().draw(list, {pixels.data(), 64, 64});
    return *std::max_element(pixels.begin(), pixels.end());
  };
  // Red, at 0.4 and at 1 − 0.6².
  EXPECT_EQ(strongest_pixel(true), 0x66000066U);
  EXPECT_EQ(strongest_pixel(false), 0xa30000a3U);
}

class SetText : public ::testing::Test {
 protected:
  SetText() { animator.stop(); }

  Library library = library_of(left_label("text = 'H', capacity = 3"));
  Animator animator{library.figure("f")};
};

TEST_F(SetText, IsCutToTheCapacityAndCanBeCleared) {
  EXPECT_TRUE(animator.set_text("t", " HHHH"));
  EXPECT_THAT(boxes_of(animator), ElementsAre(h_at(tuffy_space), h_at(tuffy_space + tuffy_h)));
  EXPECT_TRUE(animator.clear_text("t"));
  EXPECT_THAT(boxes_of(animator), ElementsAre(h_at(0)));
}

TEST_F(SetText, DrawsABoxForEachMissingCharacterOrBadByte) {
  for (const std::string_view text : {"é😀あ!"sv, "\xff\xc3\xf0"sv, "\0\0\0"sv}) {
    animator.set_text("t", text);
    // A box is a frame, of two contours.
    EXPECT_EQ(boxes_of(animator).size(), 6) << text;
  }
}

TEST_F(SetText, IsRefusedForAPartThatKeepsNoFont) {
  EXPECT_FALSE(animator.set_text("root", "H"));
  EXPECT_FALSE(animator.set_text("nothing", "H"));
  EXPECT_FALSE(Animator{}.set_text(0, "H"));
  for (const std::string keys : {"", ", font = 'tuffy', capacity = 0"}) {
    const Library fixed = library_of(label("text = 'é'" + keys));
    EXPECT_FALSE(Animator{fixed.figure("f")}.set_text("t", "H"));
    EXPECT_EQ(word_at(pack_of(fixed), 16), 1) << "it is only an outline";
  }
}

TEST_F(SetText, IsWhatThePointerHits) {
  const Vec2 second_stem{tuffy_h + 180, -300};
  EXPECT_EQ(animator.part_at(second_stem), -1);
  animator.set_text("t", "HH");
  EXPECT_EQ(animator.part_at(second_stem), 1);
}

TEST_F(SetText, BelongsToEachCopyAndToEachListThatItWasAddedTo) {
  animator.set_text("t", " H");
  DrawList list;
  list.add(animator);
  const Animator copy = animator;
  animator.set_text("t", "III");
  animator = {};
  EXPECT_THAT(boxes_of(copy), ElementsAre(h_at(tuffy_space)));
  EXPECT_THAT(boxes_in(list), ElementsAre(h_at(tuffy_space)));
}

TEST(SteadyText, AllocatesNothing) {
  const Library library = library_of(label("text = '', capacity = 8, stroke = 'red'"));
  Animator animator{library.figure("f")};
  Animator snapshot = animator;
  DrawList list;
  Rasterizer rasterizer;
  std::vector<std::uint32_t> pixels(std::size_t{64} * 32);
  constexpr std::array texts{"1", "@&@&@&@&@&", "", "é8", "one\ntwo"};
  const auto draw_each = [&] {
    for (const char* text : texts) {
      animator.set_text("t", text);
      animator.update();
      list.clear();
      list.add(animator, {.at = {32, 12}, .scale = 8});
      list.add_text(library.font("tuffy"), text, {.size = 8}, {1, 1, 1, 1}, {.at = {32, 28}});
      rasterizer.draw(list, Surface{.pixels = pixels.data(), .width = 64, .height = 32});
    }
  };
  std::size_t before = allocations();
  for (const char* text : texts) {
    animator.set_text("t", text);
    snapshot = animator;
  }
  EXPECT_EQ(allocations(), before) << "not even the first time";
  draw_each();
  draw_each();
  before = allocations();
  draw_each();
  EXPECT_EQ(allocations(), before);
  EXPECT_GT(std::ranges::count_if(pixels, [](std::uint32_t pixel) { return pixel != 0; }), 50);
}

const std::string kept_font = "[font]\nname = 'few'\ncharacters = 'AHV'\n";

TEST(PackedFont, SetsTextAsItsSourceDoes) {
  const Library source = library_of(left_label("text = 'H', font = 'few'") + kept_font);
  const Bytes bytes = pack_of(source);
  EXPECT_EQ(word_at(bytes, 16), 2);
  const Library packed = must_load(Library::from_pack(bytes));
  EXPECT_EQ(pack_of(packed), bytes);
  EXPECT_TRUE(packed.font("few").has("VAH"));
  EXPECT_FALSE(packed.font("few").has("I"));
  Animator animator{packed.figure("f")};
  animator.stop();
  animator.set_text("t", "VA H");
  const auto wanted = boxes_of(left_label("text = 'VA H'"));
  EXPECT_EQ(boxes_of(animator), wanted);

  ScratchFolder folder;
  const Bytes alone = pack_of(library_of(kept_font));
  const Library mixed = must_load(load_libraries(
      {folder.write("a.anima", {reinterpret_cast<const char*>(alone.data()), alone.size()}),
       folder.write("a.toml", left_label("text = 'VA H', font = 'few'"))}));
  EXPECT_EQ(boxes_of(mixed), wanted);
}

TEST(PackedFont, WithAnyWordReplacedIsRefusedOrSetsText) {
  const Bytes original = pack_of(library_of(label("text = 'H', font = 'few'") + kept_font));
  int refused = 0;
  int drawn = 0;
  for (std::size_t at = find_text(original, "FONT"); at < original.size(); at += 4) {
    for (const std::uint32_t word : {0U, 3U, 0x7f00'0000U, 0xffff'ffffU}) {
      Bytes bytes = original;
      put_word(bytes, at, word);
      detail::pack::seal(bytes);
      const Result<Library> library = Library::from_pack(bytes);
      ++(library ? drawn : refused);
      if (!library) {
        ASSERT_THAT(library.error().message(), StartsWith("the pack "));
        continue;
      }
      Animator animator{library->figure("f")};
      animator.set_text("t", "VA H?");
      DrawList list;
      list.add(animator);
      list.add_text(library->font("few"), "VA H?", {}, {1, 1, 1, 1});
    }
  }
  EXPECT_GT(refused, 100);
  EXPECT_GT(drawn, 100);
}

TEST(TextManual, SetsAScoreAndALine) {
  const std::string page = read_file(source_path("docs/text.md"));
  const std::size_t begin = page.find("# hud.toml");
  const Bytes pack = pack_of(library_of(page.substr(begin, page.find("```", begin) - begin)));
  const Library library = must_load(Library::from_pack(pack));
  DrawList list;
  Animator hud{library.figure("hud")};
  hud.set_text("score", "12,500");
  list.add(hud, {.at = {310, 30}, .scale = 24});
  EXPECT_EQ(boxes_in(list).size(), 8) << "a 0 has two contours";

  list.clear();
  const std::string_view line = "HHHHHHHHHHHHHHHH HHHHHHHHHHHHHHHH";
  const Font font = library.font("tuffy");
  const TextStyle style{.size = 16, .align = TextAlign::left, .width = 200};
  const Bounds box = font.measure(line, style);  // to fit a panel behind it
  list.add_text(font, line, style, Color::hex(0xffffff), {.at = {8, 232 - box.max.y}});
  EXPECT_EQ(boxes_in(list).back()[3], std::lround(232 - 16 * 505 / em));
}

}  // namespace
}  // namespace anima::testing
