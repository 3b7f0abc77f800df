// Libraries, from packs and, in a build with anima::asset, from TOML.

#include "c/objects.hpp"

#ifdef ANIMA_C_HAS_ASSET
#include <anima/asset/live_library.hpp>
#include <anima/asset/load.hpp>

#include "asset/load/loader.hpp"
#endif

using namespace anima;
using namespace anima::c;

namespace {

anima_library add_library(Context* cx, std::shared_ptr<LibraryObject> object) {
  return {cx->add(Kind::library, std::move(object))};
}

#ifdef ANIMA_C_HAS_ASSET

class LiveObject final : public LibraryObject {
 public:
  explicit LiveObject(LiveLibrary live) : live_(std::move(live)) { message = live_.message(); }

  [[nodiscard]] const Library& library() const override { return live_.library(); }

  std::int32_t poll(Context* cx) override {
    const Reload found = live_.poll();
    if (found == Reload::unchanged) return ANIMA_RELOAD_UNCHANGED;
    message = live_.message();
    if (found == Reload::failed) {
      cx->fail({message});
      return ANIMA_RELOAD_FAILED;
    }
    ++revision;
    return ANIMA_RELOAD_RELOADED;
  }

 private:
  LiveLibrary live_;
};

anima_library load_paths(Context* cx, std::span<const char* const> names) {
  std::vector<std::filesystem::path> paths;
  for (const std::string_view name : names) {
    paths.emplace_back(std::u8string(name.begin(), name.end()));
  }
  Result<LiveLibrary> live = LiveLibrary::open_all(std::move(paths));
  if (!live) return cx->fail({live.error().message()});
  return add_library(cx, std::make_shared<LiveObject>(*std::move(live)));
}

/// With no names, it gives the built-in library.
anima_library parse_texts(Context* cx, std::span<const char* const> names,
                          std::span<const std::string_view> texts) {
  detail::Loader loader;
  for (std::size_t i = 0; i < names.size(); ++i) {
    loader.set_override(names[i], std::string(texts[i]));
  }
  const std::shared_ptr<const detail::Loaded> loaded = loader.load();
  auto object = std::make_shared<LibraryObject>();
  object->message = detail::format(loaded->diagnostics);
  if (!loaded->ok) return cx->fail({object->message});
  detail::LibraryAccess::assign(object->own, loaded->listed, loaded->fallback());
  return add_library(cx, std::move(object));
}

#else

anima_library load_paths(Context* cx, std::span<const char* const> /*names*/) {
  return cx->fail("this build has no anima::asset, and so reads only packs in memory");
}

anima_library parse_texts(Context* cx, std::span<const char* const> names,
                          std::span<const std::string_view> /*texts*/) {
  return load_paths(cx, names);
}

#endif

/// Whether there is at least one, and none is null.
bool all_given(Context* cx, const char* const* texts, std::int32_t count, const char* name) {
  if (count < 1) return cx->fail({"the count of `", name, "` must be at least 1"});
  if (!cx->given(static_cast<const void*>(texts), name)) return false;
  for (std::int32_t i = 0; i < count; ++i) {
    if (texts[i] == nullptr) return cx->fail({"one of `", name, "` is a null pointer"});
  }
  return true;
}

}  // namespace

anima_library anima_library_from_pack(anima_context* cx, const void* bytes, size_t size) {
  return guarded<anima_library>(cx, [&]() -> anima_library {
    if (size > 0 && !cx->given(bytes, "bytes")) return {};
    if (size > std::size_t{512} << 20U) return cx->fail("the pack is over the limit of 512 MiB");
    auto object = std::make_shared<LibraryObject>();
    const auto* first = static_cast<const std::byte*>(bytes);
    object->bytes.assign(first, first + size);
    Result<Library> library = Library::from_pack(object->bytes);
    if (!library) return cx->fail({library.error().message()});
    object->own = *std::move(library);
    return add_library(cx, std::move(object));
  });
}

anima_library anima_library_load(anima_context* cx, const char* path) {
  return guarded<anima_library>(
      cx, [&] { return cx->given(path, "path") ? load_paths(cx, {&path, 1}) : anima_library{}; });
}

anima_library anima_library_load_all(anima_context* cx, const char* const* paths, int32_t count) {
  return guarded<anima_library>(cx, [&]() -> anima_library {
    if (!all_given(cx, paths, count, "paths")) return {};
    return load_paths(cx, {paths, static_cast<std::size_t>(count)});
  });
}

anima_library anima_library_parse(anima_context* cx, const char* toml) {
  return guarded<anima_library>(cx, [&]() -> anima_library {
    if (!cx->given(toml, "toml")) return {};
    const char* const name = "<text>";
    const std::string_view text = toml;
    return parse_texts(cx, {&name, 1}, {&text, 1});
  });
}

anima_library anima_library_parse_all(anima_context* cx, const char* const* names,
                                      const void* const* texts, const size_t* sizes,
                                      int32_t count) {
  return guarded<anima_library>(cx, [&]() -> anima_library {
    if (!all_given(cx, names, count, "names")) return {};
    if (!cx->given(static_cast<const void*>(texts), "texts") || !cx->given(sizes, "sizes"))
      return {};
    std::vector<std::string_view> views;
    for (std::int32_t i = 0; i < count; ++i) {
      if (sizes[i] > 0 && texts[i] == nullptr) return cx->fail("one of `texts` is a null pointer");
      views.emplace_back(static_cast<const char*>(texts[i]), sizes[i]);
    }
    return parse_texts(cx, {names, views.size()}, views);
  });
}

anima_library anima_library_builtin(anima_context* cx) {
  return guarded<anima_library>(cx, [&] { return parse_texts(cx, {}, {}); });
}

anima_bool anima_library_destroy(anima_context* cx, anima_library library) {
  return destroy<LibraryObject>(cx, library.id);
}

int32_t anima_library_poll(anima_context* cx, anima_library library) {
  std::int32_t found = ANIMA_RELOAD_FAILED;
  with<LibraryObject>(cx, library.id, [&](LibraryObject& object) {
    found = object.poll(cx);
    // What was drawn before the reload may point at what it has freed.
    if (found == ANIMA_RELOAD_RELOADED) clear_list(cx);
  });
  return found;
}

const char* anima_library_message(anima_context* cx, anima_library library) {
  return with<LibraryObject, const char*>(
      cx, library.id, [](const LibraryObject& object) { return object.message.c_str(); });
}
