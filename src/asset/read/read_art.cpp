#include "asset/read/read_art.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "asset/diagnostics/limits.hpp"
#include "asset/import/read_drawing.hpp"
#include "asset/import/write/write_toml.hpp"
#include "asset/io/side_files.hpp"
#include "asset/toml/toml_parser.hpp"
#include "core/text.hpp"
#include "library/schema/part_keys.hpp"

namespace anima::detail {
namespace {

/// Empty unless it is a list of so many numbers.
std::vector<float> plain_numbers(const Field& field, std::size_t count, std::string_view form) {
  std::vector<float> numbers;
  for (const Field& item : field.tuple(count, count, form)) {
    const std::optional<double> number = item.as("a number").number(any_number);
    if (!number) return {};
    numbers.push_back(static_cast<float>(*number));
  }
  return numbers;
}

std::optional<art::Drawing> open_art(Table& figure) {
  const Field field = figure["art"];
  const Field view = figure["view"];
  art::Reading reading{art::Purpose::rig};
  if (const std::vector<float> v = plain_numbers(view, 4, "[x, y, width, height]"); !v.empty()) {
    reading.view = art::Box{{v[0], v[1]}, {v[0] + v[2], v[1] + v[3]}};
    if (!(v[2] > 0 && v[3] > 0)) {
      view.fault("must have a width and a height above 0");
      return std::nullopt;
    }
  }
  const std::optional<std::string_view> path = field.text();
  if (!path) return std::nullopt;
  if (art::format_of(*path) != art::Format::svg) {
    field.fault("must name a .svg or .svgz file", "`anima import` turns a Lottie file into TOML");
    return std::nullopt;
  }
  const Result<SideFile> file = field.origin().file->side_files().open(*path, max_import_bytes);
  Result<art::Drawing> drawing =
      file ? art::read_drawing(file->name, *file->bytes, reading) : file.error();
  if (!drawing) {
    field.report().error(field.origin().place(), drawing.error().message());
    return std::nullopt;
  }
  for (const Omission& omission : drawing->omissions) {
    field.report().warning(field.origin().place(), file->name + ": " + describe(omission));
  }
  return *std::move(drawing);
}

/// Gives the drawing's parts their new parents and pivots, without moving them.
class Rigger {
 public:
  Rigger(art::Drawing& drawing, const ArtParts& parts, Report& report)
      : drawing_(drawing), written_(parts.written), report_(report) {
    for (int i = 0; i < static_cast<int>(drawing.parts.size()); ++i) {
      Affine world;
      for (int at = i; at > 0; at = drawing[at].parent)
        world = drawing[at].transform.matrix() * world;
      drawn_.emplace(drawing[i].name, Drawn{i, world});
    }
  }

  void rig() {
    std::set<std::string_view> parents;
    for (const auto& [name, origin] : written_) {
      if (origin["parent"]) parents.insert(origin["parent"].node->text());
    }
    for (const auto& [name, origin] : written_) {
      if (const auto found = drawn_.find(name); found != drawn_.end()) {
        rig_part(found->second, origin);
      } else if (!origin["shape"] && !origin["x"] && !origin["y"] && !parents.contains(name)) {
        warn_of_stray(name, origin);
      }
    }
  }

 private:
  struct Drawn {
    int index = 0;
    Affine world;
  };

  void warn_of_stray(const std::string& name, Origin origin) {
    if (!origin["pivot"] && !origin["parent"] && !origin["lag"] && !origin["sway"]) return;
    if (++strays_ > 20) return;
    std::vector<std::string_view> names;
    names.reserve(drawn_.size());
    for (const auto& [each, drawn] : drawn_) names.push_back(each);
    report_.warning(
        name_place(origin),
        "the art has nothing called " + in_quotes(name) + ", so this part is an empty joint",
        did_you_mean(name, names));
  }

  void rig_part(const Drawn& drawn, Origin origin) {
    Table table(origin, report_, schema::part, "a part");
    static_cast<void>(table.take_name());
    art::Transform& keys = drawing_[drawn.index].transform;
    Affine local = keys.matrix();
    if (const Origin parent = origin["parent"]; parent && drawn.index > 0) {
      if (const std::optional<Affine> outer = world_of(parent.node->text(), 0)) {
        local = outer->inverse() * drawn.world;
      } else {
        table["parent"].fault(
            "must have one fixed place, for the art to stay where it was drawn",
            "it and its ancestors cannot repeat, use rand() or have a scale of 0");
      }
    }
    Vec2 pivot = keys.pivot;
    if (const std::vector<float> given = plain_numbers(table["pivot"], 2, "[x, y]");
        !given.empty()) {
      pivot = drawn.world.inverse() * Vec2{given[0], given[1]};
    }
    keys = art::Transform::of(local, pivot);
  }

  /// At rest. A name that is missing or in a circle is left for the linking of parts to report.
  std::optional<Affine> world_of(std::string_view name, int depth) {
    if (const auto found = drawn_.find(name); found != drawn_.end()) return found->second.world;
    const auto own = written_.find(name);
    if (own == written_.end()) {
      const bool is_copy = written_.contains(front(name, name.rfind('.')));
      return is_copy ? std::nullopt : std::optional(Affine{});
    }
    if (depth > max_hierarchy_levels) return Affine{};
    Report unheard;
    Table table(own->second, unheard, schema::part, {});
    const auto number = [&](std::string_view key, double fallback) {
      return static_cast<float>(table[key].number(any_number).value_or(fallback));
    };
    const float stretch = std::exp(number("squash", 0));
    const std::vector<float> pivot = plain_numbers(table["pivot"], 2, {});
    const art::Transform keys{
        {number("x", 0), number("y", 0)},
        pivot.empty() ? Vec2{} : Vec2{pivot[0], pivot[1]},
        number("rotation", 0),
        number("skew", 0),
        Vec2{number("scale_x", 1) * stretch, number("scale_y", 1) / stretch} * number("scale", 1)};
    const Origin parent = own->second["parent"];
    const std::optional<Affine> outer =
        parent ? world_of(parent.node->text(), depth + 1) : Affine{};
    const bool is_fixed =
        unheard.errors() == 0 && !own->second["repeat"] && art::is_invertible(keys.matrix());
    return outer && is_fixed ? std::optional(*outer * keys.matrix()) : std::nullopt;
  }

  art::Drawing& drawing_;
  const std::map<std::string, Origin, std::less<>>& written_;
  Report& report_;
  std::map<std::string_view, Drawn> drawn_;
  int strays_ = 0;
};

/// Whether the figure's table for a part leaves no room for that key of the drawing's.
bool displaces(const Node& own, std::string_view key) {
  const auto among = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::find(keys, key) != keys.end();
  };
  if (among({"d", "view", "fill_rule", "text", "size", "align", "spacing", "font"}) &&
      own.find("shape"))
    return true;
  if (key == "gradient" && own.find("fill")) return true;
  if (const Node* stroke = own.find("stroke"); stroke != nullptr) {
    if (key == "stroke_gradient") return true;
    if (fold_word(stroke->text()) == "none" &&
        among({"stroke_width", "cap", "join", "miter_limit", "dash", "dash_offset"}))
      return true;
  }
  return key != "pivot" && own.find(key) != nullptr;
}

/// The figure's table for a part, with the drawing's keys added. Its pivot is in those already.
const Node* laid_over(const Node& own, const Node& drawn, Document& document) {
  std::vector<Node>& entries = document.blocks.emplace_back();
  for (const Node& entry : own.items()) {
    if (entry.key() != "pivot") entries.push_back(entry);
  }
  for (const Node& entry : drawn.items()) {
    if (!displaces(own, entry.key())) entries.push_back(entry);
  }
  Node table = own;
  table.size = static_cast<std::uint32_t>(entries.size());
  table.value = entries.data();
  return &document.blocks.emplace_back(1, table).front();
}

}  // namespace

std::shared_ptr<const ArtParts> read_art(Table& figure, std::span<const Field> own) {
  std::optional<art::Drawing> drawing = open_art(figure);
  if (!drawing) return nullptr;
  const Field field = figure["art"];
  auto made = std::make_shared<ArtParts>();
  for (const Field& part : own) {
    if (const Origin name = part.origin()["name"])
      made->written.emplace(name.node->text(), part.origin());
  }
  Rigger(*drawing, *made, figure.report()).rig();

  const std::string text = art::write_parts(*drawing);
  if (text.size() > max_file_bytes) {
    field.fault("is over the limit of 16 MiB of TOML");
    return nullptr;
  }
  if (const std::optional<TomlError> error = parse_toml(text, &made->imported)) {
    field.fault("cannot be imported: " + error->message);
    return nullptr;
  }
  for (std::vector<Node>& block : made->imported.blocks) {
    for (Node& node : block) node.span = node.key_span = field.origin().node->span;
  }
  made->paints = made->imported.root.find("paints");
  std::set<const Node*> merged;
  for (const Node& drawn : made->imported.root.find("part")->items()) {
    const auto found = made->written.find(drawn.find("name")->text());
    const bool is_overridden = found != made->written.end();
    made->parts.push_back(is_overridden ? laid_over(*found->second.node, drawn, made->imported)
                                        : &drawn);
    if (is_overridden) merged.insert(found->second.node);
  }
  for (const Field& part : own) {
    if (!merged.contains(part.origin().node)) made->parts.push_back(part.origin().node);
  }
  return made;
}

}  // namespace anima::detail
