#include "asset/import/svg/read_svg.hpp"

#include <algorithm>

#include "asset/import/svg/markers.hpp"
#include "asset/import/svg/mask_content.hpp"
#include "asset/import/svg/page.hpp"
#include "asset/import/svg/parse/values.hpp"
#include "asset/import/svg/shape_parts.hpp"
#include "core/text.hpp"

namespace anima::detail::art::svg {
namespace {

/// What the shapes that are being read are for.
enum class Role : unsigned char { picture, clip, mask };

/// What an element takes from those around it.
struct Context {
  Style style;
  Affine to_page;
  int parent = 0;
  Role role = Role::picture;
  /// In something that is not displayed, where what is left out is no loss.
  bool hidden = false;
};

/// Of an element's outlines, without their strokes.
struct Extent {
  Box in_user{};
  Box on_page{};

  void add(const Extent& other) {
    in_user.add(other.in_user);
    on_page.add(other.on_page);
  }
};

bool is_set(std::string_view value) { return !value.empty() && value != "none"; }

bool is_drawn(std::string_view tag) {
  return is_shape(tag) || tag == "g" || tag == "a" || tag == "svg" || tag == "switch" ||
         tag == "use" || tag == "text";
}

/// Whether a `<switch>` may choose it.
bool is_supported(const Element& element) {
  const std::string_view languages = element["systemLanguage"];
  return !element.properties.contains("requiredExtensions") &&
         (languages.empty() || std::ranges::any_of(words_in(languages), [](std::string_view each) {
            return front(each, each.find('-')) == "en";
          }));
}

Affine transform_of(const Element& element, const Style& style) {
  const Affine matrix = parse_transform(element["transform"]);
  const std::vector<std::string_view> words = words_in(element["transform-origin"]);
  if (words.empty()) return matrix;
  Vec2 origin = style.viewport / 2;
  for (std::size_t i = 0; i < words.size() && i < 2; ++i) {
    if (words[i] == "left" || words[i] == "right")
      origin.x = words[i] == "left" ? 0 : style.viewport.x;
    if (words[i] == "top" || words[i] == "bottom")
      origin.y = words[i] == "top" ? 0 : style.viewport.y;
    if (i == 0) origin.x = style.across(words[i]).value_or(origin.x);
    if (i == 1) origin.y = style.down(words[i]).value_or(origin.y);
  }
  return Affine::translate(origin) * matrix * Affine::translate(-origin);
}

class SvgReader {
 public:
  SvgReader(const SvgDocument& document, Purpose purpose, const Box& page)
      : document_(document), purpose_(purpose) {
    drawing_.page = page;
    drawing_.paths_have_view = true;
    drawing_.omissions = document.omissions();
  }

  /// `to_page` is from the units inside the outermost element. Gives the bounds of what is drawn.
  Box read(const Affine& to_page, Vec2 viewport) {
    const Context context{{viewport}, to_page, drawing_.add({.name = "picture"})};
    const Extent extent = read_element(document_.root(), context);
    if (purpose_ == Purpose::picture) drawing_.cut_to_page(context.parent);
    return extent.on_page;
  }

  [[nodiscard]] Drawing finish() { return std::move(drawing_); }

 private:
  /// Holds an element on the list of those that are being read, for as long as it lives.
  class Visit {
   public:
    Visit(SvgReader& reader, const Element& element) : open_(reader.open_) {
      if (std::ranges::find(open_, &element) != open_.end()) {
        throw Refusal{
            '<' + std::string(element.tag) + "> " + in_quotes(element["id"]) + " refers to itself",
            open_.back()->place()};
      }
      check_nesting(static_cast<int>(open_.size()) + 1);
      reader.charge(element);
      open_.push_back(&element);
    }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { open_.pop_back(); }

   private:
    std::vector<const Element*>& open_;
  };

  void charge(const Element& element) { bytes_.spend(element.bytes + 64); }

  void omit(std::string_view what, const Element& element, const Context& context) {
    if (!context.hidden) leave_out(drawing_.omissions, what, element.place());
  }

  Extent read_child(const Element& element, const Context& context) {
    charge(element);
    const std::string_view tag = element.tag;
    if (element["display"] != "none" && is_supported(element)) {
      if (tag == "image") omit("images", element, context);
      if (tag == "foreignObject") omit("foreign objects", element, context);
      if (tag == "flowRoot") omit("flowed text", element, context);
    }
    if (!is_drawn(tag) || !is_supported(element)) return {};
    if (context.role == Role::clip && !is_shape(tag) && tag != "use" && tag != "text") return {};
    Extent extent;
    at_place([&] { return element.place(); }, [&] { extent = read_element(element, context); });
    return extent;
  }

  Extent read_element(const Element& element, Context context) {
    const Visit visit(*this, element);
    context.style = context.style.inside(element);
    const Affine own = transform_of(element, context.style);
    context.to_page = context.to_page * own;
    const bool is_leaf = is_shape(element.tag) || element.tag == "text";
    const std::string_view visibility = is_leaf ? context.style.visibility : "";
    const bool hidden =
        element["display"] == "none" || visibility == "hidden" || visibility == "collapse";
    const bool is_outermost = element.parent == nullptr;
    const std::string label = context.role == Role::picture && !is_outermost ? element.label() : "";
    // What the artist named and hid is kept, as a spare part.
    if ((hidden && label.empty()) || !is_invertible(context.to_page)) return {};
    context.hidden = context.hidden || hidden;

    const int index = add_joint(element, label, context);
    drawing_[index].hidden = hidden;
    const bool is_cut = is_set(element["clip-path"]) || is_set(element["mask"]);
    const int inside =
        is_cut ? drawing_.add({.name = std::string(element.tag), .parent = index}) : index;
    context.parent = inside;
    const Extent extent = read_content(element, context);
    context.parent = index;
    if (is_cut) {
      clip(element, extent.in_user, context, inside);
      mask(element, extent.in_user, context, inside);
    }
    set_pivot(element, extent.on_page, drawing_[index]);
    return hidden ? Extent{} : Extent{extent.in_user.under(own), extent.on_page};
  }

  int add_joint(const Element& element, const std::string& label, const Context& context) {
    Part part{.name = label,
              .named = !label.empty(),
              .order = drawing_.parts.size(),
              .parent = context.parent};
    if (!part.named) part.name = element.tag == "g" ? "group" : element.tag;
    if (context.role == Role::clip) return drawing_.add(std::move(part));
    part.opacity = parse_share(element["opacity"]).value_or(1);
    const std::string_view blend = element["mix-blend-mode"];
    part.blend = blend == "multiply"       ? "multiply"
                 : blend == "screen"       ? "screen"
                 : blend == "plus-lighter" ? "add"
                                           : "";
    if (part.blend.empty() && !blend.empty() && blend != "normal")
      omit("blend modes", element, context);
    part.group = part.opacity < 1 || !part.blend.empty() || element["isolation"] == "isolate";
    if (is_set(element["filter"])) omit("filters", element, context);
    if (is_set(element["vector-effect"])) omit("vector effects", element, context);
    if (element["transform-box"] == "fill-box") omit("transform boxes", element, context);
    return drawing_.add(std::move(part));
  }

  /// Inkscape's rotation centre is an offset from the middle of the bounds, with y running up.
  void set_pivot(const Element& element, const Box& bounds, Part& part) const {
    const Vec2 offset{parse_length(element["inkscape:transform-center-x"], 0).value_or(0),
                      -parse_length(element["inkscape:transform-center-y"], 0).value_or(0)};
    if (bounds.empty() || (!part.named && offset == Vec2{})) return;
    const Affine matrix = part.transform.matrix();
    const Vec2 centre =
        view_of(drawing_.page) * (bounds.centre() + linear_part(root_to_page_) * offset);
    part.transform = Transform::of(matrix, matrix.inverse() * centre);
  }

  Extent read_content(const Element& element, const Context& context) {
    if (is_shape(element.tag)) return read_shape(element, context);
    if (element.tag == "text") return read_text(element, context);
    if (element.tag == "use") return read_use(element, context);
    if (element.parent == nullptr) root_to_page_ = context.to_page;
    if (element.tag == "svg" && element.parent != nullptr)
      return read_viewport(element, element, context);
    return read_children(element, context);
  }

  Extent read_children(const Element& element, const Context& context) {
    Extent extent;
    for (const Element* child : element.children) {
      extent.add(read_child(*child, context));
      if (element.tag == "switch" && is_drawn(child->tag) && is_supported(*child)) break;
    }
    return extent;
  }

  Extent read_use(const Element& use, Context context) {
    const Element* target = document_.find(use.href());
    if (target == nullptr) {
      if (!use.href().empty() && !use.href().starts_with('#'))
        omit("links to other files", use, context);
      return {};
    }
    const Affine shift = Affine::translate(
        {context.style.across(use["x"]).value_or(0), context.style.down(use["y"]).value_or(0)});
    context.to_page = context.to_page * shift;
    Extent extent;
    if (target->tag != "symbol" && target->tag != "svg") {
      extent = read_child(*target, context);
    } else if (context.role != Role::clip) {
      const Visit visit(*this, *target);
      context.style = context.style.inside(*target);
      context.parent = add_joint(*target, "", context);
      extent = read_viewport(*target, use, context);
    }
    return {extent.in_user.under(shift), extent.on_page};
  }

  /// An inner `<svg>` or a `<symbol>`, whose size `sizer` may give.
  Extent read_viewport(const Element& element, const Element& sizer, const Context& outer) {
    const Style& style = outer.style;
    const auto given = [&](std::string_view key) {
      return sizer[key].empty() ? element[key] : sizer[key];
    };
    const Vec2 corner{style.across(element["x"]).value_or(0), style.down(element["y"]).value_or(0)};
    const Vec2 size{style.across(given("width")).value_or(style.viewport.x),
                    style.down(given("height")).value_or(style.viewport.y)};
    if (!(size.x > 0 && size.y > 0)) return {};
    const Box viewport{corner, corner + size};
    const Box view = parse_view_box(element["viewBox"]).value_or(Box{{}, size});
    const Affine fit = fit_view(view, viewport, element["preserveAspectRatio"]);
    Context context = outer;
    context.style.viewport = view.size();
    context.to_page = outer.to_page * fit;
    context.parent = drawing_.add({.name = std::string(element.tag), .parent = outer.parent});
    const Extent extent = read_children(element, context);
    const std::string_view overflow = element["overflow"];
    if (overflow != "visible" && overflow != "auto" &&
        !viewport.holds(extent.in_user.under(fit).grown(length(size) / 20))) {
      cut_to(viewport, outer, context.parent, "viewport");
    }
    return {extent.in_user.under(fit), extent.on_page};
  }

  [[nodiscard]] Siting siting(const Context& context) const {
    return {context.to_page, drawing_.page, context.role == Role::clip, purpose_ == Purpose::rig};
  }

  [[nodiscard]] Canvas canvas(const Element& element, const Style& style, const Context& context) {
    bytes_.spend(style.fill.size() + style.stroke.size() + style.dash.size());
    return {document_,
            style,
            {},
            {},
            [&](std::string_view what) { omit(what, element, context); },
            [this](const Element& read) { charge(read); }};
  }

  Extent read_shape(const Element& element, const Context& context) {
    const Style& style = context.style;
    Geometry geometry = geometry_of(element, style);
    if (geometry.broken) omit("path data after a fault in it", element, context);
    if (geometry.contours.empty()) return {};
    vertices_.spend(count_vertices(geometry.contours));
    const bool takes_markers =
        context.role != Role::clip &&
        (element.tag == "path" || element.tag == "line" || element.tag.starts_with("poly"));
    const std::vector<PlacedMarker> markers = takes_markers
                                                  ? markers_on(geometry.contours, style, document_)
                                                  : std::vector<PlacedMarker>();
    become(
        markers.empty() ? context.parent : drawing_.add({.name = "line", .parent = context.parent}),
        part_of(geometry, siting(context), canvas(element, style, context)), style);
    for (const PlacedMarker& marker : markers) read_marker(marker, context);
    const Box in_user = box_of(geometry.contours);
    transform(geometry.contours, context.to_page);
    return {in_user, box_of(geometry.contours)};
  }

  void read_marker(const PlacedMarker& placed, Context context) {
    // What a marker holds may inherit that very marker, and then goes without.
    if (std::ranges::find(open_, placed.marker) != open_.end()) return;
    const Visit visit(*this, *placed.marker);
    const Style user =
        std::exchange(context.style, style_in_place(*placed.marker, context.style.viewport));
    context.style.context_fill = user.fill;
    context.style.context_stroke = user.stroke;
    context.to_page = context.to_page * placed.to_user;
    if (!is_invertible(context.to_page)) return;
    Context inner = context;
    inner.parent = drawing_.add({.name = "marker", .parent = context.parent});
    read_children(*placed.marker, inner);
    if (placed.viewport) cut_to(*placed.viewport, context, inner.parent, "viewport");
  }

  Extent read_text(const Element& element, const Context& context) {
    charge_all_in(element);
    const std::vector<TextLine> lines = lines_of(
        element, context.style, [&](std::string_view what) { omit(what, element, context); });
    Extent extent;
    for (const TextLine& line : lines) {
      const int index = lines.size() == 1
                            ? context.parent
                            : drawing_.add({.name = "line", .parent = context.parent});
      become(index, part_of(line, siting(context), canvas(element, line.style, context)),
             line.style);
      extent.add({line.bounds(), line.bounds().under(context.to_page)});
    }
    return extent;
  }

  void charge_all_in(const Element& element) {
    for (const Element* child : element.children) {
      charge(*child);
      charge_all_in(*child);
    }
  }

  /// Gives a joint a shape. Any further coats of paint become its children.
  void become(int index, Part shape, const Style& style) {
    std::vector<Part> coats = coats_of(std::move(shape), style.paint_order);
    Part& part = drawing_[index];
    Part& first = coats.front();
    part.transform = first.transform;
    part.shape = std::move(first.shape);
    part.fill = std::move(first.fill);
    part.stroke = std::move(first.stroke);
    part.extent = first.extent;
    part.fills_extent = first.fills_extent && !part.stroke;
    for (Part& coat : std::span(coats).subspan(1)) {
      coat.parent = index;
      coat.transform = {};
      drawing_.add(std::move(coat));
    }
  }

  /// Lets `part` show only in a box, which is in the user units of `context`.
  void cut_to(const Box& box, Context context, int part, const char* name) {
    if (context.role != Role::picture)
      return omit("clips inside clips and masks", *open_.back(), context);
    context.role = Role::clip;
    const int holder = drawing_.add({.name = name, .parent = context.parent, .hidden = true});
    const Geometry geometry{.contours = {rectangle(box)},
                            .plain = BoxShape{box.size().x, box.size().y, 0}};
    become(holder,
           part_of(geometry, siting(context), canvas(document_.root(), context.style, context)),
           context.style);
    drawing_.add_mask(part, holder);
  }

  /// The element of that kind which a property of `user` names, if it can be used here.
  const Element* referred_to(const Element& user, std::string_view key, std::string_view tag,
                             const Context& context) {
    if (!is_set(user[key])) return nullptr;
    const Element* found = document_.find(user[key]);
    if (found == nullptr || found->tag != tag) {
      if (!user[key].starts_with("url(#"))
        omit("clips and masks that are not in the file", user, context);
      return nullptr;
    }
    if (context.role == Role::picture) return found;
    const Visit visit(*this, *found);
    omit("clips inside clips and masks", user, context);
    return nullptr;
  }

  /// Reads what a `<clipPath>` or a `<mask>` holds into a hidden joint, and gives that.
  int read_area(const Element& area, Role role, const Affine& to_user, const Context& user) {
    const int holder = drawing_.add(
        {.name = role == Role::clip ? "clip" : "mask", .parent = user.parent, .hidden = true});
    read_children(area, {style_in_place(area, user.style.viewport), user.to_page * to_user, holder,
                         role, user.hidden});
    return holder;
  }

  void clip(const Element& user, const Box& bounds, const Context& context, int part) {
    const Element* area = referred_to(user, "clip-path", "clipPath", context);
    if (area == nullptr) return;
    const Visit visit(*this, *area);
    const Affine units =
        (*area)["clipPathUnits"] == "objectBoundingBox" ? bounds.from_unit_square() : Affine{};
    drawing_.add_mask(
        part, read_area(*area, Role::clip, parse_transform((*area)["transform"]) * units, context));
    clip(*area, bounds, context, part);
  }

  void mask(const Element& user, const Box& bounds, const Context& context, int part) {
    const Element* found = referred_to(user, "mask", "mask", context);
    if (found == nullptr || bounds.empty()) return;
    const Element& area = *found;
    const Visit visit(*this, area);
    const Affine units =
        area["maskContentUnits"] == "objectBoundingBox" ? bounds.from_unit_square() : Affine{};
    const int light = read_area(area, Role::mask, units, context);
    const MaskContent content = sort_mask_content(drawing_, light, area["mask-type"] == "alpha");
    if (!content.exact) omit("the soft shades of masks", area, context);
    for (int i = light; i < static_cast<int>(drawing_.parts.size()); ++i) {
      if (!std::ranges::binary_search(content.light, i) &&
          !std::ranges::binary_search(content.dark, i)) {
        drawing_[i].drop_shape();
      }
    }
    drawing_.add_mask(part, light);
    if (!content.dark.empty()) {
      const int dark = drawing_.add({.name = "holes", .parent = context.parent, .hidden = true});
      for (const int shape : content.dark) drawing_[shape].parent = dark;
      drawing_.add_mask(part, dark, true);
    }
    drawing_[part].opacity *= content.level;
    drawing_[part].group = drawing_[part].opacity < 1;

    const bool in_user = area["maskUnits"] == "userSpaceOnUse";
    Style style = context.style;
    if (!in_user) style.viewport = {1, 1};
    const Vec2 corner{style.across(area["x"]).value_or(style.viewport.x * -0.1f),
                      style.down(area["y"]).value_or(style.viewport.y * -0.1f)};
    const Box region{corner,
                     corner + Vec2{style.across(area["width"]).value_or(style.viewport.x * 1.2f),
                                   style.down(area["height"]).value_or(style.viewport.y * 1.2f)}};
    if (!region.empty())
      cut_to(in_user ? region : region.under(bounds.from_unit_square()), context, part, "region");
    mask(area, bounds, context, part);
  }

  const SvgDocument& document_;
  Purpose purpose_;
  Drawing drawing_;
  Affine root_to_page_;
  /// The elements that are being read, outermost first.
  std::vector<const Element*> open_;
  Budget vertices_{max_drawing_vertices, "points, where every copy counts"};
  Budget bytes_{max_import_bytes * 4, "bytes of attributes, where every copy counts"};
};

}  // namespace

Drawing read_svg(const SourceFile& file, const Reading& reading) {
  const SvgDocument document(file);
  const Element& root = document.root();
  const std::optional<Box> view = parse_view_box(root["viewBox"]);
  std::optional<Vec2> size = size_of(root, view);
  Vec2 viewport = view ? view->size() : size.value_or(Style{}.viewport);
  if (!size) {
    // With no size, the page reaches from the origin to the far corner of what is drawn.
    const Vec2 corner = SvgReader(document, Purpose::rig, {{}, viewport}).read({}, viewport).max;
    size = corner.x > 0 && corner.y > 0 ? corner : viewport;
  }
  const auto [page, to_page] = page_of(root, view, *size, reading.view);
  SvgReader reader(document, reading.purpose, page);
  reader.read(to_page, viewport);
  return reader.finish();
}

}  // namespace anima::detail::art::svg
