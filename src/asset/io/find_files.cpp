#include "asset/io/find_files.hpp"

#include <algorithm>
#include <chrono>
#include <unordered_set>

#include "core/text.hpp"

namespace anima::detail {
namespace {

namespace fs = std::filesystem;

bool is_hidden_or_backup(std::string_view name) {
  return name.starts_with('.') || name.starts_with('~') || name.starts_with('#') ||
         name.ends_with('~') || name.ends_with("~.toml") || name == "__MACOSX";
}

class Finder {
 public:
  explicit Finder(Report& report) : report_(report) {}

  void add_given(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) return cannot_read(path, error.message());
    if (fs::is_regular_file(status)) return add_file(path, fs::canonical(path, error));
    if (!fs::is_directory(status)) return cannot_read(path, "it is not a regular file or a folder");
    const std::size_t before = sightings_;
    const std::size_t errors = report_.errors();
    for (folders_ = {path}; !folders_.empty();) {
      const fs::path folder = std::move(folders_.back());
      folders_.pop_back();
      search(folder, folder == path);
    }
    if (sightings_ == before && errors == report_.errors()) {
      report_.file_error(to_utf8(path), "this folder holds no .toml files");
    }
  }

  std::vector<FoundFile> take() {
    std::sort(found_.begin(), found_.end(),
              [](const FoundFile& a, const FoundFile& b) { return a.name < b.name; });
    return std::move(found_);
  }

 private:
  void cannot_read(const fs::path& path, const std::string& reason) {
    report_.file_error({}, "cannot read " + ('"' + to_utf8(path)) + "\": " + reason);
  }

  void search(const fs::path& folder, bool given) {
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    if (error) return cannot_read(folder, error.message());
    if (!seen_.insert(real.native()).second) {
      if (given) ++sightings_;
      return;
    }
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator at(folder, error); !error && at != fs::directory_iterator();
         at.increment(error)) {
      entries.push_back(*at);
    }
    if (error) return cannot_read(folder, error.message());
    // Which of two ways to one file is taken must not depend on the disk's order.
    std::sort(entries.begin(), entries.end(),
              [](const auto& a, const auto& b) { return a.path().native() < b.path().native(); });
    for (const fs::directory_entry& entry : entries) visit(entry, real);
  }

  void visit(const fs::directory_entry& entry, const fs::path& real_folder) {
    const fs::path leaf = entry.path().filename();
    const std::string name = to_utf8(leaf);
    if (is_hidden_or_backup(name)) return;
    std::error_code error;
    if (entry.is_directory(error)) return folders_.push_back(entry.path());
    if (!to_lower(name).ends_with(".toml")) return;
    if (entry.is_regular_file(error)) {
      return add_file(entry.path(), entry.is_symlink(error) ? fs::canonical(entry.path(), error)
                                                            : real_folder / leaf);
    }
    report_.file_warning(to_utf8(entry.path()),
                         "skipped: " + (error ? error.message() : "it is not a regular file"));
  }

  void add_file(const fs::path& path, const fs::path& real) {
    ++sightings_;
    if (!seen_.insert(real.empty() ? path.native() : real.native()).second) return;
    // A file that has just gone is reported when it is read.
    found_.push_back({path, to_utf8(path), stamp_of(path)});
  }

  Report& report_;
  std::vector<FoundFile> found_;
  std::vector<fs::path> folders_;
  /// Real paths, so that a link back to a folder ends there.
  std::unordered_set<fs::path::string_type> seen_;
  std::size_t sightings_ = 0;
};

}  // namespace

Stamp stamp_of(const fs::path& path) {
  std::error_code ignored;
  return {fs::file_size(path, ignored), fs::last_write_time(path, ignored)};
}

bool is_settled(const Stamp& stamp) {
  using namespace std::chrono_literals;
  const bool whole_seconds = stamp.written.time_since_epoch() % 1s == 0s;
  const auto now = fs::file_time_type::clock::now();
  const auto tick = whole_seconds ? 2500ms : 50ms;
  return stamp.written < now - tick || stamp.written > now + tick;
}

std::vector<FoundFile> find_files(std::span<const fs::path> paths, Report& report) {
  std::vector<fs::path> sorted(paths.begin(), paths.end());
  std::sort(sorted.begin(), sorted.end());
  Finder finder(report);
  for (const fs::path& path : sorted) finder.add_given(path);
  return finder.take();
}

}  // namespace anima::detail
