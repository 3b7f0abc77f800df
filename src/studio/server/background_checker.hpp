#pragma once

// Gives the pages the findings of `anima check`. `Studio` submits each good load to it.

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

#include "asset/load/loader.hpp"
#include "studio/server/event_stream.hpp"

namespace anima::studio {

/// Runs the design checks on a thread of its own and posts their findings. They can be slow, so it
/// starts only once the library has been still for a moment, and gives way to all other work.
class BackgroundChecker {
 public:
  explicit BackgroundChecker(EventStream& events);

  /// Takes the place of any load that is still waiting.
  void submit(std::shared_ptr<const detail::Loaded> loaded);

 private:
  void run(const std::stop_token& stop);
  std::shared_ptr<const detail::Loaded> next(const std::stop_token& stop);

  EventStream& events_;
  std::mutex mutex_;
  std::condition_variable_any submitted_;
  std::shared_ptr<const detail::Loaded> waiting_;
  std::jthread thread_;
};

}  // namespace anima::studio
