#include "export/sheet/sheet_files.hpp"

#include <png.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "asset/io/file_set.hpp"
#include "asset/io/whole_file.hpp"
#include "core/text.hpp"
#include "export/sheet/sheet_json.hpp"

namespace anima::exports {
namespace {

namespace fs = std::filesystem;
using detail::FileChange;

constexpr std::string_view table_mark = "-table-";
/// Twice the JSON of a sheet at the limits of frames and sockets.
constexpr std::size_t most_bytes_compared = std::size_t{64} << 20U;

/// The names of one sheet's files.
struct Naming {
  Naming(const Sheet& sheet, fs::path named)
      : output(std::move(named)), stem(output.stem().string()) {
    if (is_image_table(sheet.canvas, sheet.options)) {
      table = std::string(table_mark) + std::to_string(sheet.canvas.width) + '-' +
              std::to_string(sheet.canvas.height);
    }
    if (stem.ends_with(table)) stem.resize(stem.size() - table.size());
  }

  /// Pages count from 0.
  [[nodiscard]] std::string stem_of(std::size_t page) const {
    return stem + (page == 0 ? "" : "-page" + std::to_string(page + 1));
  }
  [[nodiscard]] fs::path beside(const std::string& name) const {
    return output.parent_path() / name;
  }
  [[nodiscard]] PageFiles files(std::size_t page) const {
    return {beside(stem_of(page) + table + output.extension().string()),
            beside(stem_of(page) + ".json")};
  }

  /// Whether a sheet of this name, of any kind and size, could call that page's image `name`.
  [[nodiscard]] bool could_be_image(std::string_view name, std::size_t page) const {
    if (!name.starts_with(stem_of(page))) return false;
    name.remove_prefix(stem_of(page).size());
    if (name.starts_with(table_mark)) {
      name.remove_prefix(
          std::min(name.find_first_not_of("0123456789-", table_mark.size()), name.size()));
    }
    return detail::to_lower(name) == ".png";
  }

  fs::path output;
  std::string stem;
  /// "-table-64-64" for a Playdate image table, and otherwise empty.
  std::string table;
};

std::optional<PageRecord> read_record(const fs::path& json) {
  const Result<std::string> text = detail::read_whole_file(json, most_bytes_compared);
  return text ? read_page_json(*text) : std::nullopt;
}

/// An image of another size has been put there since the JSON was written.
bool matches(const fs::path& image, const PageRecord& record) {
  if (std::error_code ignored; !fs::is_regular_file(image, ignored)) return false;
  png_image header{};
  header.version = PNG_IMAGE_VERSION;
  const bool same = png_image_begin_read_from_file(&header, image.string().c_str()) != 0 &&
                    std::cmp_equal(header.width, record.width) &&
                    std::cmp_equal(header.height, record.height);
  png_image_free(&header);
  return same;
}

Error in_the_way(const fs::path& path, const std::string& what) {
  return Error(path.string() + " " + what +
               ", and would be lost; move it, or pick another --output");
}

/// The first JSON may be any sheet's, even a renamed one, unless another sheet still needs it.
Result<void> check_first_json(const Naming& naming) {
  const fs::path json = naming.files(0).json;
  Result<void> replaceable = detail::check_replaceable(json);
  if (!replaceable || !detail::name_is_taken(json)) return replaceable;
  const std::optional<PageRecord> record = read_record(json);
  if (!record) return in_the_way(json, "is not the JSON of a sheet that Anima wrote");
  const fs::path leader = naming.beside(record->pages.front());
  const std::optional<PageRecord> other = leader == json ? std::nullopt : read_record(leader);
  if (other && std::ranges::count(other->pages, json.filename().string()) > 0) {
    return in_the_way(json, "is a page of the sheet " + leader.string());
  }
  return {};
}

/// The files that earlier sheets of this name wrote, with the pages that they left stale.
std::set<fs::path> earlier_files(const Naming& naming) {
  std::set<fs::path> files;
  // Past the pages that are listed, one more is tried each time that a page is found.
  for (std::size_t page = 0, end = 2; page < end; ++page) {
    const fs::path json = naming.files(page).json;
    const std::optional<PageRecord> record = read_record(json);
    if (!record || (page > 0 && record->pages.front() != naming.stem + ".json")) continue;
    end = std::max({end, page + 2, record->pages.size()});
    files.insert(json);
    const fs::path image = naming.beside(record->image);
    if (naming.could_be_image(record->image, page) && matches(image, *record)) files.insert(image);
  }
  return files;
}

bool changes_nothing(const FileChange& change) {
  const Result<std::string> before = detail::read_whole_file(change.path, most_bytes_compared);
  const Result<std::string> after = detail::read_whole_file(change.staged, most_bytes_compared);
  return before && after && *before == *after;
}

/// A first image outlives its JSON, unless it is a table that one of another size takes over from:
/// the Playdate SDK could not choose between the two.
bool outlives_json(const fs::path& file, const Naming& naming) {
  const std::string name = file.filename().string();
  const bool superseded = !naming.table.empty() && naming.output != naming.files(0).image &&
                          name.starts_with(naming.stem + std::string(table_mark));
  return naming.could_be_image(name, 0) && !superseded;
}

Result<void> commit(const Naming& naming, const std::vector<FileChange>& pages,
                    detail::FileSet& files) {
  Result<void> allowed = files.lock(naming.output.parent_path());
  if (allowed) allowed = check_first_json(naming);
  if (!allowed) return allowed;
  std::set<fs::path> earlier = earlier_files(naming);
  for (const FileChange& change : pages) {
    const bool ours = earlier.erase(change.path) > 0;
    const bool named = change.path == naming.beside(naming.output.filename().string());
    if (ours || named || !detail::name_is_taken(change.path) || changes_nothing(change)) continue;
    return in_the_way(change.path, "is not a page of an earlier sheet of this name");
  }
  // Removals go first: where case is ignored, a stale name may be a new file's too.
  std::vector<FileChange> changes;
  for (const fs::path& file : earlier) {
    if (!outlives_json(file, naming)) changes.push_back(FileChange::removal(file));
  }
  changes.insert(changes.end(), pages.begin(), pages.end());
  return files.commit(changes);
}

}  // namespace

std::vector<PageFiles> page_files(const Sheet& sheet, const fs::path& output) {
  const Naming naming{sheet, output};
  std::vector<PageFiles> files;
  files.reserve(sheet.pages.size());
  for (std::size_t page = 0; page < sheet.pages.size(); ++page) files.push_back(naming.files(page));
  return files;
}

Result<void> check_sheet_files(const Sheet& sheet, const fs::path& output) {
  const Naming naming{sheet, output};
  Result<void> allowed = detail::check_replaceable(naming.files(0).image);
  // Another run may be halfway through its commit.
  detail::FileSet probe;
  if (allowed && detail::name_is_taken(naming.files(0).json)) {
    allowed = probe.lock(naming.output.parent_path());
    if (allowed) allowed = check_first_json(naming);
  }
  return allowed;
}

Result<void> write_sheet(const Sheet& sheet, const fs::path& output, int threads,
                         const Progress& progress) {
  const std::vector<PageFiles> names = page_files(sheet, output);
  detail::FileSet files;
  std::vector<FileChange> pages;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Result<FileChange> json = files.stage(names[i].json, page_json(sheet, names, i));
    if (!json) return json.error();
    const Progress on_page = [&](double share) {
      progress((static_cast<double>(i) + share) / static_cast<double>(names.size()));
    };
    const Result<FileChange> image = files.stage(names[i].image, [&](const Sink& sink) {
      return write_page(sheet, sheet.pages[i], threads, sink, on_page);
    });
    if (!image) return image.error();
    // The JSON goes first: it is what shows, after a crash, that the image is ours.
    pages.insert(pages.end(), {*json, *image});
  }
  return commit({sheet, output}, pages, files);
}

}  // namespace anima::exports
