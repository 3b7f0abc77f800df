#include "system/vector.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <random>
#include <string>
#include <vector>

namespace {

using anima::web::Vector;

/// Makes one change, of the kind that `choice` picks, to a vector of either type.
template <class Items, class Item>
void change(Items& items, Items& other, unsigned choice, std::size_t number, const Item& item) {
  const std::size_t place = number % (items.size() + 1);
  const bool is_item = place < items.size();
  const auto at = items.begin() + place;
  // clang-format off
  switch (choice % 22) {
    case 0: items.push_back(item); break;
    case 1: items.push_back(is_item ? *at : item); break;
    case 2: items.emplace_back(); break;
    case 3: if (is_item) items.pop_back(); break;
    case 4: items.resize(number); break;
    case 5: items.resize(number, is_item ? *at : item); break;
    case 6: items.assign(number, item); break;
    case 7: items.assign(other.rbegin(), other.rend()); break;
    case 8: items.insert(at, other.begin(), other.begin() + other.size() / 2); break;
    case 9: items.insert(at, is_item ? items.back() : item); break;
    case 10: items.insert(at, number % 3, item); break;
    case 11: items.insert(at, {item, Item{}}); break;
    case 12: if (is_item) items.erase(at); break;
    case 13: items.erase(items.begin() + place / 2, at); break;
    case 14: items = number % 4 != 0 ? other : items; break;
    case 15: other = Items(items); break;
    case 16: items = Items(number); break;
    case 17: items = Items(number, item); break;
    case 18: items.swap(other); break;
    case 19: items.reserve(number); break;
    case 20: items.emplace(at, item); break;
    default: items.shrink_to_fit();
  }
  // clang-format on
}

template <class Make>
void expect_as_standard(Make make) {
  using Item = decltype(make(0));
  Vector<Item> ours[2];
  std::vector<Item> standard[2];
  std::mt19937 random(1);
  for (int step = 0; step < 5000; ++step) {
    const auto choice = static_cast<unsigned>(random());
    const std::size_t number = random() % 40;
    const Item item = make(step);
    change(ours[0], ours[1], choice, number, item);
    change(standard[0], standard[1], choice, number, item);
    ASSERT_TRUE(std::ranges::equal(ours[0], standard[0])) << "after change " << choice % 22;
    ASSERT_TRUE(std::ranges::equal(ours[1], standard[1])) << "after change " << choice % 22;
    ASSERT_EQ(ours[0] == ours[1], standard[0] == standard[1]);
    ASSERT_EQ(reinterpret_cast<std::uintptr_t>(ours[0].data()) % alignof(Item), 0U);
  }
}

struct alignas(64) Wide {
  int number = 7;
  bool operator==(const Wide&) const = default;
};

TEST(WebVector, HoldsPlainItemsAsTheStandardOneDoes) {
  expect_as_standard([](int step) { return step; });
  expect_as_standard([](int step) { return Wide{step}; });
}

TEST(WebVector, HoldsItemsThatPointIntoThemselvesAsTheStandardOneDoes) {
  expect_as_standard([](int step) { return std::to_string(step) + std::string(step % 30, '.'); });
}

TEST(WebVector, EndsEveryItemThatItMakes) {
  const auto counted = std::make_shared<int>();
  expect_as_standard([&](int /*step*/) { return std::shared_ptr<int>(counted); });
  EXPECT_EQ(counted.use_count(), 1);
}

TEST(WebVector, StaysWhereItIsWithinItsCapacity) {
  Vector<std::vector<int>> items;
  items.reserve(3);
  items.emplace_back(100);
  const std::vector<int>* first = items.data();
  const int* inner = first->data();
  const Vector<std::vector<int>> others(3, {1, 2});
  items = others;
  EXPECT_EQ(items.data(), first);
  EXPECT_EQ(items.front().data(), inner);
}

}  // namespace
