// The game as a player meets it: events go in, and pixels, sound and a save file come out.

#include <anima/asset.hpp>

#include <SDL.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "sitting.hpp"
#include "support/sdl_devices.hpp"

namespace updraft {
namespace {

using anima::testing::read_file;
using anima::testing::Recording;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr SDL_Rect whole{0, 0, 960, 600};
/// Either side of the pause menu, between the toast and the hills.
constexpr SDL_Rect left_sky{60, 130, 220, 320};
constexpr SDL_Rect right_sky{680, 130, 220, 320};
constexpr SDL_Rect toast{300, 24, 360, 60};
constexpr SDL_Rect caption{260, 552, 440, 14};
constexpr SDL_Rect notice{200, 578, 560, 22};
constexpr Vec2 out_of_the_way{950, 590};

class Updraft : public ::testing::Test {
 protected:
  /// From the title, until the first figures have faded in.
  static void start_playing(Sitting& game) {
    game.press({SDLK_RETURN});
    game.point_at(out_of_the_way);
    game.wait(1200ms);
  }

  static Vec2 release_one(Sitting& game, SDL_Rect area) {
    const Vec2 spot = game.look().brightest_spot(area);
    game.click(spot);
    game.point_at(out_of_the_way);
    return spot;
  }

  /// From the title, the numbers of the figures that the collection shows in colour.
  static std::vector<int> on_show(Sitting& game) {
    game.press({SDLK_DOWN, SDLK_RETURN});
    game.point_at(out_of_the_way);
    game.wait(1s);
    const Screenshot album = game.look();
    std::vector<int> numbers;
    for (int cell = 0; cell < 100; ++cell) {
      if (album.lit({118 + cell % 10 * 49, 94 + cell / 10 * 49, 29, 29}) > 0) {
        numbers.push_back(cell + 1);
      }
    }
    game.press({SDLK_ESCAPE, SDLK_UP});
    return numbers;
  }

  /// With Reduce Motion no figure crosses the toast.
  void save_a_calm_game_with_all_but(std::initializer_list<int> missing) const {
    SaveSlots slots(101);
    for (int slot = 0; slot <= 100; ++slot) slots.set(slot, 1);
    for (const int slot : missing) slots.erase(slot);
    ASSERT_TRUE(save_slots(save_file, slots));
  }

  /// The numbers of the figures that the save file has as released at least that often.
  [[nodiscard]] std::vector<int> saved(int releases = 1) const {
    const SaveSlots slots = load_slots(save_file).value_or({});
    std::vector<int> numbers;
    for (int slot = 1; slot < slots.count(); ++slot) {
      if (slots.get(slot) >= releases) numbers.push_back(slot);
    }
    return numbers;
  }

  anima::testing::ScratchFolder folder;
  std::filesystem::path save_file = folder.path() / "updraft.save";
};

TEST_F(Updraft, PlaysThroughPauseAndQuitAndFindsItsCollectionAgain) {
  {
    Sitting game(save_file);
    EXPECT_THAT(on_show(game), IsEmpty());
    start_playing(game);
    const Vec2 spot = release_one(game, left_sky);
    EXPECT_GT(game.look().lit(around(spot, 18)), 150);
    game.wait(2s);
    const Screenshot playing = game.look();
    EXPECT_LT(playing.lit(around(spot, 18)), 15);

    game.press({SDLK_ESCAPE});
    game.wait(3s);
    const Screenshot paused = game.look();
    const SDL_Rect figure = around(playing.brightest_spot(right_sky), 10);
    EXPECT_GT(playing.mean_light(figure), 150);
    EXPECT_NEAR(paused.mean_light(figure) / playing.mean_light(figure), 0.55, 0.1);
    game.wait(3s);
    EXPECT_EQ(game.look().changes(paused, whole), 0);

    game.press({SDLK_RETURN});
    EXPECT_EQ(game.look().changes(playing, right_sky), 0);
    game.wait(200ms);
    EXPECT_GT(game.look().changes(playing, right_sky), 1000);

    game.press({SDLK_ESCAPE, SDLK_UP, SDLK_RETURN, SDLK_UP});
    EXPECT_TRUE(game.running());
    game.press({SDLK_RETURN});
    EXPECT_FALSE(game.running());
  }
  ASSERT_EQ(saved().size(), 1u);
  Sitting again(save_file, 2);
  EXPECT_EQ(on_show(again), saved());
}

TEST_F(Updraft, AMissReleasesNothing) {
  Sitting game(save_file);
  start_playing(game);
  game.click({480, 110});
  game.wait(1s);
  EXPECT_FALSE(std::filesystem::exists(save_file));
}

TEST_F(Updraft, AToastBlocksNothing) {
  Sitting game(save_file);
  start_playing(game);
  EXPECT_EQ(game.look().lit(toast), 0);
  release_one(game, left_sky);
  game.wait(1s);
  const Screenshot announced = game.look();
  EXPECT_GT(announced.lit(toast), 300);
  game.wait(100ms);
  EXPECT_GT(game.look().changes(announced, right_sky), 1000);
  release_one(game, right_sky);
  EXPECT_EQ(saved().size(), 2u);
}

TEST_F(Updraft, AFigureFoundBeforeIsCountedButNotAnnounced) {
  save_a_calm_game_with_all_but({});
  Sitting game(save_file);
  start_playing(game);
  release_one(game, left_sky);
  game.wait(2s);
  EXPECT_EQ(game.look().lit(toast), 0);
  EXPECT_EQ(saved(2).size(), 1u);
}

TEST_F(Updraft, TheLastFindGetsAToastAndAFarewellThatBothGoAway) {
  save_a_calm_game_with_all_but({11});
  Sitting game(save_file);
  start_playing(game);
  for (int touch = 0; touch < 3000 && saved().size() < 100; ++touch) {
    const int row = touch / 12 % 6;
    game.click({static_cast<float>(90 + touch % 12 * 70), static_cast<float>(150 + row * 70)});
    game.wait(100ms);
  }
  game.point_at(out_of_the_way);
  game.wait(2s);
  const Screenshot farewell = game.look();
  EXPECT_GT(farewell.lit(toast), 300);
  EXPECT_GT(farewell.lit(caption), 500);
  game.wait(8s);
  const Screenshot after = game.look();
  EXPECT_EQ(after.lit(toast), 0);
  EXPECT_LT(after.lit(caption), 200);
}

/// One channel of the first `count` stereo frames.
std::vector<double> channel(const std::vector<float>& samples, int side, std::size_t count) {
  std::vector<double> one(count);
  for (std::size_t i = 0; i < count; ++i) one[i] = samples.at(2 * i + side);
  return one;
}

double product(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.);
}

TEST_F(Updraft, AReleaseIsHeardInTheFiguresVoiceAndFromItsSide) {
  constexpr std::size_t second = 2 * 48000;
  const Recording recording;
  Sitting game(save_file);
  start_playing(game);
  const auto menu_over = static_cast<std::ptrdiff_t>(recording.await(second / 2).size());
  release_one(game, left_sky);
  game.wait(1s);
  std::vector<float> heard;
  for (std::size_t more = second / 2; heard.size() < second / 4 && more < 30 * second; more *= 2) {
    const std::vector<float> all = recording.await(menu_over + more);
    heard = Recording::without_leading_silence({all.begin() + menu_over, all.end()});
  }

  const Library library = builtin_library();
  const Figure figure = library.figures()[saved().at(0) - 1];
  Player player{figure};
  player.set_seed(figure.number());
  player.play(figure.clip("release"));
  Mixer twin;
  twin.play(player.update(1s), {.gain = 0.1f});
  std::vector<float> voice(second);
  twin.render(voice);

  const auto expected = channel(Recording::without_leading_silence(voice), 0, second / 8);
  const auto left = channel(heard, 0, expected.size());
  const auto right = channel(heard, 1, expected.size());
  EXPECT_GT(product(left, expected) / std::sqrt(product(left, left) * product(expected, expected)),
            0.99);
  EXPECT_GT(product(left, left), 1.3 * product(right, right));
}

TEST_F(Updraft, AControllerPlaysItAndRumbles) {
  const anima::testing::VirtualController controller;
  Sitting game(save_file);
  game.press(SDL_CONTROLLER_BUTTON_A);
  game.point_at(out_of_the_way);
  game.wait(1200ms);
  game.point_at(game.look().brightest_spot(right_sky));
  EXPECT_EQ(controller.low(), 0);
  game.press(SDL_CONTROLLER_BUTTON_A);
  int strongest = 0;
  for (int frame = 0; frame < 60; ++frame) {
    game.wait(frames(1));
    strongest = std::max(strongest, controller.low());
  }
  EXPECT_GT(strongest, 5000);
  EXPECT_EQ(saved().size(), 1u);
}

TEST_F(Updraft, TheArrowsSteerTheCursorAndItsRingFollowsOnASpring) {
  Sitting game(save_file);
  start_playing(game);
  game.point_at({400, 100});
  const Screenshot leaping = game.look();
  EXPECT_GT(leaping.lit(around({400, 100}, 4)), 10);
  EXPECT_LT(leaping.lit(around({400, 100}, 16)), 30);
  game.hold(SDLK_RIGHT, frames(10));  // 420 pixels a second
  game.wait(500ms);
  const Screenshot settled = game.look();
  EXPECT_GT(settled.lit(around({470, 100}, 4)), 10);
  EXPECT_GT(settled.lit(around({470, 100}, 16)), 70);
}

TEST_F(Updraft, FiguresRiseUnlessReduceMotionWasChosenInAnEarlierRun) {
  const auto rise = [this] {
    Sitting game(save_file);
    start_playing(game);
    const Vec2 before = game.look().brightest_spot(right_sky);
    game.wait(1s);
    return before.y - game.look().brightest_spot(around(before, 72)).y;
  };
  EXPECT_GT(rise(), 20);
  Sitting(save_file).press({SDLK_DOWN, SDLK_DOWN, SDLK_RETURN});
  EXPECT_NEAR(rise(), 0, 12);
}

/// Gathers SDL's log while it lives.
struct Log {
  Log() {
    SDL_LogGetOutputFunction(&before, &before_data);
    SDL_LogSetOutputFunction(
        [](void* log, int, SDL_LogPriority, const char* line) {
          static_cast<Log*>(log)->lines.emplace_back(line);
        },
        this);
  }
  ~Log() { SDL_LogSetOutputFunction(before, before_data); }

  std::vector<std::string> lines;
  SDL_LogOutputFunction before = nullptr;
  void* before_data = nullptr;
};

TEST_F(Updraft, ADamagedSaveIsReportedOnceAndNothingIsLost) {
  SaveSlots slots(101);
  slots.set(42, 3);
  ASSERT_TRUE(save_slots(save_file, slots));
  const std::string good = read_file(save_file);
  std::string damaged = good;
  damaged.back() ^= 1;
  folder.write("updraft.save", damaged);
  {
    const Log log;
    Sitting game(save_file);
    EXPECT_GT(game.look().lit(notice), 200);
    start_playing(game);
    release_one(game, left_sky);
    game.wait(1s);
    EXPECT_GT(game.look().lit(toast), 300);
    EXPECT_EQ(read_file(save_file), damaged);

    // A copy that is put back meanwhile holds finds that this run knows nothing of.
    folder.write("updraft.save", good);
    release_one(game, right_sky);
    EXPECT_EQ(read_file(save_file), good);
    EXPECT_THAT(log.lines, ElementsAre(AllOf(HasSubstr(save_file.string()), HasSubstr("damaged"))));
  }
  Sitting mended(save_file);
  EXPECT_EQ(mended.look().lit(notice), 0);
  EXPECT_THAT(on_show(mended), ElementsAre(42));
}

TEST_F(Updraft, ASaveThatFailsIsShownAndMadeGoodByTheNext) {
  save_file = folder.path() / "saves" / "updraft.save";
  const Log log;
  Sitting game(save_file);
  start_playing(game);
  const std::filesystem::path obstacle = folder.write("saves", "a file, where a folder should be");
  release_one(game, left_sky);
  EXPECT_THAT(log.lines, ElementsAre(HasSubstr("saves")));
  const int with_notice = game.look().lit(notice);

  std::filesystem::remove(obstacle);
  std::filesystem::create_directory(obstacle);
  release_one(game, right_sky);
  EXPECT_EQ(saved().size(), 2u);
  EXPECT_LT(game.look().lit(notice), with_notice - 200);
}

}  // namespace
}  // namespace updraft
