#pragma once

// From the bytes of an SVG or a Lottie file to TOML. Each format is reduced to a `Drawing`
// (tree/drawing.hpp), and the TOML is written from that alone. Nothing here touches the disk.
//
//     Result<Imported> hero = import_file("art/hero.svg", bytes);
//     if (!hero) return show(hero.error().message());
//     for (const Omission& each : hero->omissions) show(describe(each));
//     save(hero->name + ".toml", hero->toml);

#include <anima/core/result.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace anima::detail {

/// Of a file, and of what it unpacks to.
inline constexpr std::size_t max_import_bytes = std::size_t{64} << 20U;

/// One kind of thing that the file has and the TOML lacks.
struct Omission {
  /// In the plural: "filters".
  std::string what;
  std::size_t count = 0;
  /// Of the first: "line 12", or `layer "Shadow"`.
  std::string place;
};

struct ImportOptions {
  /// Of the figure; if empty, the file's own, without its folder and its extension.
  std::string name{};
};

struct Imported {
  /// Of the figure, as the TOML has it.
  std::string name;
  std::string toml;
  /// In the order that they were met.
  std::vector<Omission> omissions;
};

/// An error starts with `file_name`, and goes on with the place and the cause.
[[nodiscard]] Result<Imported> import_file(std::string_view file_name, std::string bytes,
                                           const ImportOptions& options = {});

/// "left out: filters (3, the first at line 12)".
[[nodiscard]] std::string describe(const Omission& omission);

}  // namespace anima::detail
