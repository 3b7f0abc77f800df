#pragma once

#include <filesystem>
#include <string>

#include "look.hpp"

namespace updraft {

/// What is kept between runs, saved at each change. Slot 0 is Reduce Motion, and a figure's number
/// is the slot that counts its releases.
class Progress {
 public:
  static constexpr int figure_count = 100;

  /// A file that cannot be read is left as it is, and the game goes on unsaved.
  explicit Progress(std::filesystem::path file);

  [[nodiscard]] int releases(Figure figure) const;
  [[nodiscard]] bool found(Figure figure) const { return releases(figure) > 0; }
  /// Such as "12 of 100".
  [[nodiscard]] std::string tally() const;
  [[nodiscard]] int found_count() const;
  void count_release(Figure figure) { keep(figure.number(), releases(figure) + 1); }

  [[nodiscard]] bool reduce_motion() const { return slots_.get(0) != 0; }
  void set_reduce_motion(bool on) { keep(0, on ? 1 : 0); }

  /// False after a failure to load or save, whose reason has gone to SDL's log.
  [[nodiscard]] bool saved() const { return saved_; }

 private:
  void keep(int slot, int value);
  void fail(const Error& error);

  std::filesystem::path file_;
  SaveSlots slots_{figure_count + 1};
  /// Otherwise nothing is ever saved: the file might be mended meanwhile, and hold more than this.
  bool loaded_ = false;
  bool saved_ = true;
};

}  // namespace updraft
