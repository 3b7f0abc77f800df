#include "asset/expression/family.hpp"

#include <cstdint>

#include "asset/toml/hash.hpp"

namespace anima::detail {

Knobs derived_knobs(int number) {
  const auto n = static_cast<std::uint64_t>(number);
  const auto thousandths = [&](std::uint64_t step) {
    return static_cast<double>((500 + n * step) % 1000) / 1000;
  };
  // Steps near the powers of the plastic number keep neighbours far apart in (trait, accent).
  return {thousandths(757), thousandths(571), static_cast<double>(3 + scramble(n) % 7),
          static_cast<double>(scramble(scramble(n)) % 31) - 15};
}

}  // namespace anima::detail
