#pragma once

#include <gmock/gmock.h>

#include <memory>
#include <string>

#include "asset/load/loader.hpp"

namespace anima::testing {

using Loaded = std::shared_ptr<const detail::Loaded>;

/// Loads `toml` as a file called "t.toml".
inline Loaded load_text(std::string toml) {
  detail::Loader loader;
  loader.set_override("t.toml", std::move(toml));
  return loader.load();
}

inline std::string messages(const Loaded& loaded) { return detail::format(loaded->diagnostics); }

struct Case {
  std::string toml;
  /// Of the one error that it must raise.
  int line;
  std::string words;
};

inline void expect_errors(const std::vector<Case>& cases) {
  for (const Case& each : cases) {
    const Loaded loaded = load_text(each.toml);
    SCOPED_TRACE(each.toml.substr(0, 400) + "\n" + messages(loaded));
    EXPECT_FALSE(loaded->ok);
    EXPECT_THAT(messages(loaded), ::testing::HasSubstr(each.words));
    EXPECT_EQ(loaded->diagnostics.size(), 1U);
    if (!loaded->diagnostics.empty()) {
      EXPECT_EQ(loaded->diagnostics[0].line, each.line);
    }
  }
}

/// Throws, and so fails the test, if the load has no such asset.
template <class Def>
const std::shared_ptr<const Def>& named(const std::vector<std::shared_ptr<const Def>>& defs,
                                        std::string_view name) {
  for (const auto& def : defs) {
    if (def->name == name) return def;
  }
  throw std::runtime_error("nothing is called " + std::string(name));
}

/// A figure "f" with a root "body", on five lines.
inline const std::string plain_figure =
    "[[figure]]\nname = \"f\"\n[[figure.part]]\nname = \"body\"\nshape = \"orb\"\n";

}  // namespace anima::testing
