#include "asset/io/file_set.hpp"

#include <algorithm>
#include <set>
#include <string>

namespace anima::detail {
namespace {

namespace fs = std::filesystem;

/// The file that writing to `path` changes: `path`, or what it links to.
Result<fs::path> follow_link(const fs::path& path) {
  if (Result<void> allowed = check_replaceable(path); !allowed) return allowed.error();
  std::error_code error;
  if (!fs::is_symlink(path, error)) return path;
  fs::path real = fs::canonical(path, error);
  if (error) return cannot("write", path, error.message());
  return real;
}

Result<void> fill(Stream& stream, const fs::path& path, const Writer& writer, bool durable) {
  std::error_code error;
  const Result<void> written = writer([&](std::string_view bytes) {
    if (!error && !stream.write(bytes)) error = last_error();
    return !error;
  });
  if (written && !error && ((durable && !stream.sync()) || !stream.close())) error = last_error();
  // When the disk failed, it knows better than the writer why.
  if (error) return cannot("write", path, error.message());
  if (!written) return cannot("write", path, written.error().message());
  return {};
}

/// The file is cut only at the end, so a full disk leaves the room to put its old bytes back.
std::error_code overwrite(const fs::path& file, const fs::path& source, bool durable) {
  const Stream from{source, "rb"};
  Stream to = from ? Stream{file, "r+b"} : Stream{};
  if (!to) return last_error();
  to.wait_for_lock();
  std::string buffer(std::size_t{1} << 16U, '\0');
  std::uintmax_t size = 0;
  while (std::feof(from.get()) == 0) {
    const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), from.get());
    if (std::ferror(from.get()) != 0 || !to.write({buffer.data(), count})) return last_error();
    size += count;
  }
  if (!to.truncate(size) || (durable && !to.sync()) || !to.close()) return last_error();
  return {};
}

/// A change to one real file, which can be taken back.
class Step {
 public:
  /// With no `staged` file it is a removal. `spare` is a free name in the file's folder.
  Step(fs::path file, fs::path staged, fs::path spare)
      : file_(std::move(file)), staged_(std::move(staged)), spare_(std::move(spare)) {}

  /// The last step keeps no old file unless it can fail half done, as nothing can fail after it.
  std::error_code apply(bool is_last, bool durable) {
    std::error_code error;
    const bool exists = name_is_taken(file_);
    if (staged_.empty()) {
      if (exists) fs::rename(file_, spare_, error);
      if (exists && !error) undo_ = Undo::rename_back;
      return error;
    }
    if (exists && fs::hard_link_count(file_, error) > 1 && !error) {
      if (!fs::copy_file(file_, spare_, error)) return error;
      undo_ = Undo::copy_back;
      return overwrite(file_, staged_, durable);
    }
    if (exists && !is_last) {
      fs::create_hard_link(file_, spare_, error);
      if (error && !fs::copy_file(file_, spare_, error)) return error;
    }
    fs::rename(staged_, file_, error);
    if (!error) undo_ = exists ? Undo::rename_back : Undo::remove;
    return error;
  }

  void undo(bool durable) const {
    std::error_code ignored;
    if (undo_ == Undo::remove) fs::remove(file_, ignored);
    if (undo_ == Undo::rename_back) fs::rename(spare_, file_, ignored);
    if (undo_ == Undo::copy_back) ignored = overwrite(file_, spare_, durable);
  }

 private:
  enum class Undo : unsigned char { nothing, remove, rename_back, copy_back };

  fs::path file_;
  fs::path staged_;
  fs::path spare_;
  Undo undo_ = Undo::nothing;
};

}  // namespace

Result<void> check_replaceable(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::is_directory(status)) return cannot("write", path, "it is a folder");
  if (!path.has_filename()) return cannot("write", path, "it has no file name");
  if (fs::exists(status)) {
    return is_read_only(path) ? cannot("write", path, "it is read-only") : Result<void>();
  }
  if (!fs::is_symlink(path, error)) return {};
  return cannot("write", path,
                "it is a link to " + fs::read_symlink(path, error).string() + ", which is missing");
}

bool name_is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

FileSet::~FileSet() {
  while (!temporaries_.empty()) temporaries_.pop_back();
}

Result<TemporaryFiles*> FileSet::temporaries_beside(const fs::path& file) {
  TemporaryFiles*& known = by_folder_[file.parent_path()];
  if (known != nullptr) return known;
  Result<TemporaryFiles::Pointer> made = TemporaryFiles::in(file.parent_path());
  if (!made) return made.error();
  return known = temporaries_.emplace_back(std::move(*made)).get();
}

Result<FileChange> FileSet::stage(const fs::path& path, const Writer& writer) {
  FileChange change{FileChange::Kind::replace, path, {}};
  Stream stream;
  if (std::error_code ignored; fs::is_other(fs::status(path, ignored))) {
    change.kind = FileChange::Kind::already_written;
    stream = Stream{path, "wb"};
    if (!stream) return cannot("write", path, last_error().message());
  } else {
    const Result<fs::path> file = follow_link(path);
    if (!file) return file.error();
    const auto held = hold_off_abandoning();
    const Result<TemporaryFiles*> temporaries = temporaries_beside(*file);
    if (!temporaries) return cannot("write", path, temporaries.error().message());
    change.staged = (*temporaries)->next_name();
    stream = Stream{change.staged, "wbx"};
    if (!stream) return cannot("write", path, last_error().message());
    stream.copy_access_from(*file);
  }
  const Result<void> filled = fill(stream, path, writer, durable_ && !change.staged.empty());
  if (!filled) return filled.error();
  return change;
}

Result<FileChange> FileSet::stage(const fs::path& path, std::string_view bytes) {
  return stage(path, [&](const Sink& sink) {
    sink(bytes);
    return Result<void>();
  });
}

Result<void> FileSet::lock(const fs::path& folder) {
  Result<TemporaryFiles::Pointer> lock = TemporaryFiles::exclusively_in(folder);
  if (!lock) return cannot("write into", folder, lock.error().message());
  const auto held = hold_off_abandoning();
  temporaries_.push_back(std::move(*lock));
  return {};
}

Result<void> FileSet::commit(const std::vector<FileChange>& changes) {
  std::vector<Step> steps;
  std::vector<const fs::path*> names;
  std::set<fs::path> folders;
  auto held = hold_off_abandoning();
  for (const FileChange& change : changes) {
    if (change.kind == FileChange::Kind::already_written) continue;
    Result<fs::path> file = follow_link(change.path);
    if (!file) return file.error();
    // A removal takes the link away, and leaves what it leads to.
    if (change.kind == FileChange::Kind::remove) *file = change.path;
    const Result<TemporaryFiles*> temporaries = temporaries_beside(*file);
    if (!temporaries) return cannot("write", change.path, temporaries.error().message());
    if (durable_) folders.insert(file->parent_path());
    steps.emplace_back(*file, change.staged, (*temporaries)->next_name());
    names.push_back(&change.path);
  }
  for (std::size_t at = 0; at < steps.size(); ++at) {
    const std::error_code error = steps[at].apply(at + 1 == steps.size(), durable_);
    if (!error) continue;
    std::for_each(steps.rbegin(), steps.rend(), [&](const Step& step) { step.undo(durable_); });
    return cannot("write", *names[at], error.message());
  }
  held.unlock();
  for (const fs::path& folder : folders) sync_folder(folder);
  return {};
}

}  // namespace anima::detail
