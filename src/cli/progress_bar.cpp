#include "cli/progress_bar.hpp"

#include <cmath>
#include <cstdio>
#include <utility>

#include "cli/console.hpp"

namespace anima::cli {
namespace {

constexpr std::chrono::milliseconds interval{80};
constexpr int cells = 30;

}  // namespace

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)),
      on_terminal_(is_terminal(stderr)),
      next_(std::chrono::steady_clock::now() + interval) {}

ProgressBar::~ProgressBar() {
  if (shown_) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::show(double share) {
  if (!on_terminal_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_) return;
  next_ = now + interval;
  shown_ = true;
  std::string line = '\r' + label_ + ' ';
  for (int cell = 0; cell < cells; ++cell) line += cell < std::lround(share * cells) ? "█" : "░";
  line += ' ' + std::to_string(std::lround(share * 100)) + '%';
  std::fputs(line.c_str(), stderr);
}

}  // namespace anima::cli
