#include "asset/import/archive/unpack.hpp"

#define ZLIB_CONST
#include <zip.h>
#include <zlib.h>

#include <algorithm>
#include <memory>

#include "asset/import/lottie/read/read_animation.hpp"
#include "asset/import/tree/drawing.hpp"
#include "core/text.hpp"

namespace anima::detail::art {
namespace {

constexpr std::size_t piece_bytes = 1U << 16U;

void append(std::string& text, std::string_view piece) {
  if (text.size() + piece.size() > max_import_bytes) {
    throw Refusal{"it unpacks to more than the limit of 64 MiB"};
  }
  text += piece;
}

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

Archive open_archive(std::string_view bytes) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  zip_t* archive = source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr;
  if (archive != nullptr) return {archive, zip_discard};
  zip_source_free(source);
  throw Refusal{"the zip archive is damaged or cut short"};
}

std::string read_entry(zip_t* archive, const std::string& name) {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file{zip_fopen(archive, name.c_str(), 0),
                                                                zip_fclose};
  if (!file) throw Refusal{zip_strerror(archive), in_quotes(name)};
  std::string text;
  std::string piece(piece_bytes, '\0');
  while (const zip_int64_t count = zip_fread(file.get(), piece.data(), piece.size())) {
    if (count < 0) throw Refusal{zip_file_strerror(file.get()), in_quotes(name)};
    append(text, front(piece, static_cast<std::size_t>(count)));
  }
  return text;
}

}  // namespace

std::string gunzip(std::string_view bytes) {
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  // The 16 asks for gzip's header.
  if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer{&stream, inflateEnd};
  std::string text;
  std::string piece(piece_bytes, '\0');
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = piece_bytes;
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) {
      throw Refusal{
          status == Z_BUF_ERROR ? "the gzip data is cut short" : "the gzip data is damaged",
          "byte " + std::to_string(stream.total_in)};
    }
    append(text, front(piece, piece_bytes - stream.avail_out));
  }
  return text;
}

ArchivedAnimation animation_in_zip(std::string_view bytes) {
  const Archive archive = open_archive(bytes);
  std::vector<std::string> names;
  std::string first_id;
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive.get(), 0));
  bool has_manifest = false;
  for (zip_uint64_t i = 0; i < count; ++i) {
    const char* found = zip_get_name(archive.get(), i, 0);
    const std::string_view name = found != nullptr ? found : "";
    has_manifest = has_manifest || name == "manifest.json";
    // Version 1 of dotLottie has the first folder, and version 2 the second.
    if ((name.starts_with("animations/") || name.starts_with("a/")) && name.ends_with(".json")) {
      names.emplace_back(name);
    }
  }
  if (names.empty()) throw Refusal{"this is a zip archive with no Lottie animation in it"};
  if (has_manifest)
    first_id = lottie::first_in_manifest(read_entry(archive.get(), "manifest.json"));
  auto first = std::ranges::find_if(
      names, [&](const std::string& name) { return name.ends_with('/' + first_id + ".json"); });
  if (first == names.end()) first = names.begin();
  std::string json = read_entry(archive.get(), *first);
  names.erase(first);
  return {std::move(json), std::move(names)};
}

}  // namespace anima::detail::art
