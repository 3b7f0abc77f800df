#pragma once

// Live reloading: a library of TOML files that a game polls, and that changes as they are saved.

#include <anima/library/library.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace anima {

/// What `LiveLibrary::poll` found.
enum class Reload : std::uint8_t {
  unchanged,
  /// The library holds the new data, and its handles and players have followed it.
  reloaded,
  /// The library is as it was, and `message()` says why. Each broken save is reported once.
  failed,
};

/// A library that follows its files while the game runs. It starts no thread: nothing changes
/// except inside `poll`.
class LiveLibrary {
 public:
  /// Loads what `load_library` would. Files that are broken or missing now are an error.
  [[nodiscard]] static Result<LiveLibrary> open(const std::filesystem::path& path);
  [[nodiscard]] static Result<LiveLibrary> open_all(std::vector<std::filesystem::path> paths);

  LiveLibrary(LiveLibrary&& other) noexcept;
  LiveLibrary& operator=(LiveLibrary&& other) noexcept;
  ~LiveLibrary();

  /// The last good library.
  [[nodiscard]] const Library& library() const;

  /// Asks the disk about each file, and reads those that have changed. Call it between frames, on
  /// the thread that updates and draws.
  Reload poll();

  /// The errors and warnings of the files as they last were; empty when there are none.
  [[nodiscard]] const std::string& message() const;

 private:
  struct State;
  explicit LiveLibrary(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace anima
