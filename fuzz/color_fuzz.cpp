#include <anima/core/color.hpp>

#include <cstdint>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const anima::Result<anima::Color> color =
      anima::parse_color({reinterpret_cast<const char*>(data), size});
  if (!color) return 0;
  for (const float channel : {color->r, color->g, color->b, color->a}) {
    if (!(channel >= 0 && channel <= 1)) std::abort();
  }
  return 0;
}
