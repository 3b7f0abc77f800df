#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "shape/shapes.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const anima::Result<anima::Outline> outline =
      anima::Outline::path({reinterpret_cast<const char*>(data), size});
  if (!outline) return 0;
  for (const anima::Vec2 point : outline->points()) {
    if (!std::isfinite(point.x) || !std::isfinite(point.y)) std::abort();
  }
  const anima::Affine highlight = anima::detail::highlight_matrix(*outline);
  if (!std::isfinite(highlight.a + highlight.e + anima::detail::furthest(*outline, {})))
    std::abort();
  return 0;
}
