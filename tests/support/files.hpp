#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace anima::testing {

/// A path in the checkout, such as "tests/data/penner.csv".
std::filesystem::path source_path(std::string_view relative);

std::string read_file(const std::filesystem::path& path);

/// The rows after the header. Fields may be in double quotes.
std::vector<std::vector<std::string>> read_csv(const std::filesystem::path& path);

/// An empty folder that goes away with the test.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Makes the folders on the way, and returns the file's path.
  std::filesystem::path write(std::string_view name, std::string_view bytes);

 private:
  std::filesystem::path path_;
};

}  // namespace anima::testing
