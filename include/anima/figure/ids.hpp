#pragma once

// Names that were looked up once in a `Figure`, for an `Animator`'s setters to take on every frame.
// One that was not found tests false. An id stands for its name, so it stays right after a reload,
// and for any figure that has the name.

#include <cstdint>

namespace anima {

namespace detail {

struct IdAccess;

class NameId {
 public:
  explicit operator bool() const { return hash_ != 0; }

 private:
  friend struct IdAccess;
  std::uint64_t hash_ = 0;
  /// Where to look first.
  std::uint32_t index_ = 0;
};

}  // namespace detail

class InputId : public detail::NameId {};
class PaintId : public detail::NameId {};
class ConstraintId : public detail::NameId {};

}  // namespace anima
