#pragma once

#include <functional>
#include <mutex>
#include <thread>

#include "studio/edit/workbench.hpp"
#include "studio/server/bulletin.hpp"
#include "studio/server/reviewer.hpp"
#include "studio/server/watcher.hpp"

namespace anima::studio {

/// A library, followed on disk and posted for the pages. Any thread may use it.
class Studio {
 public:
  /// With no path it is the built-in library.
  explicit Studio(const std::optional<std::filesystem::path>& path);

  [[nodiscard]] const Bulletin& bulletin() const { return bulletin_; }

  /// Does something to the workbench, and posts what came of it.
  Result<void> change(const std::function<Result<void>(Workbench&)>& action);

 private:
  void follow_disk();
  void post();

  std::optional<Watcher> watcher_;
  std::mutex mutex_;
  Workbench workbench_;
  Bulletin bulletin_;
  Reviewer reviewer_{bulletin_};
  std::jthread follower_;
};

/// So many hex digits that nobody can guess.
[[nodiscard]] std::string random_hex(std::size_t digits);

}  // namespace anima::studio
