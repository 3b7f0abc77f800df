#include <anima/stage/save_slots.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <string_view>

#include "core/checksum.hpp"

namespace anima {
namespace {

// docs/stage.md describes the bytes.
constexpr std::string_view magic = "ANIMASAV";
constexpr std::uint64_t version = 1;
constexpr std::size_t header_size = 20;
constexpr std::size_t entry_size = 12;
constexpr std::size_t checksum_size = 4;

void put(std::vector<std::byte>& bytes, std::uint64_t value, int size) {
  for (int i = 0; i < size; ++i) bytes.push_back(static_cast<std::byte>(value >> (8 * i)));
}

std::uint64_t read(std::span<const std::byte> bytes, std::size_t at, std::size_t size) {
  std::uint64_t value = 0;
  while (size-- > 0) value = value << 8 | std::to_integer<std::uint64_t>(bytes[at + size]);
  return value;
}

Result<void> check_frame(std::span<const std::byte> bytes) {
  if (bytes.empty()) return Error("the save is empty");
  if (std::memcmp(bytes.data(), magic.data(), std::min(bytes.size(), magic.size())) != 0) {
    return Error("this is not an Anima save");
  }
  if (bytes.size() < header_size + checksum_size) return Error("the save is cut short");
  if (const std::uint64_t found = read(bytes, 8, 4); found != version) {
    return Error("the save is of version " + std::to_string(static_cast<unsigned>(found)) +
                 ", and this Anima reads version 1");
  }
  const std::uint64_t end = header_size + read(bytes, 16, 4) * entry_size;
  if (bytes.size() < end + checksum_size) return Error("the save is cut short");
  const std::size_t checked = bytes.size() - checksum_size;
  if (checked != end || read(bytes, checked, 4) != detail::crc32(bytes.first(checked))) {
    return Error("the save is damaged: its checksum does not match");
  }
  return {};
}

}  // namespace

SaveSlots::SaveSlots(int count)
    : values_(static_cast<std::size_t>(std::clamp(count, 0, max_count))) {}

bool SaveSlots::has(int slot) const {
  return slot >= 0 && slot < count() && values_[static_cast<std::size_t>(slot)].has_value();
}

double SaveSlots::get(int slot, double fallback) const {
  return has(slot) ? *values_[static_cast<std::size_t>(slot)] : fallback;
}

bool SaveSlots::set(int slot, double value) {
  if (slot < 0 || slot >= count() || !std::isfinite(value)) return false;
  values_[static_cast<std::size_t>(slot)] = value;
  return true;
}

void SaveSlots::erase(int slot) {
  if (has(slot)) values_[static_cast<std::size_t>(slot)].reset();
}

std::vector<std::byte> SaveSlots::to_bytes() const {
  std::vector<std::byte> bytes;
  for (const char letter : magic) put(bytes, static_cast<std::uint64_t>(letter), 1);
  put(bytes, version, 4);
  put(bytes, values_.size(), 4);
  put(bytes, values_.size() - std::count(values_.begin(), values_.end(), std::nullopt), 4);
  for (std::size_t slot = 0; slot < values_.size(); ++slot) {
    if (!values_[slot]) continue;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &*values_[slot], sizeof bits);
    put(bytes, slot, 4);
    put(bytes, bits, 8);
  }
  put(bytes, detail::crc32(bytes), 4);
  return bytes;
}

Result<SaveSlots> SaveSlots::from_bytes(std::span<const std::byte> bytes, int count) {
  if (const Result<void> frame = check_frame(bytes); !frame) return frame.error();
  const std::uint64_t saved = read(bytes, 12, 4);
  if (saved > max_count) return Error("the save is damaged: it has more than 65,536 slots");
  SaveSlots slots(std::max(count, static_cast<int>(saved)));
  for (std::size_t at = header_size; at + checksum_size < bytes.size(); at += entry_size) {
    const std::uint64_t slot = read(bytes, at, 4);
    const std::uint64_t bits = read(bytes, at + 4, 8);
    double value = 0;
    std::memcpy(&value, &bits, sizeof value);
    if (slot >= saved || slots.has(static_cast<int>(slot)) ||
        !slots.set(static_cast<int>(slot), value)) {
      return Error("the save is damaged at slot " + std::to_string(static_cast<unsigned>(slot)));
    }
  }
  return slots;
}

}  // namespace anima
