#include "asset/load/loader.hpp"

#include <algorithm>
#include <fstream>
#include <map>

#include "asset/diagnostics/limits.hpp"
#include "asset/io/find_files.hpp"
#include "asset/io/side_files.hpp"
#include "asset/io/whole_file.hpp"
#include "asset/link/link.hpp"
#include "asset/load/builtin.hpp"
#include "core/text.hpp"

namespace anima::detail {
namespace {

namespace fs = std::filesystem;

bool holds_pack(const FoundFile& file) {
  const std::string name = to_lower(file.name);
  if (name.ends_with(".anima")) return true;
  if (name.ends_with(".toml")) return false;
  std::string start(8, '\0');
  std::ifstream(file.path, std::ios::binary).read(start.data(), 8);
  return is_pack(std::as_bytes(std::span(start)));
}

/// Reports `file` if `cost`, which includes it, is over a limit.
bool refuse_excess(const FoundFile& file, const Cost& cost, Report& report) {
  const std::optional<std::string> excess = cost.excess();
  if (excess) report.file_error(file.name, "with this file, " + *excess);
  return excess.has_value();
}

/// Reports the file with which the library has too much text, without the time that parsing takes.
bool refuse_too_much_text(std::span<const FoundFile> files, Report& report) {
  std::uintmax_t on_disk = 0;
  for (const FoundFile& file : files) on_disk += file.stamp.size;
  if (on_disk <= max_library_bytes) return false;
  // What counts is the text as UTF-8, which may be half of the file.
  Cost cost;
  for (const FoundFile& file : files) {
    if (holds_pack(file)) continue;
    std::string bytes = read_whole_file(file.path, max_file_bytes).value_or("");
    cost.bytes += SourceFile(file.name, std::move(bytes)).text().size();
    if (refuse_excess(file, cost, report)) return true;
  }
  return false;
}

/// A file as it was last read.
struct Known {
  SharedFile assets;
  std::size_t content_hash = 0;
  /// While the disk gives this, the file has not changed.
  std::optional<Stamp> stamp;
};

}  // namespace

const Contents& Loaded::fallback() const {
  static const Contents none;
  return ok && !sources.catalog()->bases.empty() ? builtin_assets()->listed : none;
}

struct Loader::State {
  std::shared_ptr<const Loaded> load();

  std::vector<fs::path> paths;
  std::map<std::string, std::string> overrides;

 private:
  std::vector<SharedFile> read_files(Report& report);
  /// Null if it cannot be read.
  SharedFile read(const FoundFile& file, Known& known, Report& report) const;

  std::map<std::string, Known> known_;
  std::vector<SharedFile> last_files_;
  std::string last_complaints_;
  std::shared_ptr<const Loaded> last_;
  std::shared_ptr<const Loaded> last_good_;
};

std::shared_ptr<const Loaded> Loader::State::load() {
  if (paths.empty() && overrides.empty()) return builtin_assets();
  Report report;
  std::vector<SharedFile> files = read_files(report);
  std::string complaints = format(report.diagnostics());
  if (last_ && files == last_files_ && complaints == last_complaints_) return last_;
  last_files_ = files;
  last_complaints_ = std::move(complaints);
  last_ = link(std::move(files), std::move(report), builtin_bases(), last_good_.get());
  if (last_->ok) last_good_ = last_;
  return last_;
}

std::vector<SharedFile> Loader::State::read_files(Report& report) {
  std::vector<FoundFile> found = find_files(paths, report);
  // Later loads parse only what has changed.
  if (!last_ && overrides.empty() && refuse_too_much_text(found, report)) return {};
  for (const auto& entry : overrides) {
    const auto named = [&](const FoundFile& file) { return file.name == entry.first; };
    if (std::none_of(found.begin(), found.end(), named)) found.push_back({{}, entry.first, {}});
  }
  std::map<std::string, Known> earlier = std::exchange(known_, {});
  std::vector<SharedFile> files;
  Cost cost;
  for (const FoundFile& file : found) {
    auto kept = earlier.extract(file.name);
    Known& known = kept ? known_.insert(known_.end(), std::move(kept))->second : known_[file.name];
    const SharedFile assets = read(file, known, report);
    if (!assets) continue;
    files.push_back(assets);
    cost += assets->cost;
    // A file that is over a limit by itself has said so.
    if (assets->cost.excess() || refuse_excess(file, cost, report)) break;
  }
  return files;
}

SharedFile Loader::State::read(const FoundFile& file, Known& known, Report& report) const {
  const auto overridden = overrides.find(file.name);
  const bool on_disk = overridden == overrides.end();
  if (known.assets && known.assets->source.side_files().changed()) known = {};
  if (on_disk && known.stamp == file.stamp) return known.assets;
  known.stamp.reset();
  const bool settled = on_disk && is_settled(file.stamp);
  const bool pack = on_disk && holds_pack(file);
  Result<std::string> bytes =
      on_disk ? read_whole_file(file.path, pack ? max_pack_bytes : max_file_bytes)
              : overridden->second;
  if (!bytes) {
    report.file_error({}, bytes.error().message());
    return nullptr;
  }
  if (!pack && bytes->size() > max_file_bytes) {
    report.file_error(file.name, "the text is over the limit of 16 MiB");
    return nullptr;
  }
  const std::size_t hash = std::hash<std::string>()(*bytes);
  if (!known.assets || known.content_hash != hash) {
    known.assets = pack ? read_pack_file(file.name, *std::move(bytes))
                        : read_toml_file(SourceFile(file.name, *std::move(bytes)));
    known.content_hash = hash;
  }
  if (settled) known.stamp = file.stamp;
  return known.assets;
}

Loader::Loader(std::vector<fs::path> paths) : state_(std::make_unique<State>()) {
  state_->paths = std::move(paths);
}

Loader::Loader(Loader&& other) noexcept = default;
Loader& Loader::operator=(Loader&& other) noexcept = default;
Loader::~Loader() = default;

std::shared_ptr<const Loaded> Loader::load() { return state_->load(); }

void Loader::set_override(const std::string& name, std::string text) {
  state_->overrides[name] = std::move(text);
}

void Loader::clear_override(const std::string& name) { state_->overrides.erase(name); }

void Loader::clear_overrides() { state_->overrides.clear(); }

}  // namespace anima::detail
