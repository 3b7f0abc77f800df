#include <anima/asset.hpp>

#include <malloc.h>

#include "asset/loading.hpp"
#include "support/files.hpp"

namespace anima::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// A figure that slides from 0 to `end` in a second.
std::string slider(const std::string& end) {
  return "figure = { name = 'f', clips = 'slide', part = { name = 'body' } }\n"
         "[clip]\nname = 'slide'\nduration = 1\nloop = true\n"
         "track = { channel = 'x', keys = [[0, 0], [1, " +
         end + ", 'linear']] }\n";
}

std::string thistle() { return read_file(source_path("tests/data/thistle.toml")); }

std::string edited(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(LiveLibrary, LetsAPlayerCarryOnWithTheNewData) {
  ScratchFolder folder;
  folder.write("a.toml", slider("4"));
  Result<LiveLibrary> live = LiveLibrary::open(folder.path());
  ASSERT_TRUE(live) << live.error().message();
  Player player{live->library().figure("f")};
  player.update(250ms);
  EXPECT_FLOAT_EQ(player.matrix("body").e, 1);
  EXPECT_EQ(live->poll(), Reload::unchanged);

  folder.write("a.toml", slider("8"));
  EXPECT_EQ(live->poll(), Reload::reloaded);
  EXPECT_EQ(player.time(), Time{250ms});
  EXPECT_FLOAT_EQ(player.matrix("body").e, 2);
  player.update(250ms);
  EXPECT_FLOAT_EQ(player.matrix("body").e, 4);
}

TEST(LiveLibrary, KeepsTheLastGoodLibraryAndSaysWhyOnce) {
  ScratchFolder folder;
  const fs::path file = folder.write("a.toml", slider("4"));
  Result<LiveLibrary> live = LiveLibrary::open(file);
  ASSERT_TRUE(live);
  Player player{live->library().figure("f")};
  player.update(250ms);

  folder.write("a.toml", slider("'4 +'"));
  EXPECT_EQ(live->poll(), Reload::failed);
  EXPECT_EQ(live->poll(), Reload::unchanged);
  EXPECT_THAT(live->message(), HasSubstr("a.toml:6:"));
  EXPECT_FALSE(LiveLibrary::open(file));
  fs::remove(file);
  EXPECT_EQ(live->poll(), Reload::failed);
  EXPECT_EQ(live->poll(), Reload::unchanged);
  EXPECT_FLOAT_EQ(player.matrix("body").e, 1);

  folder.write("a.toml", slider("12"));
  EXPECT_EQ(live->poll(), Reload::reloaded);
  EXPECT_EQ(live->message(), "");
  EXPECT_FLOAT_EQ(player.matrix("body").e, 3);
}

TEST(LiveLibrary, RefusesTooMuchTextBeforeParsingAnyOfIt) {
  ScratchFolder folder;
  const fs::path first = folder.write("0.toml", "not TOML\n" + std::string(15 << 20, ' '));
  for (const char digit : std::string("123456789")) {
    fs::copy_file(first, folder.path() / (digit + std::string(".toml")));
  }
  const Result<LiveLibrary> live = LiveLibrary::open(folder.path());
  ASSERT_FALSE(live);
  EXPECT_THAT(live.error().message(), HasSubstr("8.toml"));
  EXPECT_THAT(live.error().message(), HasSubstr("over the limit of 128 MiB of TOML"));
  EXPECT_THAT(live.error().message(), ::testing::Not(HasSubstr("0.toml")));
}

TEST(LiveLibrary, SeesFilesComeAndGo) {
  ScratchFolder folder;
  folder.write("a.toml", slider("4"));
  Result<LiveLibrary> live = LiveLibrary::open(folder.path());
  ASSERT_TRUE(live);
  const fs::path added = folder.write("new/b.toml", thistle());
  EXPECT_EQ(live->poll(), Reload::reloaded);
  const Player verge{live->library().figure("verge")};
  fs::remove(added);
  EXPECT_EQ(live->poll(), Reload::reloaded);
  EXPECT_FALSE(live->library().figure("verge"));
  EXPECT_TRUE(verge.contains({0, 0.3f}));
}

/// Twenty members of ten parts each, which all play one clip.
std::string flock(int save, const std::string& size = "1") {
  std::string toml =
      "[clip]\nname = 'bob'\nduration = 1\nloop = true\ncue = {time = 0, name = 'up'}\n"
      "track = {part = '*', channel = 'y', keys = [[0, " +
      std::to_string(save) +
      "]]}\n"
      "[family]\nname = 'flock'\nclips = 'bob'\npart = [{name = 'body', x = " +
      std::to_string(save) + "}, {name = 'wing', repeat = 9, shape = 'orb', radius = '" + size +
      " + i + trait'}]\n";
  for (int i = 0; i < 20; ++i) {
    const std::string number = std::to_string(i);
    toml += "[[family.member]]\nname = 'm" + number + "'\nnumber = " + number + "\ntrait = 0." +
            number + '\n';
  }
  return toml;
}

TEST(LiveLibrary, KeepsOnlyWhatIsNewInASave) {
  ScratchFolder folder;
  folder.write("a.toml", flock(0));
  Result<LiveLibrary> live = LiveLibrary::open(folder.path());
  ASSERT_TRUE(live) << live.error().message();
  const auto held_after = [&](int first, int last) {
    for (int save = first; save <= last; ++save) {
      folder.write("a.toml", flock(save));
      EXPECT_EQ(live->poll(), Reload::reloaded);
    }
    return static_cast<std::ptrdiff_t>(mallinfo2().uordblks);
  };
  const std::ptrdiff_t before = held_after(1, 4);
  if (before == 0) GTEST_SKIP() << "a sanitizer has replaced malloc";
  // The figures' outlines alone take 100 KB, and the clip that is new under 2.
  EXPECT_LT((held_after(5, 24) - before) / 20, 5'000);
}

TEST(LiveLibrary, LeavesValidWhatWasHandedOutBeforeManyReloads) {
  ScratchFolder folder;
  folder.write("a.toml", flock(0));
  Result<LiveLibrary> live = LiveLibrary::open(folder.path());
  ASSERT_TRUE(live) << live.error().message();
  const auto save = [&](int number) {
    folder.write("a.toml", flock(number, std::to_string(number)));
    ASSERT_EQ(live->poll(), Reload::reloaded);
  };
  save(100);
  const Figure figure = live->library().figure("m5");
  Player player{figure};
  const Cues cues = player.update(1ms);
  const std::string_view name = figure.name();
  const std::string_view part = figure.part_name(1);
  const std::span<const Clip> clips = figure.clips();
  DrawList list;
  list.add(player, {});

  for (int number = 200; number <= 500; number += 100) save(number);
  EXPECT_EQ(std::tuple(name, part, clips[0].name()), std::tuple("m5", "wing.0", "bob"));
  EXPECT_EQ(cues.begin()->name, "up");
  EXPECT_FLOAT_EQ(list.items()[0].outline->bounds().max.x, 100.5f);
  EXPECT_TRUE(list.items()[0].outline->contains({100, 0}));
  EXPECT_FALSE(list.items()[0].outline->contains({80, 80}));
  EXPECT_FLOAT_EQ(player.matrix("body").e, 500);
}

TEST(LiveLibrary, WorksAsTheManualShows) {
  ScratchFolder folder;
  folder.write("assets/a.toml", slider("4"));
  const fs::path before = fs::current_path();
  fs::current_path(folder.path());
  std::string shown;
  const auto show = [&](const std::string& text) { shown = text; };
  [&] {
    std::string warnings;
    Result<Library> library = load_library("assets", {.warnings = &warnings});
    if (!library) return show(library.error().message());

    Result<LiveLibrary> live = LiveLibrary::open("assets");
    if (!live) return show(live.error().message());
    Player moth{live->library().figure("moth")};

    EXPECT_TRUE(moth.figure());
    folder.write("assets/a.toml", "[");

    // Between frames, a few times a second:
    if (live->poll() == Reload::failed) show(live->message());
  }();
  fs::current_path(before);
  EXPECT_THAT(shown, ::testing::StartsWith("assets/a.toml:1:"));
}

TEST(Loader, KeepsThePointersOfWhatHasNotChanged) {
  detail::Loader loader;
  loader.set_override("a.toml", thistle());
  loader.set_override("b.toml", slider("4"));
  const Loaded first = loader.load();
  EXPECT_EQ(loader.load(), first);
  const auto changed_since = [&](const Loaded& before) {
    const Loaded now = loader.load();
    EXPECT_TRUE(now->ok) << messages(now);
    std::vector<std::string> names;
    for (const auto& figure : now->listed.figures) {
      if (figure != named(before->listed.figures, figure->name)) names.push_back(figure->name);
    }
    return names;
  };

  loader.set_override("a.toml", "# moved down\n" + thistle());
  EXPECT_THAT(changed_since(first), ElementsAre());
  const Loaded moved = loader.load();
  EXPECT_EQ(named(moved->listed.voices, "seedpod"), named(first->listed.voices, "seedpod"));
  EXPECT_EQ(moved->sources.origin(*named(moved->listed.figures, "stray")).place().line(),
            first->sources.origin(*named(first->listed.figures, "stray")).place().line() + 1);

  loader.set_override("a.toml", "broken");
  EXPECT_FALSE(loader.load()->ok);
  loader.set_override("a.toml", edited(thistle(), "trait = 0.1", "trait = 0.2"));
  EXPECT_THAT(changed_since(first), ElementsAre("verge"));

  Loaded before = loader.load();
  loader.set_override("b.toml", slider("5"));
  EXPECT_THAT(changed_since(before), ElementsAre("f"));

  before = loader.load();
  loader.set_override("c.toml", "clip = { name = 'wake', duration = 9 }");
  EXPECT_THAT(changed_since(before), ElementsAre("verge", "highland", "stray"));
}

TEST(Loader, PutsAnOverrideBeforeTheDisk) {
  ScratchFolder folder;
  const fs::path file = folder.write("a.toml", slider("4"));
  fs::last_write_time(file, fs::last_write_time(file) - 1h);
  detail::Loader loader({folder.path()});
  const auto end = [&] {
    return named(loader.load()->listed.clips, "slide")->tracks[0].keys[1].value;
  };
  EXPECT_EQ(end(), 4);
  loader.set_override(file.generic_string(), slider("5"));
  EXPECT_EQ(end(), 5);
  loader.clear_overrides();
  EXPECT_EQ(end(), 4);
}

TEST(SourceMap, FindsTheTextOfAValue) {
  const Loaded loaded = load_text(
      thistle() + "[[clip]]\nname='c'\nduration=1\ntrack=[{channel='x', keys=[[0, 1e0]]}]");
  const detail::SourceMap& sources = loaded->sources;
  const detail::FigureDef& verge = *named(loaded->listed.figures, "verge");
  EXPECT_EQ(sources.origin(verge).place().text(), "[[family.member]]");
  EXPECT_EQ(sources.origin(verge)["tilt"].place().text(), "-12");
  EXPECT_EQ(sources.part(verge, 3)["length"].place().text(), "\"1.1 + 0.6*trait\"");
  EXPECT_FALSE(sources.part(verge, 99));
  EXPECT_EQ(sources.origin(*verge.burst)["life"].place().text(), "[0.5, 0.9]");
  EXPECT_EQ(sources.track(*named(loaded->listed.clips, "c"), 0)["keys"].at(0).at(1).place().text(),
            "1e0");
  EXPECT_TRUE(sources.origin(*verge.clips[0]).file->builtin());
  ASSERT_EQ(sources.families().size(), 1U);
  EXPECT_THAT(sources.family(verge)->shapes, ElementsAre("orb", "petal"));
  EXPECT_EQ(sources.family(verge)->knob_descriptions[3], "lean");
  EXPECT_THAT(sources.member(verge)->knobs, ElementsAre(0.1, 0.3, 5, -12));
}

TEST(SourceMap, RebuildsAMemberWithOtherKnobs) {
  const Loaded loaded = load_text(thistle());
  const detail::FigureDef& verge = *named(loaded->listed.figures, "verge");
  const auto other = loaded->sources.with_knobs(verge, {1, 1, 2, 30});
  ASSERT_TRUE(other) << other.error().message();
  EXPECT_EQ((*other)->parts.size(), 3U);
  EXPECT_EQ((*other)->parts[0].rotation, 30);
  EXPECT_FLOAT_EQ((*other)->outlines[0].bounds().max.x, 0.54f);
  EXPECT_EQ((*other)->clips, verge.clips);
  EXPECT_THAT(loaded->sources.with_knobs(verge, {0, -9, 1, 0}).error().message(),
              HasSubstr("\"radius\""));
}

}  // namespace
}  // namespace anima::testing
