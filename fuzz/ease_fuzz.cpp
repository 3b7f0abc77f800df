#include <anima/ease/ease.hpp>

#include <cmath>
#include <cstdint>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::vector<float> storage;
  const anima::Result<anima::Ease> parsed =
      anima::parse_ease({reinterpret_cast<const char*>(data), size}, storage);
  if (!parsed) {
    if (parsed.error().message().empty()) std::abort();
    return 0;
  }
  const anima::Ease& curve = *parsed;
  if (curve(0) != 0 || curve(1) != 1) std::abort();
  const bool reverses = curve.reverses();
  float before = 0;
  for (int i = 1; i <= 32; ++i) {
    const float value = curve(static_cast<float>(i) / 32);
    if (!std::isfinite(value) || (!reverses && value < before - 1e-3f)) std::abort();
    before = value;
  }
  return 0;
}
