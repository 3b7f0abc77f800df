#pragma once

// The way into the design checks, for `anima check` and the studio: it measures a loaded library
// (measure/), holds the measures against their bounds (*_checks), and gives a `Report`.

#include <memory>

#include "asset/load/loader.hpp"
#include "check/report.hpp"

namespace anima::check {

/// Runs the design checks. Keep one: it measures again only the figures and voices that changed.
class Checker {
 public:
  Checker();
  Checker(Checker&& other) noexcept;
  Checker& operator=(Checker&& other) noexcept;
  ~Checker();

  /// Of a load that failed, the findings are its errors.
  [[nodiscard]] Report check(const detail::Loaded& loaded);

 private:
  struct Memory;
  std::unique_ptr<Memory> memory_;
};

}  // namespace anima::check
