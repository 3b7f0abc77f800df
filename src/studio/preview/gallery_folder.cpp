#include "studio/preview/gallery_folder.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "asset/io/whole_file.hpp"
#include "asset/toml/hash.hpp"

namespace anima::studio {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view page_name = "index.html";
constexpr std::string_view manifest_name = "anima-gallery.txt";
constexpr std::string_view manifest_title = "# The files that `anima gallery` wrote here.";
constexpr std::size_t hash_digits = 16;

/// The page's files in a gallery from before there were manifests.
constexpr std::string_view first_pages = R"(
36d3a20e4b1198f1 gallery/start.js
0c7e43976bb964a6 index.html
c11e455268eaa216 page/address.js
455f19f530852d77 page/app.js
95edc3f28209c5cb page/base.css
01d78f322a22eaed page/data.js
9983ae1ce87c0b75 page/dom.js
b1e202a35a2bf173 page/favicon.svg
2123875895a76888 page/paint.js
8ffd4b2d9c8d6a2c page/playhead.js
0cefa9e6f699356b page/shelf.css
e748a6f66e209f64 page/shelf.js
d72aab327ae96507 page/stage.js
4fa5293956d559a3 page/tile.js
4b21446d6c989feb page/view.css
df0271739331459e page/view.js
)";

/// Names with their checksums. A name may have several.
using Manifest = std::set<std::pair<std::string, std::string>>;

std::string hash_in_hex(std::string_view bytes) {
  const std::uint64_t hash = detail::hash_text(bytes);
  std::string text;
  for (std::size_t i = hash_digits; i-- > 0;) text += "0123456789abcdef"[hash >> 4 * i & 15U];
  return text;
}

/// It leaves carriage returns out, so that a checkout which changed the line ends is no edit.
std::string checksum(std::string bytes) {
  std::erase(bytes, '\r');
  return hash_in_hex(bytes);
}

std::optional<std::string> read(const fs::path& path) {
  Result<std::string> bytes = detail::read_whole_file(path, std::size_t{1} << 30U);
  return bytes ? std::optional(std::move(*bytes)) : std::nullopt;
}

/// A line is a checksum, a space and a name. One that leads out of the folder is skipped.
void add_lines(std::string text, Manifest& manifest) {
  std::erase(text, '\r');
  for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find('\n', at), text.size());
    if (end <= at + hash_digits + 1 || text[at] == '#') continue;
    const std::string name = text.substr(at + hash_digits + 1, end - at - hash_digits - 1);
    const fs::path path = name;
    if (path.has_root_path() || std::find(path.begin(), path.end(), "..") != path.end()) continue;
    manifest.emplace(name, text.substr(at, hash_digits));
  }
}

std::string text_of(const Manifest& manifest) {
  std::string text = std::string(manifest_title) + " It replaces and removes no others.\n";
  for (const auto& [name, sum] : manifest) text += sum + ' ' + name + '\n';
  return text;
}

/// A gallery with no manifest has data/catalogue.js, and each other data file ends its name with
/// the hash of its bytes, the lowest digit first.
void add_first_gallery(const fs::path& folder, Manifest& manifest) {
  const std::optional<std::string> catalogue = read(folder / "data/catalogue.js");
  if (!catalogue || !catalogue->starts_with(R"(animaData({"revision":1,)")) return;
  manifest.emplace("data/catalogue.js", checksum(*catalogue));
  add_lines(std::string(first_pages), manifest);
  std::error_code error;
  for (fs::directory_iterator at(folder / "data", error), end; !error && at != end;
       at.increment(error)) {
    const std::string name = at->path().filename().string();
    const std::string stem = at->path().stem().string();
    if (stem.size() <= hash_digits || stem[stem.size() - hash_digits - 1] != '-') continue;
    std::optional<std::string> bytes = read(at->path());
    if (!bytes) continue;
    if (name.ends_with(".js")) std::erase(*bytes, '\r');
    const std::string hash = hash_in_hex(*bytes);
    if (std::equal(hash.begin(), hash.end(), stem.rbegin())) {
      manifest.emplace("data/" + name, checksum(*bytes));
    }
  }
}

Error in_the_way(const fs::path& path, std::string_view what) {
  return Error(path.string() + " " + std::string(what) +
               ", and would be lost; move it, or pick another folder");
}

/// What earlier galleries wrote into a folder.
class EarlierGallery {
 public:
  static Result<EarlierGallery> in(const fs::path& folder) {
    EarlierGallery earlier;
    earlier.folder_ = folder;
    if (const fs::path path = folder / manifest_name; detail::name_is_taken(path)) {
      const std::optional<std::string> text = read(path);
      if (!text || !text->starts_with(manifest_title)) {
        return in_the_way(path, "is not a gallery's list of files");
      }
      add_lines(*text, earlier.manifest_);
    }
    add_first_gallery(folder, earlier.manifest_);
    return earlier;
  }

  [[nodiscard]] const Manifest& manifest() const { return manifest_; }

  /// Whether the file is there, as a gallery wrote it or with the checksum `or_else`.
  [[nodiscard]] bool has(const std::string& name, std::string_view or_else = {}) const {
    std::optional<std::string> bytes = read(folder_ / name);
    if (!bytes) return false;
    const std::string sum = checksum(std::move(*bytes));
    return sum == or_else || manifest_.contains({name, sum});
  }

  Result<void> check_replaceable(const std::string& name, std::string_view new_checksum) const {
    const fs::path path = folder_ / name;
    Result<void> allowed = detail::check_replaceable(path);
    if (!allowed || !detail::name_is_taken(path) || has(name, new_checksum)) return allowed;
    const auto listed = manifest_.lower_bound({name, ""});
    if (listed != manifest_.end() && listed->first == name) {
      return in_the_way(path, "has changed since the gallery was written");
    }
    return in_the_way(path, name == page_name ? "is not a gallery's page" : "is not a gallery's");
  }

 private:
  fs::path folder_;
  Manifest manifest_;
};

}  // namespace

Result<void> GalleryFolder::check() const {
  std::error_code ignored;
  if (fs::exists(path_, ignored) && !fs::is_directory(path_, ignored)) {
    return Error("cannot write a gallery into " + path_.string() + ": it is not a folder");
  }
  detail::FileSet probe;
  if (Result<void> locked = probe.lock(path_); !locked) return locked;
  const Result<EarlierGallery> earlier = EarlierGallery::in(path_);
  if (!earlier) return earlier.error();
  // A gallery that was copied without its manifest may yet prove equal to the new one.
  const std::string page = read(path_ / page_name).value_or("");
  if (page.find(R"(content="Anima gallery")") != std::string::npos) return {};
  return earlier->check_replaceable(std::string(page_name), {});
}

Result<void> GalleryFolder::add(const std::string& name, std::string_view bytes) {
  const std::string sum = checksum(std::string(bytes));
  if (const std::scoped_lock lock{mutex_}; !checksums_.emplace(name, sum).second) return {};
  Result<detail::FileChange> staged = files_.stage(path_ / name, bytes);
  if (!staged) return staged.error();
  const std::scoped_lock lock{mutex_};
  changes_.push_back(std::move(*staged));
  return {};
}

Result<void> GalleryFolder::publish() {
  if (Result<void> locked = files_.lock(path_); !locked) return locked;
  const Result<EarlierGallery> earlier = EarlierGallery::in(path_);
  if (!earlier) return earlier.error();
  for (const auto& [name, sum] : checksums_) {
    if (Result<void> allowed = earlier->check_replaceable(name, sum); !allowed) return allowed;
  }

  // While files change hands the manifest lists both galleries, so a crash disowns none of them.
  const Manifest now{checksums_.begin(), checksums_.end()};
  Manifest both = earlier->manifest();
  both.insert(now.begin(), now.end());
  const Result<detail::FileChange> first = files_.stage(path_ / manifest_name, text_of(both));
  if (!first) return first.error();
  const Result<detail::FileChange> last = files_.stage(path_ / manifest_name, text_of(now));
  if (!last) return last.error();

  const auto page = std::ranges::find(changes_, path_ / page_name, &detail::FileChange::path);
  if (page != changes_.end()) std::rotate(page, page + 1, changes_.end());
  changes_.insert(changes_.begin(), *first);
  for (const auto& [name, sum] : earlier->manifest()) {
    if (checksums_.contains(name) || !earlier->has(name)) continue;
    changes_.push_back(detail::FileChange::removal(path_ / name));
  }
  changes_.push_back(*last);
  return files_.commit(changes_);
}

}  // namespace anima::studio
