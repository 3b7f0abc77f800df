#include <anima/render/mesh.hpp>

#include <gtest/gtest.h>

#include "render/picture.hpp"
#include "support/allocations.hpp"
#include "support/kernels.hpp"

namespace anima::testing {
namespace {

TEST(DrawingMemory, ASteadyFrameTakesNone) {
  const Jumble jumble(41, 40, 200);
  for_each_kernel([&](bool) {
    Picture picture(200, 200);
    std::vector<std::uint8_t> bits(25 * 200);
    Rasterizer rasterizer;
    Mesh mesh;
    DrawList list;
    const auto lap = [&] {
      for (const float angle : {0.F, 10.F, 20.F}) {
        list.clear();
        for (DrawItem item : jumble.list.items()) {
          item.matrix = item.matrix * Affine::rotate(angle);
          list.add(item);
        }
        rasterizer.draw(list, picture.surface());
        rasterizer.draw(list, OneBitSurface{bits.data(), 200, 200});
        mesh.build(list);
      }
    };
    lap();
    const std::size_t before = allocations();
    lap();
    EXPECT_EQ(allocations(), before);
  });
}

TEST(DrawingMemory, AOneBitFrameTakesLessThanItsOwnBitsWithThePlainKernel) {
  const Outline orb = Outline::circle(1);
  const DrawList list = list_of({{&orb, {100, 0, 0, 100, 200, 200}, Dice(42).fill()}});
  std::vector<std::uint8_t> bits(50 * 240);
  for_each_kernel([&](bool plain) {
    if (!plain) return;
    const std::size_t before = allocated_bytes();
    Rasterizer().draw(list, OneBitSurface{bits.data(), 400, 240});
    EXPECT_LT(allocated_bytes() - before, bits.size());
  });
}

TEST(DrawingMemory, ATallerOneBitFrameTakesNoMore) {
  const Outline orb = Outline::circle(1);
  const DrawList list = list_of({{&orb, {100, 0, 0, 100, 200, 200}, Dice(42).fill()}});
  std::vector<std::uint8_t> bits(50 * 4000);
  for_each_kernel([&](bool) {
    const auto bytes_for = [&](int height) {
      const std::size_t before = allocated_bytes();
      Rasterizer().draw(list, OneBitSurface{bits.data(), 400, height});
      return allocated_bytes() - before;
    };
    EXPECT_EQ(bytes_for(4000), bytes_for(400));
  });
}

}  // namespace
}  // namespace anima::testing
