#include "asset/io/whole_file.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include "support/files.hpp"

namespace anima::detail {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using testing::read_file;
using testing::ScratchFolder;

std::ptrdiff_t files_in(const fs::path& folder) {
  return std::distance(fs::directory_iterator{folder}, {});
}

TEST(WholeFile, LeavesTheEarlierFileUntilItIsCommitted) {
  ScratchFolder folder;
  const fs::path path = folder.write("a.txt", "old");
  Result<WholeFile> file = WholeFile::create(path);
  file->write("new");
  file->flush();
  EXPECT_EQ(read_file(path), "old");
  EXPECT_TRUE(file->commit());
  EXPECT_EQ(read_file(path), "new");
  EXPECT_EQ(files_in(folder.path()), 1);
}

TEST(WholeFile, LeavesNothingWhenItIsAbandoned) {
  const ScratchFolder folder;
  WholeFile::create(folder.path() / "a.txt")->write("half");
  EXPECT_EQ(files_in(folder.path()), 0);
}

TEST(WholeFile, KeepsALinkAndTheFilesPermissions) {
  ScratchFolder folder;
  const fs::path real = folder.write("real.txt", "old");
  const fs::perms mine = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(real, mine);
  fs::create_symlink("real.txt", folder.path() / "link.txt");
  EXPECT_TRUE(write_whole_file(folder.path() / "link.txt", "new"));
  EXPECT_TRUE(fs::is_symlink(folder.path() / "link.txt"));
  EXPECT_EQ(read_file(real), "new");
  EXPECT_EQ(fs::status(real).permissions(), mine);
}

TEST(WholeFile, MakesFoldersAndTakesTheLongestName) {
  const ScratchFolder folder;
  const fs::path path = folder.path() / "été 1" / std::string(255, 'n');
  EXPECT_TRUE(write_whole_file(path, "x"));
  EXPECT_EQ(read_file(path), "x");
}

TEST(WholeFile, SaysWhyItCannotWrite) {
  ScratchFolder folder;
  const Result<void> under_a_file = write_whole_file(folder.write("a", "") / "b", "x");
  ASSERT_FALSE(under_a_file);
  EXPECT_THAT(std::string{under_a_file.error().message()}, HasSubstr("a/b"));
  EXPECT_FALSE(write_whole_file(folder.path(), "x"));
}

TEST(ReadWholeFile, RefusesAPipeAndWhatIsTooLarge) {
  ScratchFolder folder;
  ASSERT_EQ(mkfifo((folder.path() / "pipe").c_str(), 0600), 0);
  EXPECT_FALSE(read_whole_file(folder.path() / "pipe", 100));
  const fs::path four = folder.write("four", "1234");
  EXPECT_EQ(*read_whole_file(four, 4), "1234");
  EXPECT_FALSE(read_whole_file(four, 3));
}

}  // namespace
}  // namespace anima::detail
