#include "check/report_text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "asset/expression/family.hpp"

namespace anima::check {
namespace {

using Json = nlohmann::ordered_json;
using Rows = std::vector<std::vector<std::string>>;

/// The first two rows are the headings and the bounds. The first column is set to the left.
std::string table(const Rows& rows) {
  if (rows.size() <= 2) return "";
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t at = 0; at < row.size(); ++at) {
      widths[at] = std::max(widths[at], detail::count_characters(row[at]));
    }
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t at = 0; at < row.size(); ++at) {
      const std::string gap(widths[at] - detail::count_characters(row[at]), ' ');
      text += at == 0 ? row[at] + gap : "  " + gap + row[at];
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text + '\n';
}

std::string family_table(const Report& report) {
  Rows rows{
      {"family", "members", "reach", "spread", "closest pair"},
      {"", "", "", "> " + fixed(bound::reach_spread, 2), "> " + fixed(bound::closest_pair, 2)}};
  for (const std::string_view knob : detail::knob_names) {
    rows[0].emplace_back(knob);
    rows[1].push_back(">= " + percent(bound::knob_change));
  }
  for (const FamilyMeasures& family : report.families) {
    const double least = family.reach_min.value_or(0);
    const double most = family.reach_max.value_or(0);
    auto& row = rows.emplace_back();
    row = {family.name, std::to_string(family.members),
           family.members > 0 ? fixed(least, 3) + " to " + fixed(most, 3) : "-",
           family.members > 0 ? fixed(most - least, 3) : "-",
           family.closest_pair ? fixed(*family.closest_pair, 3) : "-"};
    for (const auto& change : family.knob_change) row.push_back(change ? percent(*change) : "-");
  }
  return table(rows);
}

std::string figure_table(const Report& report) {
  Rows rows{
      {"figure", "reach", "parts seen", "flashes", "overlap", "with"},
      {"", "", "all", "<= " + std::to_string(bound::flashes), "<= " + percent(bound::overlap)}};
  for (const FigureMeasures& figure : report.figures) {
    rows.push_back({figure.name, fixed(figure.reach, 3),
                    std::to_string(figure.shapes_seen) + " of " + std::to_string(figure.shapes),
                    fixed(figure.flashes, 1),
                    figure.nearest.empty() ? "-" : percent(figure.overlap), figure.nearest});
  }
  return table(rows);
}

std::string voice_table(const Report& report) {
  Rows rows{{"voice", "peak", "varies"}, {"", "", "<= " + fixed(bound::loudness, 0)}};
  for (const VoiceMeasures& voice : report.voices) {
    rows.push_back({voice.name, fixed(voice.peak_min, 3) + " to " + fixed(voice.peak_max, 3),
                    voice.peak_min > 0 ? fixed(voice.peak_max / voice.peak_min, 2) : "-"});
  }
  return table(rows);
}

std::string waived_list(const Report& report) {
  std::string text;
  for (const auto& [finding, reason] : report.waived) {
    const detail::Diagnostic& at = finding.diagnostic;
    text += "waived: " + at.message + " [" + std::string(finding.check) +
            "]\n  because: " + reason + "\n\n";
  }
  return text;
}

Json number(std::optional<double> value) {
  return value ? Json(std::round(*value * 1e6) / 1e6) : Json();
}

Json problem(std::string_view check, const detail::Diagnostic& at) {
  return {{"file", at.file.empty() ? Json() : Json(at.file)},
          {"line", at.line > 0 ? Json(at.line) : Json()},
          {"column", at.column > 0 ? Json(at.column) : Json()},
          {"check", check},
          {"message", at.hint.empty() ? at.message : at.message + "; " + at.hint}};
}

}  // namespace

std::string as_tables(const Report& report) {
  return family_table(report) + figure_table(report) + voice_table(report) + waived_list(report);
}

std::string as_json(const Report& report) {
  Json json;
  for (const char* key : {"problems", "families", "warnings", "figures", "voices", "waived"}) {
    json[key] = Json::array();
  }
  for (const Finding& finding : report.findings) {
    json["problems"].push_back(problem(finding.check, finding.diagnostic));
  }
  for (const Finding& warning : report.warnings) {
    json["warnings"].push_back(problem(warning.check, warning.diagnostic));
  }
  for (const auto& [finding, reason] : report.waived) {
    json["waived"].emplace_back(problem(finding.check, finding.diagnostic))["reason"] = reason;
  }
  for (const FamilyMeasures& family : report.families) {
    json["families"].push_back({{"name", family.name},
                                {"reach_min", number(family.reach_min)},
                                {"reach_max", number(family.reach_max)},
                                {"closest_pair", number(family.closest_pair)}});
  }
  for (const FigureMeasures& figure : report.figures) {
    const bool close = !figure.nearest.empty();
    json["figures"].push_back({{"name", figure.name},
                               {"reach", number(figure.reach)},
                               {"flashes", figure.flashes},
                               {"nearest", close ? Json(figure.nearest) : Json()},
                               {"overlap", close ? number(figure.overlap) : Json()}});
  }
  for (const VoiceMeasures& voice : report.voices) {
    json["voices"].push_back({{"name", voice.name},
                              {"peak_min", number(voice.peak_min)},
                              {"peak_max", number(voice.peak_max)}});
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace anima::check
