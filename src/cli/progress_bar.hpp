#pragma once

// Shows how far an export has got.

#include <chrono>
#include <string>

namespace anima::cli {

/// A bar on standard error. It shows only on a terminal, and only for work that takes a while.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  /// Wipes its line.
  ~ProgressBar();

  /// From 0 to 1.
  void show(double share);

 private:
  std::string label_;
  bool on_terminal_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace anima::cli
