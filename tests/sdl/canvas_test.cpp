#include <anima/asset.hpp>
#include <anima/sdl/canvas.hpp>

#include <SDL.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "support/allocations.hpp"

namespace anima::sdl {
namespace {

using namespace std::chrono_literals;
using Rgb = std::array<int, 3>;

constexpr Rgb night{20, 18, 40};

/// SDL's software renderer, on a square of night.
class Screen {
 public:
  explicit Screen(int side)
      : surface_(SDL_CreateRGBSurfaceWithFormat(0, side, side, 32, SDL_PIXELFORMAT_RGBA32)),
        renderer_(SDL_CreateSoftwareRenderer(surface_)) {
    SDL_FillRect(surface_, nullptr, SDL_MapRGB(surface_->format, night[0], night[1], night[2]));
  }
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen() {
    SDL_DestroyRenderer(renderer_);
    SDL_FreeSurface(surface_);
  }

  [[nodiscard]] SDL_Renderer* renderer() const { return renderer_; }
  [[nodiscard]] Surface surface() const {
    SDL_RenderFlush(renderer_);
    return {static_cast<std::uint32_t*>(surface_->pixels), surface_->w, surface_->h};
  }
  [[nodiscard]] Rgb at(int x, int y) const { return mean(x, y, 1); }

  /// Of the square of that side that stands in column `x` and row `y` of such squares.
  [[nodiscard]] Rgb mean(int x, int y, int side) const {
    const Surface all = surface();
    Rgb sum{};
    for (int i = 0; i < side * side; ++i) {
      const auto* const bytes = reinterpret_cast<const std::uint8_t*>(
          all.pixels + (y * side + i / side) * all.width + x * side + i % side);
      for (int c = 0; c < 3; ++c) sum[c] += bytes[c];
    }
    for (int& value : sum) value = (value + side * side / 2) / (side * side);
    return sum;
  }

 private:
  SDL_Surface* surface_;
  SDL_Renderer* renderer_;
};

constexpr int side = 64;

struct Difference {
  double mean = 0;
  int worst = 0;
};

/// Between the rasteriser's picture and the screen's, each averaged down to `side` pixels across.
Difference compare(const DrawList& list, const Screen& screen) {
  const int zoom = screen.surface().width / side;
  const Screen reference(side * zoom);
  Rasterizer().draw(list, reference.surface());
  Difference difference;
  for (int i = 0; i < side * side; ++i) {
    const Rgb expected = reference.mean(i % side, i / side, zoom);
    const Rgb drawn = screen.mean(i % side, i / side, zoom);
    for (int c = 0; c < 3; ++c) {
      const int gap = std::abs(expected[c] - drawn[c]);
      difference.mean += gap / (3. * side * side);
      difference.worst = std::max(difference.worst, gap);
    }
  }
  return difference;
}

DrawList portrait(Figure figure, float size = side, float shift = 0) {
  Player player{figure};
  player.update(700ms);
  DrawList list;
  list.add(player,
           {.at = {size / 2 + shift, size / 2 + shift}, .scale = size * 0.45f / figure.reach()});
  return list;
}

// SDL's software renderer cuts each vertex down to a whole pixel, which shifts it by half of one on
// average. So it is given eight times as many each way, and the rasteriser the same shift.
TEST(Canvas, DrawsEveryBuiltInFigureAsTrianglesMuchAsTheRasterizerDoes) {
  const Library library = builtin_library();
  ASSERT_GE(library.figures().size(), 106u);
  Canvas canvas{{.drawing = Drawing::triangles}};
  for (const Figure figure : library.figures()) {
    const DrawList list = portrait(figure);
    const Screen screen(side * 8);
    SDL_RenderSetScale(screen.renderer(), 8, 8);
    ASSERT_TRUE(canvas.draw(screen.renderer(), list)) << SDL_GetError();
    const Difference difference = compare(portrait(figure, side * 8, -0.5f), screen);
    EXPECT_LT(difference.mean, 2.5) << figure.name();
    // A small letter's stem has both its edges in one pixel, and each may be a sixteenth off.
    EXPECT_LT(difference.worst, figure.name() == "ui_speech_bubble" ? 2 * 256 / 16 : 24)
        << figure.name();
  }
}

TEST(Canvas, GivesTheSoftwareRendererTheRasterizersOwnPicture) {
  const Library library = builtin_library();
  Canvas canvas;
  for (const Figure figure : library.figures()) {
    const DrawList list = portrait(figure);
    const Screen screen(side);
    ASSERT_TRUE(canvas.draw(screen.renderer(), list)) << SDL_GetError();
    EXPECT_LE(compare(list, screen).worst, 5) << figure.name();
  }
}

TEST(Canvas, PutsEachPixelInItsPlaceAtAnyScale) {
  const Outline tile = Outline::rectangle({{7.3f, 11.6f}, {80, 41.2f}}, 5);
  Canvas canvas;
  for (int tenths = 3; tenths < 40; ++tenths) {
    const float scale = static_cast<float>(tenths) / 10;
    DrawList list;
    list.add({&tile, Affine::scale(1 / scale)});
    const Screen screen(side);
    SDL_RenderSetScale(screen.renderer(), scale, scale);
    ASSERT_TRUE(canvas.draw(screen.renderer(), list)) << SDL_GetError();
    list.clear();
    list.add({.outline = &tile});
    EXPECT_LE(compare(list, screen).worst, 5) << scale;
  }
}

class EitherDrawing : public ::testing::TestWithParam<Drawing> {
 protected:
  void draw_square(Color color) {
    list.clear();
    list.add({.outline = &square, .fill = color});
    ASSERT_TRUE(canvas.draw(renderer, list)) << SDL_GetError();
  }

  Canvas canvas{{.drawing = GetParam()}};
  Screen screen{100};
  SDL_Renderer* renderer = screen.renderer();
  Outline square = Outline::rectangle({{10, 10}, {30, 30}});
  DrawList list;
};

INSTANTIATE_TEST_SUITE_P(Canvas, EitherDrawing,
                         ::testing::Values(Drawing::triangles, Drawing::pixels),
                         [](const auto& run) { return run.index == 0 ? "triangles" : "pixels"; });

TEST_P(EitherDrawing, BlendsOverWhatIsThereWhateverTheBlendMode) {
  SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_ADD);
  draw_square({1, 0, 0, 0.5f});
  const Rgb mixed = screen.at(20, 15);
  EXPECT_NEAR(mixed[0], (255 + night[0]) / 2., 3);
  EXPECT_NEAR(mixed[2], night[2] / 2., 3);
  EXPECT_EQ(screen.at(5, 5), night);

  SDL_BlendMode after = SDL_BLENDMODE_NONE;
  SDL_GetRenderDrawBlendMode(renderer, &after);
  EXPECT_EQ(after, SDL_BLENDMODE_ADD);
}

TEST_P(EitherDrawing, AddsAndMultipliesOverWhatIsThereWithinAMask) {
  SDL_RenderSetLogicalSize(renderer, 50, 40);  // two pixels a unit, below a bar of ten
  const SDL_Rect stripe{0, 20, 50, 20};
  SDL_SetRenderDrawColor(renderer, 200, 100, 60, 255);
  SDL_RenderFillRect(renderer, &stripe);
  list.push_mask(square, Affine::translate({-10, 0}), true);
  list.add_fill(square, {.fill = Color{0.2f, 0, 1, 0.5f}, .blend = BlendMode::add});
  list.pop();
  list.push_mask(square, Affine::translate({-10, 0}));
  list.add_fill(square, {.fill = Color{0.5f, 1, 0}, .blend = BlendMode::multiply});
  ASSERT_TRUE(canvas.draw(renderer, list)) << SDL_GetError();

  const auto expect_at = [&](int x, int y, const std::array<double, 3>& expected) {
    for (int c = 0; c < 3; ++c) EXPECT_NEAR(screen.at(x, y)[c], expected[c], 2) << x << ", " << y;
  };
  expect_at(50, 49, {night[0] + 25.5, night[1], night[2] + 127.5});
  expect_at(50, 50, {225.5, 100, 187.5});
  expect_at(30, 50, {100, 100, 0});
  EXPECT_EQ(screen.at(15, 50), (Rgb{200, 100, 60}));
}

TEST_P(EitherDrawing, IsSharpAtTheRenderersLogicalSizeAndKeepsIt) {
  SDL_RenderSetLogicalSize(renderer, 25, 20);  // four pixels a unit, below a bar of ten
  draw_square({0, 1, 0});
  EXPECT_EQ(screen.at(38, 70), night);
  EXPECT_GT(screen.at(41, 70)[1], 250);
  EXPECT_EQ(screen.at(70, 48), night);
  EXPECT_GT(screen.at(70, 51)[1], 250);
  EXPECT_GT(screen.at(99, 89)[1], 250);
  EXPECT_EQ(screen.at(99, 90), night);

  Vec2 scale;
  SDL_RenderGetScale(renderer, &scale.x, &scale.y);
  EXPECT_EQ(scale, (Vec2{4, 4}));
}

TEST_P(EitherDrawing, KeepsWithinTheClipRectangle) {
  SDL_RenderSetScale(renderer, 2, 2);
  const SDL_Rect left{0, 0, 20, 50};
  SDL_RenderSetClipRect(renderer, &left);
  draw_square({0, 1, 0});
  EXPECT_GT(screen.at(39, 30)[1], 250);
  EXPECT_EQ(screen.at(40, 30), night);
}

TEST_P(EitherDrawing, LeavesOutWhatCannotBeSeen) {
  EXPECT_TRUE(canvas.draw(renderer, list));
  list.add(DrawItem{});
  for (const float x : {NAN, INFINITY, -INFINITY, 1e30f, -500.f}) {
    list.add({.outline = &square, .matrix = Affine::translate({x, 0})});
    EXPECT_TRUE(canvas.draw(renderer, list)) << SDL_GetError();
  }
  EXPECT_EQ(screen.mean(0, 0, 100), night);
}

TEST_P(EitherDrawing, ReportsARendererThatIsNotThere) {
  EXPECT_FALSE(canvas.draw(nullptr, list));
  EXPECT_THAT(SDL_GetError(), ::testing::HasSubstr("renderer"));
}

TEST_P(EitherDrawing, TakesNoMemoryOfItsOwnInASteadyFrame) {
  draw_square({1, 1, 1});
  const std::size_t before = testing::allocations();
  draw_square({1, 1, 1});
  EXPECT_EQ(testing::allocations(), before);
}

}  // namespace
}  // namespace anima::sdl
