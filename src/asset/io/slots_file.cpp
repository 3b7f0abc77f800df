#include <anima/asset/slots_file.hpp>

#include "asset/io/whole_file.hpp"

namespace anima {

Result<SaveSlots> load_slots(const std::filesystem::path& path, int count) {
  std::error_code error;
  if (!std::filesystem::exists(path, error) && !error) return SaveSlots(count);
  const Result<std::string> bytes = detail::read_whole_file(path, 16 << 20);
  if (!bytes) return bytes.error();
  Result<SaveSlots> slots = SaveSlots::from_bytes(std::as_bytes(std::span(*bytes)), count);
  if (!slots) return Error(path.string() + ": " + slots.error().message());
  return slots;
}

Result<void> save_slots(const std::filesystem::path& path, const SaveSlots& slots) {
  if (const Result<SaveSlots> earlier = load_slots(path); !earlier) {
    return Error(earlier.error().message() + "; it was left as it is");
  }
  const std::vector<std::byte> bytes = slots.to_bytes();
  return detail::write_whole_file(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()},
                                  true);
}

}  // namespace anima
