#include "studio/edit/library_root.hpp"

#include <algorithm>

#include "asset/diagnostics/limits.hpp"
#include "asset/io/embedded_file.hpp"
#include "asset/io/file_set.hpp"
#include "asset/io/find_files.hpp"
#include "asset/io/whole_file.hpp"
#include "asset/toml/statements.hpp"
#include "core/text.hpp"

namespace anima::studio {
namespace {

namespace fs = std::filesystem;

/// Stands for the folder of the built-in files. No absolute path begins so.
constexpr const char* builtin_folder = "built-in";

fs::path path_of(const std::string& name) { return std::u8string(name.begin(), name.end()); }

fs::path real_path_of(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

bool lies_inside(const fs::path& file, const fs::path& root) {
  return std::ranges::mismatch(root, file).in1 == root.end();
}

}  // namespace

LibraryRoot::LibraryRoot(std::optional<fs::path> path)
    : path_(std::move(path)), real_path_(path_ ? real_path_of(*path_) : builtin_folder) {}

std::string LibraryRoot::absolute_path(const std::string& name) const {
  if (!path_) return detail::to_utf8(real_path_ / path_of(name));
  const fs::path real = real_path_of(path_of(name));
  if (lies_inside(real, real_path_)) return detail::to_utf8(real);
  // A link that leads out of the library is known by where the link itself is.
  const fs::path inside = path_of(name).lexically_relative(*path_);
  return detail::to_utf8(inside == "." ? real_path_ : real_path_ / inside);
}

bool LibraryRoot::contains(const std::string& absolute_path) const {
  return lies_inside(path_of(absolute_path), real_path_);
}

std::optional<std::string> LibraryRoot::name_at(const std::string& absolute_path) const {
  if (!contains(absolute_path)) return std::nullopt;
  const fs::path file = path_of(absolute_path);
  const fs::path inside = file.lexically_relative(real_path_);
  if (!path_) return detail::to_utf8(inside);
  if (inside == ".") return detail::to_utf8(*path_);
  std::string plain = detail::to_utf8(*path_ / inside);
  if (is_gone(absolute_path)) return plain;
  // The loader may have reached the file through a link, or have left it out as hidden.
  detail::Report ignored;
  const std::vector<detail::FoundFile> found = detail::find_files({&*path_, 1}, ignored);
  if (std::ranges::count(found, plain, &detail::FoundFile::name) > 0) return plain;
  for (const detail::FoundFile& other : found) {
    if (real_path_of(other.path) == file) return other.name;
  }
  // It may also have gone just now.
  return is_gone(absolute_path) ? std::optional(plain) : std::nullopt;
}

std::optional<detail::SourceFile> LibraryRoot::read(const std::string& name) const {
  if (!path_) {
    const auto files = detail::builtin_files();
    const auto file = std::ranges::find(files, name, &detail::EmbeddedFile::path);
    if (file == files.end()) return std::nullopt;
    return detail::SourceFile{name, std::string(file->bytes)};
  }
  Result<std::string> bytes = detail::read_whole_file(path_of(name), detail::max_file_bytes);
  if (!bytes) return std::nullopt;
  return detail::SourceFile{name, std::move(*bytes)};
}

bool LibraryRoot::is_folder() const {
  std::error_code ignored;
  return !path_ || fs::is_directory(*path_, ignored);
}

std::string LibraryRoot::name_for_new(std::string_view asset) const {
  if (!is_folder()) return detail::to_utf8(*path_);
  // The end is kept, since that is where a number makes a name free.
  constexpr std::size_t longest = 60;
  std::string leaf = detail::to_lower(asset.substr(asset.size() - std::min(asset.size(), longest)));
  std::ranges::replace_if(
      leaf, [](char c) { return !detail::is_letter(c) && !detail::is_digit(c); }, '_');
  if (leaf.find_first_not_of('_') == std::string::npos) leaf = "assets";
  leaf += ".toml";
  return path_ ? detail::to_utf8(*path_ / leaf) : leaf;
}

bool LibraryRoot::is_new_name(const std::string& name) const {
  if (!is_folder() || name != name_for_new(detail::to_utf8(path_of(name).stem()))) return false;
  return path_ ? !detail::name_is_taken(path_of(name)) : !read(name);
}

Result<void> LibraryRoot::check_writable(const std::string& name) const {
  if (!path_) {
    return Error("the built-in library cannot be changed; copy the TOML into a file of your own");
  }
  const fs::path file = real_path_of(path_of(name));
  if (!lies_inside(file, real_path_of(*path_)) ||
      detail::to_lower(file.extension().string()) != ".toml") {
    return Error(name + " is not a TOML file inside " + detail::to_utf8(*path_));
  }
  std::error_code ignored;
  if ((fs::status(file, ignored).permissions() & fs::perms::owner_write) == fs::perms::none) {
    return Error(name + " is read-only");
  }
  return {};
}

Result<void> LibraryRoot::write(const std::string& name, const std::string& expected,
                                const std::string& text) const {
  if (expected.empty() && is_new_name(name))
    return detail::write_whole_file(path_of(name), text, true);
  const Result<std::string> bytes = detail::read_whole_file(path_of(name), detail::max_file_bytes);
  if (!bytes) return bytes.error();
  const detail::SourceFile file{name, *bytes};
  if (file.text() != expected) return Error(name + " changed on disk while it was being saved");
  // UTF-16 is encoded with a byte-order mark, which the file may not have had.
  const std::size_t added_mark = file.encode(expected).size() == bytes->size() + 2 ? 2 : 0;
  return detail::write_whole_file(path_of(name), file.encode(text).substr(added_mark), true);
}

void LibraryRoot::remove(const std::string& name) const {
  std::error_code ignored;
  if (check_writable(name)) fs::remove(path_of(name), ignored);
}

bool is_gone(const std::string& absolute_path) {
  const fs::path path = path_of(absolute_path);
  std::error_code ignored;
  return path.is_absolute() && fs::status(path, ignored).type() == fs::file_type::not_found;
}

}  // namespace anima::studio
