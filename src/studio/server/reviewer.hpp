#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

#include "asset/load/loader.hpp"
#include "studio/server/bulletin.hpp"

namespace anima::studio {

/// Runs the design checks on a thread of its own and posts their findings. They can be slow, so it
/// starts only once the library has been still for a moment, and gives way to all other work.
class Reviewer {
 public:
  explicit Reviewer(Bulletin& bulletin);

  /// Takes the place of any load that is still waiting.
  void submit(std::shared_ptr<const detail::Loaded> loaded);

 private:
  void run(const std::stop_token& stop);
  std::shared_ptr<const detail::Loaded> next(const std::stop_token& stop);

  Bulletin& bulletin_;
  std::mutex mutex_;
  std::condition_variable_any submitted_;
  std::shared_ptr<const detail::Loaded> waiting_;
  std::jthread thread_;
};

}  // namespace anima::studio
