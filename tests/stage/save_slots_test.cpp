#include <anima/asset/slots_file.hpp>

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <csignal>

#include "support/files.hpp"

namespace anima {
namespace {

using ::testing::HasSubstr;

std::string fixture() {
  return testing::read_file(testing::source_path("tests/data/format1/slots.sav"));
}

Result<SaveSlots> from(const std::string& bytes, int count = 64) {
  return SaveSlots::from_bytes(std::as_bytes(std::span(bytes)), count);
}

TEST(SaveSlots, TellsAStoredZeroFromASlotNeverSet) {
  SaveSlots slots;
  EXPECT_EQ(slots.count(), 64);
  EXPECT_TRUE(slots.set(3, 0));
  EXPECT_EQ(slots.get(3, 9), 0);
  EXPECT_EQ(slots.get(4, 9), 9);
  EXPECT_FALSE(slots.set(64, 1));
  EXPECT_FALSE(slots.set(-1, 1));
  EXPECT_FALSE(slots.set(3, NAN));
  slots.erase(3);
  EXPECT_EQ(slots.get(3, 9), 9);
}

TEST(SaveSlots, ReadsAndWritesFormatOne) {
  SaveSlots slots;
  slots.set(0, 0);
  slots.set(7, -2.5);
  slots.set(63, 9007199254740991);
  EXPECT_EQ(*from(fixture()), slots);
  const std::vector<std::byte> bytes = slots.to_bytes();
  EXPECT_EQ(std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size()), fixture());
}

TEST(SaveSlots, LosesNothingWhenAGameChangesItsCount) {
  EXPECT_EQ(from(fixture(), 8)->get(63), 9007199254740991);
  EXPECT_EQ(from(fixture(), 200)->count(), 200);
}

TEST(SaveSlots, RefusesEveryCutAndEveryFlippedBit) {
  const std::string whole = fixture();
  EXPECT_THAT(from("").error().message(), HasSubstr("empty"));
  for (std::size_t size = 1; size < whole.size(); ++size) {
    EXPECT_THAT(from(whole.substr(0, size)).error().message(), HasSubstr("cut short"));
  }
  for (std::size_t bit = 0; bit < whole.size() * 8; ++bit) {
    std::string altered = whole;
    altered[bit / 8] = static_cast<char>(altered[bit / 8] ^ 1 << bit % 8);
    EXPECT_FALSE(from(altered)) << bit;
  }
  std::string newer = whole;
  newer[8] = 2;
  EXPECT_THAT(from(newer).error().message(),
              HasSubstr("version 2, and this Anima reads version 1"));
}

TEST(SlotsFile, StartsEmptyAndKeepsWhatWasSaved) {
  const testing::ScratchFolder folder;
  const auto path = folder.path() / "sauvegardes été" / "game.sav";
  SaveSlots slots = *load_slots(path);
  EXPECT_FALSE(slots.has(1));
  slots.set(1, 42);
  ASSERT_TRUE(save_slots(path, slots));
  EXPECT_EQ(load_slots(path)->get(1), 42);
}

TEST(SlotsFile, ReportsADamagedFileAndLeavesItInPlace) {
  testing::ScratchFolder folder;
  const std::string damaged = fixture().substr(0, 30);
  const auto path = folder.write("game.sav", damaged);
  EXPECT_THAT(load_slots(path).error().message(), HasSubstr("game.sav: the save is cut short"));
  EXPECT_THAT(save_slots(path, {}).error().message(), HasSubstr("left as it is"));
  EXPECT_EQ(testing::read_file(path), damaged);
}

TEST(SlotsFile, AProcessKilledWhileSavingLeavesTheOldSlots) {
  testing::ScratchFolder folder;
  const auto path = folder.write("game.sav", fixture());
  SaveSlots full;
  for (int slot = 0; slot < 64; ++slot) full.set(slot, slot);
  for (const rlim_t written : {0, 1, 100, 700}) {
    const pid_t child = fork();
    if (child == 0) {
      // The file size limit stops the child at exactly this byte of the save.
      std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
      const rlimit limit{written, written};
      setrlimit(RLIMIT_FSIZE, &limit);
      _exit(save_slots(path, full) ? 0 : 1);
    }
    int status = 0;
    waitpid(child, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status));
    EXPECT_EQ(testing::read_file(path), fixture());
  }
  ASSERT_TRUE(save_slots(path, full));
  EXPECT_EQ(*load_slots(path), full);
}

}  // namespace
}  // namespace anima
