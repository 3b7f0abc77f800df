#include "export/sheet/page_layout.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace anima::exports {
namespace {

int gap(Rect a, Rect b) {
  return std::max(
      {b.x - a.x - a.width, a.x - b.x - b.width, b.y - a.y - a.height, a.y - b.y - b.height});
}

void expect_sound(const Page& page, std::span<const SheetFrame> frames, SheetOptions options) {
  EXPECT_LE(std::max(page.width, page.height), options.max_size);
  for (std::size_t i = 0; i < page.places.size(); ++i) {
    const Rect a = page.places[i];
    EXPECT_EQ(a.width, frames[i].trim.width);
    EXPECT_GE(std::min({a.x, a.y, page.width - a.x - a.width, page.height - a.y - a.height}),
              options.padding);
    for (std::size_t j = 0; j < i; ++j) {
      const bool equal = frames[i].original == frames[j].original;
      EXPECT_TRUE(equal ? a == page.places[j] : gap(a, page.places[j]) >= options.padding);
    }
  }
}

TEST(PageLayout, PlacesEveryFrameInOrderWithItsPadding) {
  std::mt19937 random{3};
  const auto below = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
  for (int trial = 0; trial < 200; ++trial) {
    const SheetOptions options{.padding = below(5), .max_size = 48 + below(200)};
    std::vector<SheetFrame> frames(1 + random() % 80);
    for (std::size_t i = 0; i < frames.size(); ++i) {
      frames[i] = {.trim = {0, 0, 1 + below(40), 1 + below(40)}, .original = i};
      if (i > 0 && below(4) == 0) frames[i] = frames[random() % i];
      frames[i].start = below(9);
    }
    const std::vector<Page> pages = *lay_out_pages(frames, options);
    std::size_t next = 0;
    for (const Page& page : pages) {
      ASSERT_EQ(page.first, next);
      expect_sound(page, std::span(frames).subspan(next), options);
      next += page.places.size();
    }
    EXPECT_EQ(next, frames.size());
  }
}

TEST(PageLayout, MakesAPageNoLargerThanItNeeds) {
  std::vector<SheetFrame> frames(9);
  for (std::size_t i = 0; i < 9; ++i) frames[i] = {.trim = {0, 0, 10, 10}, .original = i};
  const std::vector<Page> pages = *lay_out_pages(frames, {.padding = 2});
  ASSERT_EQ(pages.size(), 1U);
  EXPECT_EQ(pages[0].width, 38);
  EXPECT_EQ(pages[0].height, 38);
}

}  // namespace
}  // namespace anima::exports
