#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "asset/io/source_file.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/open_library.hpp"
#include "library/contents.hpp"

namespace anima::cli {
namespace {

using Json = nlohmann::ordered_json;

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

template <class Handle>
std::vector<std::string_view> names_of(std::span<const Handle> handles) {
  std::vector<std::string_view> names;
  names.reserve(handles.size());
  for (const Handle& handle : handles) names.push_back(handle.name());
  return names;
}

std::vector<std::string_view> font_names(const Library& library) {
  std::vector<std::string_view> names;
  for (const auto& font : detail::LibraryAccess::listed(library).fonts) names.push_back(font->name);
  std::ranges::sort(names);
  return names;
}

Json to_json(Figure figure) {
  return {{"name", figure.name()},
          {"title", text_or_null(figure.title())},
          {"line", text_or_null(figure.line())},
          {"family", text_or_null(figure.family())},
          {"number", figure.family().empty() ? Json() : Json(figure.number())},
          {"rarity", text_or_null(figure.rarity())},
          {"reach", std::round(static_cast<double>(figure.reach()) * 1e5) / 1e5},
          {"clips", names_of(figure.clips())},
          {"voice", text_or_null(figure.voice().name())}};
}

/// A figure to a line, so that the largest library is never all in memory as JSON.
void print_json(const Library& library) {
  print("{\n  \"figures\": [");
  const char* before = "\n    ";
  for (const Figure figure : library.figures())
    print(std::exchange(before, ",\n    ") + to_json(figure).dump());
  print("\n  ],\n  \"clips\": " + Json(names_of(library.clips())).dump());
  print(",\n  \"voices\": " + Json(names_of(library.voices())).dump());
  if (const auto fonts = font_names(library); !fonts.empty()) {
    print(",\n  \"fonts\": " + Json(fonts).dump());
  }
  print("\n}\n");
}

std::string joined(const std::vector<std::string_view>& names) {
  std::string text;
  for (const std::string_view name : names) text.append(text.empty() ? "" : ", ").append(name);
  return text.empty() ? "-" : text;
}

using Row = std::array<std::string, 7>;

Row to_row(Figure figure) {
  const auto or_dash = [](std::string_view text) { return std::string(text.empty() ? "-" : text); };
  std::array<char, 64> reach{};
  std::snprintf(reach.data(), reach.size(), "%.3f", static_cast<double>(figure.reach()));
  return {figure.family().empty() ? "-" : std::to_string(figure.number()),
          std::string(figure.name()),
          or_dash(figure.family()),
          or_dash(figure.rarity()),
          reach.data(),
          or_dash(figure.voice().name()),
          joined(names_of(figure.clips()))};
}

void print_figures(const Library& library) {
  std::vector<Row> rows{{"number", "figure", "family", "rarity", "reach", "voice", "clips"}};
  for (const Figure figure : library.figures()) rows.push_back(to_row(figure));
  std::array<std::size_t, std::tuple_size_v<Row>> widths{};
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], detail::count_characters(row[i]));
  }
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      line.append(row[i]).append(widths[i] + 2 - detail::count_characters(row[i]), ' ');
    }
    print(line + row.back() + '\n');
  }
  print("\n");
}

void print_text(const Library& library) {
  if (!library.figures().empty()) print_figures(library);
  print("clips:  " + joined(names_of(library.clips())) + '\n');
  print("voices: " + joined(names_of(library.voices())) + '\n');
  if (const auto fonts = font_names(library); !fonts.empty())
    print("fonts:  " + joined(fonts) + '\n');
}

}  // namespace

Command list_command() {
  struct Arguments {
    std::vector<std::string> libraries;
    bool json = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  return {.name = "list",
          .summary = "List the figures, clips and voices of a library",
          .examples = {"anima list", "anima list -l assets --json"},
          .options = {library_option(arguments->libraries),
                      {"--json", &arguments->json, "", "Write JSON, for a program to read"}},
          .run = [arguments] {
            const std::optional<Library> library = open_library_for(arguments->libraries, {});
            if (!library) return Exit::fault;
            (arguments->json ? print_json : print_text)(*library);
            return Exit::ok;
          }};
}

}  // namespace anima::cli
