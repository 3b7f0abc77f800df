#include "c/context.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <new>

#include "core/scramble.hpp"
#include "core/text.hpp"

namespace anima::c {
namespace {

/// Below 2^31, so that an id fits a double.
constexpr std::uint32_t serial_count = (1U << 31U) - 1;

/// The address tells live tables apart, and the time tells one from an earlier one in its place.
std::uint32_t first_serial(const void* table) {
  auto salt = static_cast<std::uint64_t>(reinterpret_cast<std::uintptr_t>(table));
#ifndef __wasm__  // A module has one context, and no clock.
  salt = detail::scramble(salt) +
         static_cast<std::uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count());
#endif
  return static_cast<std::uint32_t>(detail::scramble(salt) % serial_count);
}

}  // namespace

ObjectTable::ObjectTable() : serial_(first_serial(this)) {}

std::uint64_t ObjectTable::fresh_id(std::size_t index) {
  serial_ = serial_ % serial_count + 1;
  return std::uint64_t{serial_} << index_bits | index;
}

std::uint64_t ObjectTable::add(Kind kind, std::shared_ptr<Object> object) {
  if (first_free_ == 0) {
    if (slots_.size() == std::size_t{1} << index_bits) return 0;
    slots_.emplace_back();
    first_free_ = static_cast<std::uint32_t>(slots_.size());
  }
  const std::size_t index = first_free_ - 1;
  first_free_ = slots_[index].next_free;
  slots_[index] = {std::move(object), fresh_id(index), 0, kind};
  return slots_[index].id;
}

const std::shared_ptr<Object>* ObjectTable::find(Kind kind, std::uint64_t id) const {
  if (id == 0 || index_of(id) >= slots_.size()) return nullptr;
  const Slot& slot = slots_[index_of(id)];
  return slot.id == id && slot.kind == kind ? &slot.object : nullptr;
}

void ObjectTable::remove(std::uint64_t id) {
  slots_[index_of(id)] = {nullptr, 0, first_free_};
  first_free_ = static_cast<std::uint32_t>(index_of(id) + 1);
}

}  // namespace anima::c

using anima::c::Failure;

Failure anima_context::fail(std::initializer_list<std::string_view> pieces) {
  // A piece may be the last message, which the caller has handed back as a name.
  message = anima::detail::concatenated(pieces);
  return fail(message.c_str());
}

Failure anima_context::fail(const char* text) {
  error = text;
  return {};
}

Failure anima_context::fail_stale(Kind kind, std::uint64_t id) {
  constexpr std::array nouns{"library", "animator", "path", "motion",
                             "tweener", "playback", "sound"};
  const char* noun = nouns[static_cast<std::size_t>(kind)];
  if (id == 0) return fail({"the ", noun, "'s id is zero, as from a call that failed"});
  return fail({"there is no such ", noun, ": it is gone, or its id is of another kind or context"});
}

void anima_context::fail_with([[maybe_unused]] const std::exception& exception) noexcept {
  error = "there is not enough memory";
#ifdef __cpp_exceptions
  if (dynamic_cast<const std::bad_alloc*>(&exception) != nullptr) return;
  try {
    fail({std::string_view(exception.what())});
  } catch (const std::bad_alloc&) {
    return;
  }
#endif
}

bool anima_context::given(const void* pointer, const char* name) {
  if (pointer == nullptr) fail({"`", name, "` is a null pointer"});
  return pointer != nullptr;
}

bool anima_context::given(const void* array, std::int32_t count, const char* name) {
  if (count < 0) return fail({"the count of `", name, "` is negative"});
  return count == 0 || given(array, name);
}

bool anima_context::finite(std::initializer_list<double> numbers) {
  for (const double number : numbers) {
    if (!std::isfinite(number)) return fail("a number is infinite or NaN");
  }
  return true;
}

bool anima_context::known(std::int32_t constant, std::int32_t last, const char* name) {
  if (constant >= 0 && constant <= last) return true;
  return fail({"`", name, "` is none of its constants"});
}

std::uint64_t anima_context::add(Kind kind, std::shared_ptr<Object> object) {
  const std::uint64_t id = objects.add(kind, std::move(object));
  if (id == 0) fail("the context is at its limit of 4,194,304 objects");
  return id;
}

const char* anima_version() { return ANIMA_VERSION; }

anima_context* anima_create() { return new (std::nothrow) anima_context; }

void anima_destroy(anima_context* cx) { delete cx; }

const char* anima_error(const anima_context* cx) {
  return cx != nullptr ? cx->error : "the context is a null pointer";
}
