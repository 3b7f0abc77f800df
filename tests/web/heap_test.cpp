#include "system/heap.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <random>
#include <span>
#include <vector>

namespace {

using anima::web::Heap;

/// A heap over 4 MiB, which it takes a page at a time as the module's does.
class WebHeap : public testing::Test {
 protected:
  WebHeap() { taken = 0; }

  unsigned char* allocate(std::size_t size, std::size_t alignment = 1) {
    return static_cast<unsigned char*>(
        heap.allocate(size, alignment, [](std::size_t more) -> void* {
          if (more > sizeof memory - taken) return nullptr;
          taken += more;
          return memory + taken - more;
        }));
  }

  alignas(64) static inline unsigned char memory[4 << 20];
  static inline std::size_t taken;
  Heap heap;
};

TEST_F(WebHeap, BlocksAreAlignedAndKeepTheirBytesAndAllJoinUpAgain) {
  struct Held {
    std::span<unsigned char> bytes;
    unsigned char mark;
  };
  std::vector<Held> held(200);
  const auto release = [&](Held& block) {
    ASSERT_EQ(std::ranges::count(block.bytes, block.mark), std::ssize(block.bytes));
    heap.release(block.bytes.data());
  };

  std::mt19937 random(1);
  for (int step = 0; step < 20'000; ++step) {
    Held& block = held[random() % held.size()];
    ASSERT_NO_FATAL_FAILURE(release(block));
    const std::size_t most = std::size_t{1} << random() % 14;
    const std::size_t size = random() % most;
    const std::size_t alignment = std::size_t{1} << random() % 9;
    unsigned char* first = allocate(size, alignment);
    ASSERT_TRUE(first >= memory && first + size <= memory + taken);
    ASSERT_EQ(reinterpret_cast<std::uintptr_t>(first) % std::max<std::size_t>(alignment, 16), 0U);
    block = {{first, size}, static_cast<unsigned char>(step)};
    std::ranges::fill(block.bytes, block.mark);
  }
  // About 130 KB are held at a time, of 12 MB in all.
  const std::size_t peak = taken;
  EXPECT_LT(peak, 500'000U);

  for (Held& block : held) release(block);
  EXPECT_NE(allocate(peak - 100), nullptr);
  EXPECT_EQ(taken, peak);
}

TEST_F(WebHeap, APictureThatKeepsGrowingReusesItsMemory) {
  for (std::size_t side = 1; side <= 512; ++side) {
    unsigned char* pixels = allocate(4 * side * side);
    ASSERT_NE(pixels, nullptr);
    heap.release(pixels);
  }
  EXPECT_LT(taken, 2U * 4 * 512 * 512 + 2 * Heap::page);
}

TEST_F(WebHeap, GivesNullWhenThereIsNoRoomAndGoesOn) {
  EXPECT_EQ(allocate(sizeof memory), nullptr);
  EXPECT_EQ(allocate(std::numeric_limits<std::size_t>::max()), nullptr);
  EXPECT_NE(allocate(sizeof memory / 2), nullptr);
}

}  // namespace
