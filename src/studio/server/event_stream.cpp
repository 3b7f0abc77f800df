#include "studio/server/event_stream.hpp"

#include <array>
#include <type_traits>

#include "studio/edit/operations.hpp"
#include "studio/preview/baked_figure.hpp"

namespace anima::studio {
namespace {

Json json_of(const std::string& name, const UnsavedFile& file) {
  constexpr std::array state_names{"merged", "conflicting", "unparsable", "missing"};
  Json values = Json::array();
  for (const UnsavedFile::Value& value : file.values)
    values.push_back(value.label + " = " + value.after);
  Json conflicts = Json::array();
  for (const Conflict& conflict : file.merged.conflicts) {
    conflicts.push_back(
        {{"id", conflict.id}, {"message", conflict.message}, {"options", conflict.options}});
  }
  return {{"file", name},        {"state", state_names.at(static_cast<std::size_t>(file.state))},
          {"stamp", file.stamp}, {"new", file.draft->base.empty()},
          {"values", values},    {"conflicts", conflicts}};
}

}  // namespace

Json json_of(const detail::Diagnostic& diagnostic) {
  return {{"error", diagnostic.severity == detail::Severity::error},
          {"file", diagnostic.file},
          {"line", diagnostic.line},
          {"column", diagnostic.column},
          {"message", diagnostic.message},
          {"hint", diagnostic.hint},
          {"source", diagnostic.source_line},
          {"from", std::max(diagnostic.source_column - 1, 0)},
          {"length", diagnostic.length}};
}

Json asset_list(const detail::Loaded& loaded, bool with_figures) {
  Json assets = Json::array();
  detail::for_each_kind([&]<class Def>(detail::AssetKind<Def> kind) {
    if (std::is_same_v<Def, detail::FigureDef> && !with_figures) return;
    for (const auto& def : loaded.listed.*kind.defs) {
      const detail::Origin origin = origin_of(loaded, kind.noun, def->name);
      if (!origin) continue;
      assets.push_back({{"kind", kind.noun},
                        {"name", def->name},
                        {"file", origin.file->name()},
                        {"builtin", origin.file->builtin()}});
    }
  });
  return assets;
}

void EventStream::post(const Workspace& workspace) {
  const std::shared_ptr<const detail::Loaded>& loaded = workspace.latest();
  Json problems = Json::array();
  for (const detail::Diagnostic& diagnostic : loaded->diagnostics) {
    problems.push_back(json_of(diagnostic));
  }
  Json drafts = Json::array();
  UnsavedMarks marks;
  for (const auto& [name, file] : workspace.unsaved()) {
    drafts.push_back(json_of(name, file));
    marks[name] = file.marks;
  }

  const auto label_of = [](const History::Step* step) {
    return step != nullptr ? step->label : "";
  };
  const History& history = workspace.history();

  const std::scoped_lock lock{mutex_};
  ++version_;
  post_topic("history",
             {{"undo", label_of(history.undoable())}, {"redo", label_of(history.redoable())}});
  if (std::exchange(latest_, loaded) != loaded) {
    Json files = Json::array();
    for (const detail::SourceFile* file : loaded->sources.files()) files.push_back(file->name());
    post_topic("files", std::move(files));
    post_topic("texts", version_);
  }
  post_topic("problems", std::move(problems));
  post_topic("drafts", std::move(drafts));
  post_topic("drafted", topics_.at("drafts").version);
  post_topic("trouble", workspace.draft_trouble());
  post_topic("library", workspace.root().identity());
  if (loaded->ok && (loaded != good_.loaded || marks != good_.marks)) {
    good_ = {loaded, std::move(marks), version_};
    post_topic("assets", asset_list(*loaded, false));
    post_figures(loaded->listed);
    post_topic("load", version_);
  }
  posted_.notify_all();
}

void EventStream::post_findings(Json findings) {
  const std::scoped_lock lock{mutex_};
  ++version_;
  post_topic("findings", std::move(findings));
  posted_.notify_all();
}

Json EventStream::position() const {
  const std::scoped_lock lock{mutex_};
  return {{"run", run_}, {"version", version_}};
}

std::shared_ptr<const detail::Loaded> EventStream::latest() const {
  const std::scoped_lock lock{mutex_};
  return latest_;
}

GoodLoad EventStream::last_good() const {
  const std::scoped_lock lock{mutex_};
  return good_;
}

Json EventStream::since(std::string_view run, std::uint64_t version,
                        std::chrono::milliseconds patience) const {
  if (run != run_) version = 0;
  std::unique_lock lock{mutex_};
  posted_.wait_for(lock, patience, [&] { return version_ != version; });
  Json changed = Json::array();
  Json removed = Json::array();
  for (const auto& [name, posted] : figures_) {
    if (posted.version <= version) continue;
    if (posted.figure) {
      changed.push_back(posted.entry);
    } else {
      removed.push_back(name);
    }
  }
  Json news{{"revision", data_revision}, {"run", run_}, {"version", version_}};
  news["figures"] = std::move(changed);
  news["removed"] = std::move(removed);
  for (const auto& [name, topic] : topics_) {
    if (topic.version > version) news[name] = topic.value;
  }
  return news;
}

void EventStream::post_figures(const detail::Contents& contents) {
  const std::string stamp = run_ + '-' + std::to_string(version_);
  for (const auto& figure : contents.figures) {
    Posted& posted = figures_[figure->name];
    posted.listed = version_;
    if (posted.figure == figure) continue;
    posted = {figure, BakedFigure{figure}.entry(), version_, version_};
    posted.entry["drawing"] = stamp;
    posted.entry["sound"] = figure->voice ? Json(stamp) : Json();
  }
  for (auto& [name, posted] : figures_) {
    if (posted.figure && posted.listed != version_) posted = {nullptr, Json(), version_, 0};
  }
}

void EventStream::post_topic(const std::string& name, Json value) {
  Topic& topic = topics_[name];
  if (topic.value != value) topic = {std::move(value), version_};
}

}  // namespace anima::studio
