#pragma once

// Wakes the studio when its library may have changed on disk, so that it need not poll quickly.

#include <filesystem>

namespace anima::studio {

/// Tells when a file or a folder is worth another look. Where the system reports changes that is at
/// once; elsewhere, and for what the system misses (a network share, a link), after a short while.
class Watcher {
 public:
  explicit Watcher(std::filesystem::path path);
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  ~Watcher();

  void wait();

 private:
  void watch_folders();

  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace anima::studio
