#pragma once

// The base of `Figure`, `Clip`, `Voice` and the other handles that a `Library` gives out.

namespace anima::detail {

struct Access;

/// What every asset handle is: a pointer to a slot in a library, which points at the asset's
/// present data. A reload repoints the slot, or overwrites a figure where it lies.
template <class Data>
class Handle {
 public:
  explicit operator bool() const { return slot_ != nullptr; }
  friend bool operator==(const Handle&, const Handle&) = default;

 protected:
  [[nodiscard]] const Data* data() const { return slot_ != nullptr ? *slot_ : nullptr; }

 private:
  friend struct Access;
  const Data* const* slot_ = nullptr;
};

}  // namespace anima::detail
