#include "studio/edit/inspection.hpp"

#include <algorithm>

#include "asset/read/read_channel.hpp"
#include "core/text.hpp"
#include "export/output/markup.hpp"
#include "export/sampling/timeline.hpp"
#include "figure/model/definition.hpp"
#include "studio/edit/fields.hpp"
#include "studio/preview/baked_figure.hpp"
#include "studio/preview/drawing.hpp"
#include "studio/preview/excerpt.hpp"

namespace anima::studio {
namespace {

using detail::FigureDef;

constexpr int curve_steps = 160;
constexpr std::size_t waveform_columns = 300;

bool is_unsaved(const Field& field, const UnsavedMarks& marks) {
  const auto file = field.written ? marks.find(field.written.file->name()) : marks.end();
  return file != marks.end() &&
         std::ranges::count(file->second, field.written.node->span.begin) > 0;
}

Json json_of(const Field& field, const UnsavedMarks& marks) {
  Json made{
      {"id", field.id},     {"label", field.label},         {"hint", field.hint},
      {"help", field.help}, {"editable", field.editable()}, {"unsaved", is_unsaved(field, marks)}};
  if (const auto* number = std::get_if<double>(&field.value)) {
    made.update({{"kind", "number"},
                 {"value", rounded(*number)},
                 {"low", field.slider.low},
                 {"high", field.slider.high},
                 {"step", field.slider.step}});
  } else if (const auto* color = std::get_if<Color>(&field.value)) {
    made.update({{"kind", "color"}, {"value", exports::hex_color(*color)}});
  } else {
    made.update({{"kind", "text"}, {"value", std::get<std::string>(field.value)}});
  }
  return made;
}

Json json_of(const std::vector<FieldGroup>& groups, const UnsavedMarks& marks) {
  Json made = Json::array();
  for (const FieldGroup& group : groups) {
    Json fields = Json::array();
    for (const Field& field : group.fields) fields.push_back(json_of(field, marks));
    made.push_back({{"title", group.title}, {"note", group.note}, {"fields", fields}});
  }
  return made;
}

/// Each part after its parent, with how deep it lies.
Json part_rows(const FigureDef& figure) {
  std::vector<std::vector<std::size_t>> children(figure.parts.size());
  for (std::size_t i = figure.parts.size(); i-- > 1;) {
    children[static_cast<std::size_t>(figure.parts[i].parent)].push_back(i);
  }
  Json rows = Json::array();
  std::vector<std::pair<std::size_t, int>> waiting;
  if (!figure.parts.empty()) waiting.emplace_back(0, 1);
  while (!waiting.empty()) {
    const auto [index, level] = waiting.back();
    waiting.pop_back();
    const detail::PartDef& part = figure.parts[index];
    const Color color = part.fill.colors[part.fill.count / 2];
    rows.push_back({{"name", part.name},
                    {"level", level},
                    {"color", part.outline >= 0 ? Json(exports::hex_color(color)) : Json()}});
    for (const std::size_t child : children[index]) waiting.emplace_back(child, level + 1);
  }
  return rows;
}

Json tracks_of(const exports::Scene& take) {
  const FigureDef& figure = *detail::definition(take.figure);
  const detail::ClipDef& clip = *detail::definition(take.clip);
  const std::vector<Time> times = exports::even_times(take.length(), curve_steps);
  Json tracks = Json::array();
  for (const detail::TrackDef& track : clip.tracks) {
    const auto value_at = [&](Time time) {
      return rounded(detail::track_value(take.clip, track, time, take.reduced));
    };
    Json parts = Json::array();
    for (std::size_t i = 0; i < figure.parts.size(); ++i) {
      if (track_matches(track, figure, static_cast<int>(i))) parts.push_back(figure.parts[i].name);
    }
    if (parts.empty() || (take.reduced && clip.loop)) continue;
    Json keys = Json::array();
    for (const detail::KeyDef& key : track.keys) {
      keys.push_back({{"time", rounded(key.time)},
                      {"value", value_at(seconds(key.time))},
                      {"ease", keys.empty() ? "" : clip.eases[key.ease].text}});
    }
    Json curve = Json::array();
    for (const Time time : times) curve.push_back(value_at(time));
    tracks.push_back({{"part", track.part.empty() ? figure.parts[0].name : track.part},
                      {"parts", parts},
                      {"channel", detail::spell_channel(track)},
                      {"keys", keys},
                      {"curve", curve}});
  }
  return tracks;
}

}  // namespace

Json waveform_of(std::span<const float> samples) {
  Json columns = Json::array();
  const std::size_t count = std::min(waveform_columns, samples.size());
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t first = samples.size() * i / count;
    const auto [low, high] =
        std::ranges::minmax(samples.subspan(first, samples.size() * (i + 1) / count - first));
    columns.push_back({rounded(low), rounded(high)});
  }
  return columns;
}

Json inspection(const detail::SourceMap& sources, const std::shared_ptr<const FigureDef>& figure,
                std::string_view part, const UnsavedMarks& marks) {
  const BakedFigure baked{figure};
  const int chosen = std::max(baked.figure().find_part(part), 0);
  const detail::Place place = sources.origin(*figure).place();
  return {{"place", place.file ? place.file->name() + ':' + std::to_string(place.line()) : ""},
          {"toml", excerpt(sources, *figure)},
          {"parts", part_rows(*figure)},
          {"waveform", waveform_of(baked.samples())},
          {"groups",
           {{"figure", json_of(figure_fields(sources, *figure), marks)},
            {"part", json_of(part_fields(sources, *figure, chosen), marks)},
            {"voice", json_of(voice_fields(sources, *figure), marks)}}}};
}

Result<Json> inspected_take(const std::shared_ptr<const FigureDef>& figure, std::string_view clip,
                            bool reduced, double fps) {
  const BakedFigure baked{figure};
  const exports::Scene take{baked.figure(), baked.figure().clip(clip), reduced};
  if (!take.clip && !clip.empty()) {
    return Error("figure " + detail::in_quotes(figure->name) + " has no clip called " +
                 detail::in_quotes(clip));
  }
  Drawing drawing{take.figure};
  Result<Json> made = drawing.take(take.clip, reduced, fps);
  if (!made) return made;
  (*made)["tracks"] = take.clip ? tracks_of(take) : Json::array();
  Json takes = Json::array();
  takes.push_back(std::move(*made));
  return drawing.with(std::move(takes));
}

}  // namespace anima::studio
