#include "asset/import/read_drawing.hpp"

#include "asset/diagnostics/foreign_file.hpp"
#include "asset/import/tree/fine_dashes.hpp"
#include "asset/import/tree/names.hpp"
#include "asset/import/tree/simplify.hpp"
#include "asset/io/source_file.hpp"
#include "asset/io/unicode.hpp"
#include "core/text.hpp"

#ifdef ANIMA_HAS_IMPORTERS
#include "asset/import/archive/unpack.hpp"
#include "asset/import/lottie/build_layers.hpp"
#include "asset/import/lottie/read/read_animation.hpp"
#include "asset/import/svg/read_svg.hpp"
#endif

namespace anima::detail::art {
namespace {

#ifdef ANIMA_HAS_IMPORTERS

Drawing read_as(Format format, std::string bytes, const Reading& reading) {
  if (bytes.size() > max_import_bytes) throw Refusal{"the file is over the limit of 64 MiB"};
  if (is_gzip(bytes)) bytes = gunzip(bytes);
  ArchivedAnimation archived;
  if (format == Format::lottie && is_zip(bytes)) {
    archived = animation_in_zip(bytes);
    bytes = std::move(archived.json);
  }
  SourceFile file({}, std::move(bytes));
  const std::string_view text = trim(file.text());
  if (text.empty()) throw Refusal{"the file is empty"};
  if (!text.starts_with(format == Format::svg ? '<' : '{')) {
    const std::optional<ForeignFile> foreign = identify_foreign(text);
    throw Refusal{"this is " + (foreign ? std::string(foreign->what) + ", not " : "not ") +
                  (format == Format::svg ? "an SVG drawing" : "a Lottie animation")};
  }
  if (valid_utf8_length(file.text()) < file.text().size()) {
    // Older drawing programs save Latin-1, whose bytes are the first 256 characters.
    const auto* first = reinterpret_cast<const unsigned char*>(file.text().data());
    file = SourceFile({}, utf8_of(std::u32string(first, first + file.text().size())));
  }
  if (format == Format::svg) return svg::read_svg(file, reading);
  Drawing drawing = lottie::build_layers(lottie::read_animation(file));
  for (const std::string& other : archived.others) {
    leave_out(drawing.omissions, "further animations of the archive", in_quotes(other));
  }
  return drawing;
}

#else

Drawing read_as(Format /*format*/, const std::string& /*bytes*/, const Reading& /*reading*/) {
  throw Refusal{
      "this build of Anima has no importers: they need pugixml, libzip, zlib and nlohmann's JSON"};
}

#endif

}  // namespace

std::optional<Format> format_of(std::string_view file_name) {
  const std::string name = to_lower(file_name);
  if (name.ends_with(".svg") || name.ends_with(".svgz")) return Format::svg;
  if (name.ends_with(".json") || name.ends_with(".lottie") || name.ends_with(".tgs")) {
    return Format::lottie;
  }
  return std::nullopt;
}

Result<Drawing> read_drawing(std::string_view file_name, std::string bytes,
                             const Reading& reading) {
  try {
    const std::optional<Format> format = format_of(file_name);
    if (!format) throw Refusal{"its name must end in .svg, .svgz, .json, .lottie or .tgs"};
    Drawing drawing = read_as(*format, std::move(bytes), reading);
    simplify(drawing);
    name_parts(drawing);
    drop_fine_dashes(drawing);
    return drawing;
  } catch (const Refusal& refusal) {
    return Error(std::string(file_name) + (refusal.place.empty() ? "" : ", ") +
                 printable(refusal.place) + ": " + printable(refusal.cause));
  }
}

}  // namespace anima::detail::art
