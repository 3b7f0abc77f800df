#include "studio/view/downloads.hpp"

#include <algorithm>
#include <functional>

#include "asset/diagnostics/limits.hpp"
#include "core/text.hpp"
#include "export/output/c_array.hpp"
#include "export/output/formats.hpp"
#include "export/sheet/sheet_json.hpp"
#include "library/pack/pack_format.hpp"
#include "studio/preview/baked_figure.hpp"

namespace anima::studio {
namespace {

void ignore_progress(double /*share*/) {}

Result<std::string> collect(const std::function<Result<void>(const exports::Sink&)>& write) {
  std::string bytes;
  const Result<void> written = write([&](std::string_view more) {
    bytes += more;
    return true;
  });
  if (!written) return written.error();
  return bytes;
}

Result<std::string> sheet_file(const exports::Shot& shot, const PictureOrder& order) {
  Result<exports::Sheet> sheet = exports::plan_sheet({&shot.scene, 1}, shot.camera, {});
  if (!sheet) return sheet.error();
  const Result<void> laid = exports::lay_out(*sheet, shot.camera, 1, ignore_progress);
  if (!laid) return laid.error();
  if (sheet->pages.size() != 1) {
    return Error("the sheet would have several pages; lower the size, or use `anima sheet`");
  }
  if (order.format.ends_with(".json")) {
    return exports::page_json(*sheet, exports::page_files(*sheet, order.stem + ".png"), 0);
  }
  return collect([&](const exports::Sink& sink) {
    return exports::write_page(*sheet, sheet->pages.front(), 1, sink, ignore_progress);
  });
}

}  // namespace

Result<std::string> picture_file(const std::shared_ptr<const detail::FigureDef>& figure,
                                 const PictureOrder& order) {
  const BakedFigure baked{figure};
  exports::Shot shot{.scene = {baked.figure(), baked.figure().clip(order.clip), order.reduced},
                     .camera = {.canvas = {order.size, order.size}, .fps = order.fps},
                     .time = seconds(order.time)};
  if (!shot.scene.clip && !order.clip.empty()) {
    return Error("the figure has no clip called " + detail::in_quotes(order.clip));
  }
  if (order.format.starts_with(".sheet.")) return sheet_file(shot, order);
  const auto format =
      std::ranges::find(exports::formats(), order.format, &exports::Format::extension);
  if (format == exports::formats().end()) {
    return Error("there is no format called " + detail::in_quotes(order.format));
  }
  shot.camera.canvas.background = format->default_background;
  const bool moves = format->still == nullptr || (format->moving != nullptr && shot.scene.clip);
  if (const auto admitted = exports::admit(*format, shot, moves); !admitted)
    return admitted.error();
  const exports::ShotWriter write = moves ? format->moving : format->still;
  return collect([&](const exports::Sink& sink) { return write(shot, sink, ignore_progress); });
}

Result<std::string> pack_file(const detail::Loaded& loaded, const std::string& array) {
  const std::vector<std::byte> pack =
      detail::pack::write_within(loaded.listed, detail::max_pack_bytes);
  if (pack.empty()) return Error("the pack would be over the limit of 512 MiB");
  const std::string_view bytes{reinterpret_cast<const char*>(pack.data()), pack.size()};
  if (array.empty()) return std::string(bytes);
  return collect([&](const exports::Sink& sink) {
    return exports::write_c_array(sink, bytes, exports::array_name(array));
  });
}

}  // namespace anima::studio
