#include "asset/diagnostics/cost.hpp"

#include <array>

#include "asset/diagnostics/limits.hpp"
#include "asset/diagnostics/report.hpp"

namespace anima::detail {
namespace {

struct Limit {
  std::size_t Cost::* count;
  std::size_t most;
  const char* unit;
  /// How many of what is counted make one of that unit.
  std::size_t each = 1;
};

constexpr std::array limits{
    Limit{&Cost::bytes, max_library_bytes, " MiB of TOML", std::size_t{1} << 20U},
    Limit{&Cost::values, max_library_values, " TOML values"},
    Limit{&Cost::figures, max_figures, " figures"},
    Limit{&Cost::parts, max_library_parts, " parts in all, after repeats"},
    Limit{&Cost::points, max_library_points, " outline points in all"},
    Limit{&Cost::steps, max_library_steps, " steps of arithmetic in expressions and shapes"},
    Limit{&Cost::bindings, max_library_bindings, " pairs of a part and a track"},
};

}  // namespace

Cost& Cost::operator+=(const Cost& other) {
  for (const Limit& limit : limits) this->*limit.count += other.*limit.count;
  return *this;
}

Cost& Cost::operator-=(const Cost& other) {
  for (const Limit& limit : limits) this->*limit.count -= other.*limit.count;
  return *this;
}

std::optional<std::string> Cost::excess() const {
  for (const Limit& limit : limits) {
    if (this->*limit.count <= limit.most) continue;
    return "the library is over the limit of " + spell_count(limit.most / limit.each) + limit.unit;
  }
  return std::nullopt;
}

}  // namespace anima::detail
