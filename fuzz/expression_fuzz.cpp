#include <cstdint>
#include <cstdlib>

#include "asset/expression/expression.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace anima::detail;
  const auto parsed =
      Expression::parse({reinterpret_cast<const char*>(data), size}, {true, true, true});
  if (const auto* error = std::get_if<ExpressionError>(&parsed)) {
    if (error->message.empty() || error->begin > size) std::abort();
    return 0;
  }
  const auto& expression = std::get<Expression>(parsed);
  const double first = expression.evaluate({});
  const double second = expression.evaluate({{0.5, 1, 12, -30}, 3, 7, 99});
  if (expression.is_constant() && (first < second || first > second)) std::abort();
  return 0;
}
