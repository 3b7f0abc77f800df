// Any bytes as a Lottie animation.

#include "imported.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return check_import("fuzz.json", data, size);
}
