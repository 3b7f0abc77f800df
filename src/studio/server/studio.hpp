#pragma once

// The running studio, between the server's routes and the workspace: it follows the disk on a
// thread of its own, and publishes each change to the pages.

#include <functional>
#include <mutex>
#include <thread>

#include "studio/edit/workspace.hpp"
#include "studio/server/background_checker.hpp"
#include "studio/server/event_stream.hpp"
#include "studio/server/watcher.hpp"
#include "studio/view/live_runs.hpp"

namespace anima::studio {

/// Any thread may use it.
class Studio {
 public:
  /// With no path it is the built-in library.
  explicit Studio(const std::optional<std::filesystem::path>& path);

  [[nodiscard]] const EventStream& events() const { return events_; }
  [[nodiscard]] LiveRuns& live_runs() { return live_runs_; }

  /// Does something to the workspace, and posts what came of it.
  Result<void> change(const std::function<Result<void>(Workspace&)>& action);

 private:
  void follow_disk();
  void post();

  std::optional<Watcher> watcher_;
  std::mutex mutex_;
  Workspace workspace_;
  EventStream events_;
  LiveRuns live_runs_;
  BackgroundChecker checker_{events_};
  std::jthread follower_;
};

/// So many hex digits that nobody can guess.
[[nodiscard]] std::string random_hex(std::size_t digits);

}  // namespace anima::studio
