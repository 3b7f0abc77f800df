#include <gtest/gtest.h>

#include <optional>
#include <utility>

#include "render/list/list_access.hpp"
#include "render/picture.hpp"
#include "shape/outline_access.hpp"
#include "support/allocations.hpp"

namespace anima::testing {
namespace {

using detail::ListAccess;
using detail::OutlineAccess;

constexpr int side = 48;

/// Adds the items of `from` with outlines that `to` owns.
void add_owned(DrawList& to, const DrawList& from) {
  for (DrawItem item : from.items()) {
    item.outline = ListAccess::keep(to, OutlineAccess::data(*item.outline));
    to.add(item);
  }
}

Picture picture_of(const DrawList& list) { return drawn(list, {side, side}); }

/// What a list that owns the outlines of a jumble should show.
Picture expected(unsigned seed) { return picture_of(Jumble(seed, 60, side).list); }

DrawList owning(unsigned seed) {
  DrawList list;
  add_owned(list, Jumble(seed, 60, side).list);
  return list;
}

TEST(OutlineArena, KeepsOutlinesWhereTheyAreAsItGrowsAndAfterTheirOriginalsAreGone) {
  EXPECT_LT(difference(picture_of(owning(1)), expected(1)).mean, 0.5);
  EXPECT_GT(difference(picture_of(owning(1)), expected(2)).mean, 10);
}

TEST(OutlineArena, TakesNoMemoryForAFrameThatIsNoLargerThanTheFirst) {
  const Jumble jumble(3, 60, side);
  DrawList reversed;
  for (std::size_t i = 60; i-- > 0;) reversed.add(jumble.list.items()[i]);
  DrawList list;
  add_owned(list, jumble.list);
  const std::size_t before = allocations();
  for (const DrawList* frame : {&std::as_const(reversed), &jumble.list}) {
    list.clear();
    add_owned(list, *frame);
  }
  EXPECT_EQ(allocations(), before);
}

TEST(OutlineArena, ACopyOfAListOutlivesItAndAMoveLeavesBothUsable) {
  const Picture first = picture_of(owning(4));
  std::optional<DrawList> original = owning(4);
  const DrawList constructed = *original;
  DrawList assigned = owning(5);
  assigned = *original;
  const DrawList moved = std::move(*original);
  original->clear();
  add_owned(*original, Jumble(6, 60, side).list);
  EXPECT_EQ(picture_of(*original).pixels, picture_of(owning(6)).pixels);
  original.reset();
  for (const DrawList* list : {&constructed, &std::as_const(assigned), &moved}) {
    EXPECT_EQ(picture_of(*list).pixels, first.pixels);
  }
  EXPECT_NE(constructed.items()[0].outline, moved.items()[0].outline);
}

TEST(OutlineArena, ACopyStillBorrowsWhatWasBorrowedAndSharesWhatWasShared) {
  const Outline disc = Outline::circle(1);
  DrawList list;
  const Outline* own = ListAccess::keep(list, OutlineAccess::data(disc));
  for (const Outline* outline : {own, &disc, own}) list.add({.outline = outline});
  list.add(DrawItem{});
  const DrawList copy = std::as_const(list);
  list.clear();
  EXPECT_NE(copy.items()[0].outline, own);
  EXPECT_EQ(copy.items()[1].outline, &disc);
  EXPECT_EQ(copy.items()[2].outline, copy.items()[0].outline);
  EXPECT_EQ(copy.items()[3].outline, nullptr);
}

}  // namespace
}  // namespace anima::testing
