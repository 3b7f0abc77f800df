#pragma once

// A context with toys.toml loaded, and a tile to drive.

#include <anima/anima.h>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "support/files.hpp"

namespace anima::testing {

/// A struct of the C API, with its defaults.
template <class T>
T made(void (*init)(T*, std::size_t)) {
  T value;
  init(&value, sizeof value);
  return value;
}

inline std::string toys_path() { return source_path("tests/c/toys.toml").string(); }

class Toys : public ::testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(tile.id, 0) << error(); }
  void TearDown() override { anima_destroy(cx); }

  [[nodiscard]] std::string error() const { return anima_error(cx); }

  [[nodiscard]] anima_affine matrix_of(anima_animator animator, const char* part) const {
    anima_affine matrix{};
    EXPECT_TRUE(anima_matrix(cx, animator, part, &matrix)) << error();
    return matrix;
  }

  anima_context* cx = anima_create();
  anima_library library = anima_library_load(cx, toys_path().c_str());
  anima_animator tile = anima_animator_create(cx, library, "tile");
};

}  // namespace anima::testing
