#pragma once

// Reads the fields of a pack with every bound checked. All of the pack reader goes through it.

#include <anima/core/time.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>

namespace anima::detail::pack {

/// The first thing found wrong with a pack, and the asset that is being read.
struct Fault {
  std::string message;
  const char* kind = "";
  std::string_view name;
  /// While one of the schema's keys is read, what has that key: "part".
  const char* owner = nullptr;
};

/// Reads a record's fields in turn. After a fault every read gives a harmless value and every
/// count is zero, so a caller need only look at the fault when it has finished.
///
/// `what` names a field for the message, as in "a part's lag".
class Cursor {
 public:
  static constexpr float largest = std::numeric_limits<float>::max();

  /// `bytes` starts on a word's boundary.
  Cursor(std::span<const std::byte> bytes, Fault& fault) : bytes_(bytes), fault_(&fault) {}

  [[nodiscard]] bool ok() const { return fault_->message.empty(); }
  [[nodiscard]] bool at_end() const { return bytes_.empty(); }
  void require(bool holds, const char* what, const char* problem = "is out of range");
  /// Refuses a pack that is valid but needs what this build lacks, which is called `name`.
  void refuse(const char* before, std::string_view name, const char* after);
  /// The same, for one that `ANIMA_WITHOUT` has left out.
  void refuse_feature(const char* feature);
  void set_owner(const char* noun) { fault_->owner = noun; }

  std::uint32_t word();
  /// A word below `limit`.
  std::uint32_t below(std::size_t limit, const char* what);
  /// The same, or -1 for `none`.
  int index(std::size_t limit, const char* what);
  float number(const char* what, float low = -largest, float high = largest);
  /// From zero to `longest`.
  Time time(const char* what, Time longest = Time::max());
  std::string_view text();
  /// The same, and says in any later fault that it is this asset's.
  std::string_view name();

  /// How many items follow, if each takes at least `bytes_each`.
  std::size_t count(std::size_t bytes_each, const char* what, std::size_t most = 0xffff'ffff);

  /// The next record. What its reader leaves unread is skipped.
  Cursor record();

  template <class T>
  std::span<const T> array(const char* what) {
    const std::size_t size = count(sizeof(T), what);
    return {reinterpret_cast<const T*>(take(size * sizeof(T)).data()), size};
  }

 private:
  /// Empty if that many are not there.
  std::span<const std::byte> take(std::size_t size);

  std::span<const std::byte> bytes_;
  Fault* fault_;
};

}  // namespace anima::detail::pack
