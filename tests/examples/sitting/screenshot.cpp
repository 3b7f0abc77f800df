#include "screenshot.hpp"

#include <algorithm>

namespace updraft {
namespace {

template <class Measure>
int sum_over(SDL_Rect area, Measure measure) {
  const SDL_Rect whole{0, 0, Screenshot::width, Screenshot::height};
  SDL_Rect seen{};
  SDL_IntersectRect(&area, &whole, &seen);
  int sum = 0;
  for (int y = seen.y; y < seen.y + seen.h; ++y) {
    for (int x = seen.x; x < seen.x + seen.w; ++x) sum += measure(x, y);
  }
  return sum;
}

}  // namespace

int Screenshot::light(int x, int y) const { return std::ranges::max(pixels[y * width + x]); }

double Screenshot::mean_light(SDL_Rect area) const {
  return sum_over(area, [this](int x, int y) { return light(x, y); }) /
         static_cast<double>(area.w * area.h);
}

int Screenshot::lit(SDL_Rect area) const {
  return sum_over(area, [this](int x, int y) { return light(x, y) > 180; });
}

int Screenshot::changes(const Screenshot& other, SDL_Rect area) const {
  return sum_over(
      area, [&](int x, int y) { return pixels[y * width + x] != other.pixels[y * width + x]; });
}

anima::Vec2 Screenshot::brightest_spot(SDL_Rect area) const {
  anima::Vec2 best;
  int most = 0;
  for (int y = area.y; y < area.y + area.h; y += 12) {
    for (int x = area.x; x < area.x + area.w; x += 12) {
      const anima::Vec2 spot{static_cast<float>(x), static_cast<float>(y)};
      const int count = lit(around(spot, 18));
      if (count > most) best = spot;
      most = std::max(most, count);
    }
  }
  return best;
}

SDL_Rect around(anima::Vec2 centre, int radius) {
  return {static_cast<int>(centre.x) - radius, static_cast<int>(centre.y) - radius, 2 * radius,
          2 * radius};
}

}  // namespace updraft
