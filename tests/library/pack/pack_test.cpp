#include "figure/model.hpp"
#include "library/packing.hpp"
#include "sound/render_voice.hpp"

namespace anima::testing {
namespace {

using namespace std::chrono_literals;

std::string told(const Cues& cues) {
  std::ostringstream out;
  for (const Cue& cue : cues) {
    out << cue.name << ' ' << cue.offset.ticks() << ' ' << cue.voice.name() << ' ' << cue.pitch;
    for (const Pulse& pulse : cue.haptic) {
      out << ' ' << pulse.time.ticks() << ' ' << pulse.strength << ' ' << pulse.duration.ticks();
    }
  }
  return out.str();
}

void expect_same_performance(Figure packed, Figure written) {
  ASSERT_EQ(packed.clips().size(), written.clips().size());
  for (std::size_t clip = 0; clip < written.clips().size(); ++clip) {
    Player a{packed};
    Player b{written};
    a.play(packed.clips()[clip]);
    b.play(written.clips()[clip]);
    for (int step = 0; step < 8; ++step) {
      ASSERT_EQ(told(a.update(170ms)), told(b.update(170ms)));
      DrawList from_a;
      DrawList from_b;
      from_a.add(a);
      from_b.add(b);
      ASSERT_TRUE(same_items(from_a.items(), from_b.items(), 0)) << written.clips()[clip].name();
    }
  }
}

void expect_same_voice(Voice packed, Voice written, float pitch) {
  const detail::RenderOptions take{.pitch = pitch, .sample_rate = 8000, .seed = 3};
  EXPECT_TRUE(detail::render_voice(packed, take) == detail::render_voice(written, take));
}

TEST(Pack, GivesEveryBuiltInFigureThePosesCuesAndSamplesOfItsToml) {
  const Library written = builtin_library();
  const Bytes bytes = pack_of(written);
  const Library packed = must_load(Library::from_pack(bytes));
  ASSERT_FALSE(written.figures().empty());
  ASSERT_EQ(packed.figures().size(), written.figures().size());
  const auto facts = [](Figure f) {
    return std::tuple{f.name(), f.title(), f.line(), f.family(), f.rarity(), f.number(), f.reach()};
  };
  for (std::size_t i = 0; i < written.figures().size(); ++i) {
    const Figure figure = written.figures()[i];
    SCOPED_TRACE(figure.name());
    EXPECT_EQ(facts(packed.figures()[i]), facts(figure));
    expect_same_performance(packed.figures()[i], figure);
    expect_same_voice(packed.figures()[i].voice(), figure.voice(), figure.pitch());
  }
  for (const Voice& voice : written.voices()) {
    expect_same_voice(packed.voice(voice.name()), voice, 440);
  }
}

TEST(Pack, CarriesRandomFigures) {
  for (int seed = 0; seed < 20; ++seed) {
    const Library written = library_of(Model(seed, 1 + seed).toml());
    const Bytes bytes = pack_of(written);
    const Library packed = must_load(Library::from_pack(bytes));
    EXPECT_TRUE(same_items(items_of(player_at(packed, "model", "move", 640ms)),
                           items_of(player_at(written, "model", "move", 640ms)), 0));
  }
}

TEST(Pack, OfAPackIsTheSameBytes) {
  const Bytes bytes = pack_of(builtin_library());
  EXPECT_TRUE(pack_of(must_load(Library::from_pack(bytes))) == bytes);
}

TEST(Pack, LetsAFigureKeepAClipWhoseNameIsAnothers) {
  const Library first = fixture_source();
  const Library second = library_of("[[clip]]\nname = 'flare'\nduration = 9\n");
  detail::Contents contents = detail::LibraryAccess::listed(second);
  contents.figures = detail::LibraryAccess::listed(first).figures;
  const Bytes bytes = detail::write_pack(contents);
  const Library packed = must_load(Library::from_pack(bytes));
  EXPECT_EQ(packed.clip("flare").duration(), Time{9s});
  EXPECT_EQ(packed.figure("beacon").clip("flare").duration(), Time{1s});
}

TEST(Pack, IsDrawnFromInPlaceUnlessItIsMisaligned) {
  const Bytes bytes = fixture_pack();
  const Library aligned = must_load(Library::from_pack(bytes));
  for (std::size_t shift = 0; shift <= 4; ++shift) {
    Bytes shifted(shift);
    shifted.insert(shifted.end(), bytes.begin(), bytes.end());
    const Library library = must_load(Library::from_pack(std::span{shifted}.subspan(shift)));
    expect_same_performance(library.figure("beacon"), aligned.figure("beacon"));
    const void* points = items_of(Player{library.figure("beacon")}).at(1).outline->points().data();
    const std::less<const void*> before;
    EXPECT_EQ(before(shifted.data(), points) && before(points, &shifted.back()), shift % 4 == 0);
  }
}

TEST(FormatOnePack, StillGivesItsPinnedPosesAndParticles) {
  const Bytes bytes = fixture_pack();
  const auto rows = read_csv(source_path("tests/data/format1/beacon.csv"));
  ASSERT_GT(rows.size(), 50);
  for (const Library& library : {must_load(Library::from_pack(bytes)), fixture_source()}) {
    for (const auto& row : rows) {
      const auto number = [&](std::size_t column) { return std::stof(row[column]); };
      Player player = player_at(library, "beacon", row[0], seconds(number(3)));
      player.set_reduce_motion(row[1] == "1");
      player.set_seed(std::stoul(row[2]));
      const auto role = row[4] == "body" ? DrawItem::Role::body : DrawItem::Role::particle;
      const std::vector<DrawItem> items = items_of(player);
      const auto item = std::ranges::find_if(items, [&](const DrawItem& it) {
        return it.role == role && it.index == std::stoi(row[5]);
      });
      SCOPED_TRACE(::testing::PrintToString(row));
      ASSERT_EQ(item != items.end(), number(12) > 0);
      if (item == items.end()) continue;
      const Affine matrix{number(6), number(7), number(8), number(9), number(10), number(11)};
      EXPECT_TRUE(near({item->matrix, item->opacity}, {matrix, number(12)}));
    }
  }
}

TEST(FormatOnePack, StillSaysWhatItsSourceSays) {
  const Bytes bytes = fixture_pack();
  const Library packed = must_load(Library::from_pack(bytes));
  const Library written = fixture_source();
  const Figure beacon = packed.figure("beacon");
  EXPECT_EQ(std::tuple(beacon.title(), beacon.family(), beacon.rarity(), beacon.number()),
            std::tuple("Phare à l’ouest", "beacons", "rare", 7));
  expect_same_voice(beacon.voice(), written.voice("horn"), 220);

  Player a = player_at(packed, "beacon", "flare", {});
  Player b = player_at(written, "beacon", "flare", {});
  EXPECT_EQ(told(a.update(600ms)), told(b.update(600ms)));
  const std::vector<DrawItem> got = items_of(a);
  const std::vector<DrawItem> wanted = items_of(b);
  ASSERT_EQ(got.size(), wanted.size());
  for (std::size_t i = 0; i < got.size(); ++i) {
    EXPECT_EQ(got[i].fill, wanted[i].fill);
    EXPECT_EQ(got[i].outline->rule(), wanted[i].outline->rule());
    EXPECT_LT(length(got[i].outline->bounds().max - wanted[i].outline->bounds().max), 1e-4f);
  }
}

}  // namespace
}  // namespace anima::testing
