#include "export/sheet/page_layout.hpp"

#include <stb/stb_rect_pack.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

namespace anima::exports {
namespace {

using Frames = std::span<const SheetFrame>;

/// Each frame takes the padding to its right and below it, and the page that to its left and above.
std::optional<Page> pack_within(Frames frames, int side, int padding) {
  std::vector<stbrp_rect> boxes;
  std::map<std::size_t, std::size_t> box_of;
  for (const SheetFrame& frame : frames) {
    if (!box_of.try_emplace(frame.original, boxes.size()).second) continue;
    stbrp_rect& box = boxes.emplace_back();
    box.w = frame.trim.width + padding;
    box.h = frame.trim.height + padding;
  }
  const int room = side - padding;
  if (room < 1) return std::nullopt;
  std::vector<stbrp_node> nodes(static_cast<std::size_t>(room));
  stbrp_context context;
  stbrp_init_target(&context, room, room, nodes.data(), room);
  if (stbrp_pack_rects(&context, boxes.data(), int(boxes.size())) == 0) return std::nullopt;

  Page page;
  for (const SheetFrame& frame : frames) {
    const stbrp_rect& box = boxes[box_of[frame.original]];
    page.places.push_back({box.x + padding, box.y + padding, frame.trim.width, frame.trim.height});
    page.width = std::max(page.width, padding + box.x + box.w);
    page.height = std::max(page.height, padding + box.y + box.h);
  }
  return page;
}

/// The squarest grid, but one with no empty cell if it is at most four times as long as it is wide.
int columns_for(int count, Rect cell, int most_columns, int most_rows) {
  int best = 0;
  double least = HUGE_VAL;
  for (int columns = 1; columns <= std::min(count, most_columns); ++columns) {
    const int rows = (count + columns - 1) / columns;
    const double skew = std::abs(std::log2(double(columns) * cell.width / rows / cell.height));
    const double cost = skew + (count % columns == 0 ? 0 : 2);
    if (rows > most_rows || cost > least) continue;
    least = cost;
    best = columns;
  }
  return best;
}

std::optional<Page> grid(Frames frames, const SheetOptions& options) {
  const Rect cell = frames.front().trim;
  const int padding = options.padding;
  const int across = cell.width + padding;
  const int down = cell.height + padding;
  const int room = options.max_size - padding;
  const auto count = static_cast<int>(frames.size());
  const int columns =
      options.columns > 0 ? options.columns : columns_for(count, cell, room / across, room / down);
  if (columns == 0 || columns > room / across || count > columns * (room / down)) {
    return std::nullopt;
  }
  Page page;
  for (int i = 0; i < count; ++i) {
    page.places.push_back(
        {padding + i % columns * across, padding + i / columns * down, cell.width, cell.height});
  }
  page.width = padding + columns * across;
  page.height = page.places.back().y + down;
  return page;
}

std::optional<Page> arrange(Frames frames, const SheetOptions& options) {
  return options.grid ? grid(frames, options)
                      : pack_within(frames, options.max_size, options.padding);
}

/// The page of as many of the first frames as fit. The count doubles until it fails, then halves.
std::optional<Page> fullest(Frames frames, const SheetOptions& options) {
  std::optional<Page> best;
  std::size_t fits = 0;
  for (std::size_t fails = frames.size() + 1; fits + 1 < fails;) {
    const std::size_t count = std::min(2 * fits + 1, (fits + fails) / 2);
    std::optional<Page> page = arrange(frames.first(count), options);
    (page ? fits : fails) = count;
    if (page) best = std::move(page);
  }
  return best;
}

/// Tries smaller squares for the same frames.
void tighten(Page& page, Frames frames, int padding) {
  int fits = std::max(page.width, page.height);
  for (int fails = 0; fits - fails > std::max(1, fits / 100);) {
    const int side = (fits + fails) / 2;
    std::optional<Page> smaller = pack_within(frames, side, padding);
    (smaller ? fits : fails) = side;
    if (smaller) page = std::move(*smaller);
  }
}

Error too_large(Rect frame, const SheetOptions& options) {
  const std::string size = std::to_string(frame.width) + "x" + std::to_string(frame.height);
  const std::string what =
      options.columns > 1 ? "a row of " + std::to_string(options.columns) + " frames of " + size
                          : "a frame of " + size;
  return Error(what + " with its padding does not fit a page of " +
               std::to_string(options.max_size) + " px; raise --max-size or lower --size");
}

}  // namespace

Result<std::vector<Page>> lay_out_pages(Frames frames, const SheetOptions& options) {
  std::vector<Page> pages;
  for (std::size_t first = 0; first < frames.size(); first += pages.back().places.size()) {
    const Frames rest = frames.subspan(first);
    std::optional<Page> page = fullest(rest, options);
    if (!page) return too_large(rest.front().trim, options);

    std::size_t whole_tags = page->places.size();
    while (whole_tags > 0 && whole_tags < rest.size() && rest[whole_tags].start > 0) --whole_tags;
    if (whole_tags > 0 && whole_tags < page->places.size()) {
      // Fewer frames all but always pack too; where not, they stay where they were.
      page->places.resize(whole_tags);
      page = arrange(rest.first(whole_tags), options).value_or(*page);
    }
    if (!options.grid) tighten(*page, rest.first(page->places.size()), options.padding);
    page->first = first;
    pages.push_back(std::move(*page));
  }
  return pages;
}

}  // namespace anima::exports
