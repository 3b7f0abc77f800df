#include "library/pack/pack_cursor.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/text.hpp"
#include "core/utf8.hpp"
#include "library/pack/pack_format.hpp"

namespace anima::detail::pack {

void Cursor::require(bool holds, const char* what, const char* problem) {
  if (holds || !ok()) return;
  std::string& message = fault_->message;
  message.append("the pack is not valid: in ").append(fault_->kind);
  if (!fault_->name.empty()) message.append(" ").append(in_quotes(fault_->name));
  message.append(", ");
  if (fault_->owner != nullptr) message.append("a ").append(fault_->owner).append("'s ");
  message.append(what).append(" ").append(problem);
}

void Cursor::refuse(const char* before, std::string_view name, const char* after) {
  if (ok()) fault_->message.append(before).append(in_quotes(name)).append(after);
}

void Cursor::refuse_feature(const char* feature) {
  refuse("the pack needs the feature ", feature, ", which ANIMA_WITHOUT left out of this build");
}

std::span<const std::byte> Cursor::take(std::size_t size) {
  require(size <= bytes_.size(), "a field", "runs past the end of its record");
  if (!ok()) return {};
  const std::span<const std::byte> taken = bytes_.first(size);
  bytes_ = bytes_.subspan(std::min((size + 3) / 4 * 4, bytes_.size()));
  return taken;
}

std::uint32_t Cursor::word() {
  std::uint32_t value = 0;
  const std::span<const std::byte> taken = take(sizeof value);
  if (!taken.empty()) std::memcpy(&value, taken.data(), sizeof value);
  return value;
}

std::uint32_t Cursor::below(std::size_t limit, const char* what) {
  const std::uint32_t value = word();
  require(value < limit, what);
  return ok() ? value : 0;
}

int Cursor::index(std::size_t limit, const char* what) {
  const std::uint32_t value = word();
  require(value < limit || value == none, what);
  return ok() && value != none ? static_cast<int>(value) : -1;
}

float Cursor::number(const char* what, float low, float high) {
  const std::uint32_t bits = word();
  float value = 0;
  std::memcpy(&value, &bits, sizeof value);
  require(std::isfinite(value), what, "is not a finite number");
  require(value >= low && value <= high, what);
  return ok() ? value : 0;
}

Time Cursor::time(const char* what, Time longest) {
  const std::uint64_t low = word();
  const std::uint64_t ticks = std::uint64_t{word()} << 32 | low;
  require(ticks <= static_cast<std::uint64_t>(longest.ticks()), what);
  return ok() ? Time::from_ticks(static_cast<std::int64_t>(ticks)) : Time{};
}

std::string_view Cursor::text() {
  const std::span<const char> letters = array<char>("the length of a text");
  const std::string_view read{letters.data(), letters.size()};
  require(valid_utf8_length(read) == read.size(), "a text", "is not UTF-8");
  return read;
}

std::string_view Cursor::name() {
  fault_->name = {};
  const std::string_view read = text();
  if (ok()) fault_->name = read;
  return read;
}

std::size_t Cursor::count(std::size_t bytes_each, const char* what, std::size_t most) {
  const std::uint32_t value = word();
  require(value <= most, what, "is over the limit");
  require(value <= bytes_.size() / bytes_each, what, "is more than there is room for");
  return ok() ? value : 0;
}

Cursor Cursor::record() {
  const std::size_t size = count(1, "the size of a record");
  require(size % 4 == 0, "the size of a record", "is not a multiple of 4");
  return {take(size), *fault_};
}

}  // namespace anima::detail::pack
