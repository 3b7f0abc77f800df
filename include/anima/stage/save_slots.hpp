#pragma once

// A small save file in memory, and its bytes. It does no I/O of its own.

#include <anima/core/result.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace anima {

/// Numbered numbers that a game keeps between runs. <anima/asset.hpp> saves them to a file.
class SaveSlots {
 public:
  static constexpr int default_count = 64;
  static constexpr int max_count = 65'536;

  SaveSlots() : SaveSlots(default_count) {}
  explicit SaveSlots(int count);

  /// Gives at least `count` slots, and more if more were saved. Damaged bytes give the reason.
  [[nodiscard]] static Result<SaveSlots> from_bytes(std::span<const std::byte> bytes,
                                                    int count = default_count);
  /// Versioned, checksummed, and the same on every machine.
  [[nodiscard]] std::vector<std::byte> to_bytes() const;

  [[nodiscard]] int count() const { return static_cast<int>(values_.size()); }
  [[nodiscard]] bool has(int slot) const;

  /// `fallback` for a slot that was never set, or is not there.
  [[nodiscard]] double get(int slot, double fallback = 0) const;

  /// False, and nothing changes, if there is no such slot or the value is not finite.
  bool set(int slot, double value);

  /// Makes a slot as if never set.
  void erase(int slot);

  friend bool operator==(const SaveSlots&, const SaveSlots&) = default;

 private:
  std::vector<std::optional<double>> values_;
};

}  // namespace anima
