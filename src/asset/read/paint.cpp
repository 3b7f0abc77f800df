#include "asset/read/paint.hpp"

#include <algorithm>

#include "core/color_names.hpp"
#include "core/text.hpp"

namespace anima::detail {
namespace {

constexpr Color white{1, 1, 1, 1};
/// In a run of paints that each name the next.
constexpr int most_links = 16;

/// Finding that a word is no colour is slow only if a suggestion is sought, and here none is.
std::optional<Color> css_color(std::string name) {
  std::erase(name, '_');
  if (name == "transparent") return Color{0, 0, 0, 0};
  const std::span<const NamedColor> colors = named_colors();
  const auto found = std::lower_bound(
      colors.begin(), colors.end(), name,
      [](const NamedColor& color, const std::string& wanted) { return color.name < wanted; });
  if (found == colors.end() || found->name != name) return std::nullopt;
  return Color::hex(found->rgb);
}

bool could_be_hex(std::string_view word) {
  return word.size() <= 8 && parse_color('#' + std::string(word));
}

}  // namespace

std::optional<Stop> PaintReader::stop(const Field& field) {
  if (!field.is(Node::Kind::text)) {
    field.mismatch("a colour in quotes", "write it like \"#f4d98a\" or \"rgb(244, 217, 138)\"");
    return std::nullopt;
  }
  const std::string_view text = trim(*field.text());
  if (!text.starts_with('#') && text.find('(') == std::string_view::npos) {
    const std::string name = fold_word(field.name());
    if (name.empty()) return std::nullopt;
    names_.insert(name);
    return Stop{name, css_color(name), field.origin()};
  }
  const Result<Color> color = parse_color(text);
  if (color) return Stop{{}, *color, field.origin()};
  field.fault(color.error());
  return std::nullopt;
}

FillPlan PaintReader::paint(const Field& field) {
  const bool is_list = field.is(Node::Kind::list);
  FillPlan paint;
  for (const Field& item :
       is_list ? field.tuple(1, 4, "a colour or a list of 2 to 4 colours") : field.items()) {
    if (std::optional<Stop> read = stop(item)) paint.push_back(std::move(*read));
  }
  return paint;
}

Paints PaintReader::paints(const Field& field) {
  Paints paints;
  const std::optional<Field> written = field.table();
  if (!written) return paints;
  const Table table(*written);
  for (const Field& entry : table.entries()) {
    FillPlan stops = paint(entry);
    for (Stop& each : stops) {
      // `gold = ["gold", "white"]` means the colour.
      if (each.name == entry.key() && each.color) each.name.clear();
    }
    if (stops.empty()) stops.push_back({{}, white, entry.origin()});
    names_.emplace(entry.key());
    paints.emplace(entry.key(), std::move(stops));
  }
  return paints;
}

FillPlan PaintReader::glow(const Field& field) {
  if (field.is(Node::Kind::text) && fold_word(*field.text()) == "none") return {Stop{}};
  const std::optional<Stop> read = stop(field);
  return read ? FillPlan{*read} : FillPlan{};
}

Paints PaintReader::overrides(const Field& field) {
  PaintReader own;
  Paints paints = own.paints(field);
  std::set<std::string_view> used;
  for (const auto& [name, paint] : paints) {
    for (const Stop& each : paint) used.insert(each.name);
  }
  for (const auto& [name, paint] : paints) {
    if (names_.contains(name) || used.contains(name) || field.report().full()) continue;
    const Node* entry = field.origin().at(0)[name].node;
    const std::vector<std::string_view> known(names_.begin(), names_.end());
    field.report().error(
        {field.origin().file, entry != nullptr ? entry->key_span : Span{}},
        field.subject() + " has " + in_quotes(name) + ", which is not a paint of its family",
        did_you_mean(name, known));
  }
  return paints;
}

Gradient read_gradient(const Field& field) {
  return static_cast<Gradient>(field.word().value_or(0));
}

bool Palette::is_none(const FillPlan& paint) const {
  return paint.size() == 1 && paint.front().name == "none" && find(paint.front()) == nullptr;
}

Fill Palette::fill(const FillPlan& paint, Gradient gradient) const {
  Fill fill;
  const std::span<const Stop> stops = paint.size() == 1 ? follow(paint.front()) : paint;
  if (stops.empty()) return fill;
  fill.count = static_cast<std::uint8_t>(stops.size());
  if (fill.count > 1) fill.gradient = gradient;
  for (std::size_t i = 0; i < stops.size(); ++i) fill.colors[i] = color(stops[i]);
  return fill;
}

Color Palette::color(const Stop& stop) const {
  const std::span<const Stop> stops = follow(stop);
  if (stops.size() == 1) return stops.front().color.value_or(white);
  if (!stops.empty() && faults.is_new(stop.origin)) {
    faults.add(stop.origin,
               "paint " + in_quotes(stop.name) + " is a gradient, and one colour is needed here");
  }
  return white;
}

const FillPlan* Palette::find(const Stop& stop) const {
  for (const Paints* paints : {&own, &shared}) {
    if (const auto found = paints->find(stop.name); found != paints->end()) return &found->second;
  }
  return nullptr;
}

void Palette::trace(const FillPlan& paint, std::vector<PaintSource>& sources) const {
  trace(paint, -1, 0, sources);
}

void Palette::trace(std::span<const Stop> stops, int stop, int links,
                    std::vector<PaintSource>& sources) const {
  // A cycle, and a gradient inside another, are faults that `fill` reports.
  if (links > most_links || (stops.size() > 1 && stop >= 0)) return;
  for (std::size_t i = 0; i < stops.size(); ++i) {
    const FillPlan* named = stops[i].name.empty() ? nullptr : find(stops[i]);
    if (named == nullptr) continue;
    const bool in_gradient = stops.size() > 1;
    const int place = in_gradient ? static_cast<int>(i) : stop;
    trace(*named, place, in_gradient ? 1 : links + 1, sources);
    sources.push_back({stops[i].name, place});
  }
}

std::span<const Stop> Palette::follow(const Stop& stop) const {
  const Stop* at = &stop;
  for (int links = 0; links <= most_links; ++links) {
    if (at->name.empty()) return {at, 1};
    const FillPlan* found = find(*at);
    if (found == nullptr) {
      if (at->color) return {at, 1};
      if (faults.is_new(at->origin)) {
        faults.add(at->origin,
                   "unknown paint or colour " + in_quotes(trim(at->origin.node->text())),
                   suggestion(*at));
      }
      return {};
    }
    if (found->size() > 1) return *found;
    at = &found->front();
  }
  if (!faults.is_new(stop.origin)) return {};
  faults.add(stop.origin, "paint " + in_quotes(stop.name) + " leads to no colour",
             "its names form a cycle, or a run of over " + std::to_string(most_links));
  return {};
}

std::string Palette::suggestion(const Stop& stop) const {
  if (could_be_hex(stop.name)) return "did you mean " + in_quotes('#' + stop.name) + '?';
  std::vector<std::string_view> names;
  for (const Paints* paints : {&own, &shared}) {
    for (const auto& [name, paint] : *paints) names.emplace_back(name);
  }
  for (const NamedColor& color : named_colors()) names.push_back(color.name);
  return did_you_mean(stop.name, names);
}

}  // namespace anima::detail
