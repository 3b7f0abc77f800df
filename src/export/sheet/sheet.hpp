#pragma once

// A sprite sheet: the frames of some scenes on pages, each a PNG with its own JSON.

#include <anima/core/result.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "export/output/sink.hpp"
#include "export/sampling/shot.hpp"

namespace anima::exports {

/// What frames and tags are called.
enum class SheetNames : unsigned char {
  /// Frames "0", "1" and so on; a tag is its clip's name, after its figure's if there are several.
  aseprite,
  /// The same frames; every tag is "figure/clip".
  phaser,
  /// Those tags, and frames "figure/clip/0" and so on.
  pixi,
};

struct SheetOptions {
  /// Equal, untrimmed cells in reading order, instead of packed ones.
  bool grid = false;
  /// Of a grid; 0 picks a number.
  int columns = 0;
  /// Clear pixels between frames, and around the page.
  int padding = 2;
  /// Of a page's side.
  int max_size = 4096;
  SheetNames names = SheetNames::aseprite;
  /// The parts whose places each frame gives, if its figure has them.
  std::vector<std::string> sockets{};
};

/// One scene's frames, under the name that an engine plays them by.
struct Tag {
  std::string name;
  Scene scene;
  Placement placement;
  /// Among the sheet's frames.
  std::size_t first_frame = 0;
};

struct SheetFrame {
  std::size_t tag = 0;
  /// In milliseconds: when it begins in its scene.
  int start = 0;
  Frame frame{};
  /// The part of the picture that is stored.
  Rect trim{};
  /// The first frame of the sheet that has the same pixels.
  std::size_t original = 0;
};

/// A run of the sheet's frames.
struct Page {
  int width = 0;
  int height = 0;
  std::size_t first = 0;
  /// Where each lies. Frames that are equal lie in one place.
  std::vector<Rect> places;
};

struct Sheet {
  Canvas canvas;
  SheetOptions options;
  std::vector<Tag> tags;
  std::vector<SheetFrame> frames;
  std::vector<Page> pages;
};

/// Lists the frames, and refuses a sheet that is past a limit. It draws nothing.
[[nodiscard]] Result<Sheet> plan_sheet(std::span<const Scene> scenes, const Camera& camera,
                                       const SheetOptions& options);

/// A bound on the memory that each thread working on it takes.
[[nodiscard]] std::size_t memory_for(const Sheet& sheet);

/// Frames the figures, trims each picture and gives it a place. No pixels are kept.
Result<void> lay_out(Sheet& sheet, const Camera& camera, int threads, const Progress& progress);

Result<void> write_page(const Sheet& sheet, const Page& page, int threads, const Sink& sink,
                        const Progress& progress);

}  // namespace anima::exports
