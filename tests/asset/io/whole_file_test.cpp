#include "asset/io/whole_file.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <thread>

#include "asset/io/file_set.hpp"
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

TEST(FileSet, LeavesTheEarlierFileUntilItIsCommitted) {
  ScratchFolder folder;
  const fs::path path = folder.write("a.txt", "old");
  {
    FileSet files;
    const Result<FileChange> staged = files.stage(path, "new");
    EXPECT_EQ(read_file(path), "old");
    EXPECT_TRUE(files.commit({*staged}));
  }
  EXPECT_EQ(read_file(path), "new");
  EXPECT_EQ(files_in(folder.path()), 1);
}

TEST(FileSet, LeavesNoFileOrFolderWhenItIsAbandoned) {
  const ScratchFolder folder;
  {
    FileSet files;
    EXPECT_TRUE(files.stage(folder.path() / "a/b/c.txt", "half"));
    EXPECT_TRUE(files.stage(folder.path() / "a/d.txt", "half"));
    EXPECT_TRUE(files.lock(folder.path() / "a"));
  }
  EXPECT_EQ(files_in(folder.path()), 0);
}

TEST(FileSet, UndoesEveryKindOfChangeWhenALaterOneFails) {
  ScratchFolder folder;
  const fs::path plain = folder.write("plain", "old plain");
  const fs::path linked = folder.write("linked", "old linked");
  const fs::path stale = folder.write("stale", "old stale");
  fs::create_hard_link(linked, folder.path() / "twin");
  {
    FileSet files;
    const std::vector<FileChange> changes{
        *files.stage(plain, "new"), *files.stage(linked, "new"), FileChange::removal(stale),
        *files.stage(folder.path() / "fresh", "new"), *files.stage(folder.path() / "last", "new")};
    fs::remove(changes.back().staged);
    EXPECT_THAT(files.commit(changes).error().message(), HasSubstr("last: No such file"));
  }
  EXPECT_EQ(read_file(plain), "old plain");
  EXPECT_EQ(read_file(folder.path() / "twin"), "old linked");
  EXPECT_EQ(fs::hard_link_count(linked), 2U);
  EXPECT_EQ(read_file(stale), "old stale");
  EXPECT_EQ(files_in(folder.path()), 4);
}

TEST(FileSet, ClearsWhatACrashLeftAndSparesWhatIsInUse) {
  ScratchFolder folder;
  const pid_t child = fork();
  if (child == 0) {
    FileSet files;
    if (files.lock(folder.path()) && files.stage(folder.path() / "a", "half")) std::raise(SIGKILL);
    _exit(1);
  }
  waitpid(child, nullptr, 0);
  ASSERT_GT(files_in(folder.path()), 0);
  folder.write(".anima-1-2.mine", "mine");
  {
    FileSet slow;
    const Result<FileChange> staged = slow.stage(folder.path() / "slow", "x");
    // By another name for the folder, so that it is searched again.
    EXPECT_TRUE(write_whole_file(folder.path() / "." / "quick", "x"));
    EXPECT_TRUE(slow.commit({*staged}));
  }
  EXPECT_EQ(read_file(folder.path() / ".anima-1-2.mine"), "mine");
  EXPECT_EQ(files_in(folder.path()), 3);
}

TEST(WholeFile, ChangesEveryHardLinkOfAFile) {
  ScratchFolder folder;
  const fs::path path = folder.write("a", "the old text");
  fs::create_hard_link(path, folder.path() / "b");
  for (const std::string& text : {std::string(200'000, 'x'), std::string("new"), std::string()}) {
    EXPECT_TRUE(write_whole_file(path, text, true));
    EXPECT_EQ(read_file(folder.path() / "b"), text);
  }
  EXPECT_EQ(files_in(folder.path()), 2);
}

TEST(WholeFile, IsReadWholeWhileAnotherReplacesIt) {
  ScratchFolder folder;
  const std::array<std::string, 2> texts{"short", std::string(5000, 'x')};
  const fs::path path = folder.write("a", texts[0]);
  std::atomic<bool> writing = true;
  std::thread writer{[&] {
    for (std::size_t i = 1; i <= 500; ++i) EXPECT_TRUE(write_whole_file(path, texts[i % 2]));
    writing = false;
  }};
  int broken = 0;
  do {
    const Result<std::string> text = read_whole_file(path, 1U << 20U);
    if (!text || (*text != texts[0] && *text != texts[1])) ++broken;
  } while (writing);
  writer.join();
  EXPECT_EQ(broken, 0);
}

TEST(WholeFile, IsNotTakenForReadOnlyWhileAnotherRemovesIt) {
  ScratchFolder folder;
  const fs::path model = folder.write("model", "text");
  const fs::path path = folder.path() / "a";
  std::atomic<bool> removing = true;
  std::thread remover{[&] {
    for (int i = 0; i < 2000; ++i) {
      fs::create_hard_link(model, path);
      fs::remove(path);
    }
    removing = false;
  }};
  int refused = 0;
  do {
    if (!check_replaceable(path)) ++refused;
  } while (removing);
  remover.join();
  EXPECT_EQ(refused, 0);
}

TEST(WholeFile, RefusesAReadOnlyFileAndALinkThatLeadsNowhere) {
  ScratchFolder folder;
  const fs::path path = folder.write("a", "old");
  fs::permissions(path, fs::perms::owner_read);
  EXPECT_THAT(write_whole_file(path, "new").error().message(), HasSubstr("a: it is read-only"));
  EXPECT_EQ(read_file(path), "old");

  const fs::path link = folder.path() / "link";
  fs::create_symlink("gone", link);
  EXPECT_THAT(write_whole_file(link, "new").error().message(), HasSubstr("gone, which is missing"));
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(files_in(folder.path()), 2);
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
