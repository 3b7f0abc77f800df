#pragma once

// Where a game gets its figures, clips, voices and fonts by name, from a pack or from loaded TOML.

#include <anima/core/result.hpp>
#include <anima/figure/figure.hpp>
#include <anima/shape/text.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace anima {

namespace detail {
struct LibraryData;
struct LibraryAccess;
}  // namespace detail

/// A set of assets. Its handles stay valid while it lives, even if it is moved or reloaded. A name
/// that is missing gives an empty handle.
class Library {
 public:
  Library();
  Library(Library&& other) noexcept;
  Library& operator=(Library&& other) noexcept;
  ~Library();

  /// Borrows `bytes`, which must outlive the library.
  [[nodiscard]] static Result<Library> from_pack(std::span<const std::byte> bytes);
  /// The same, for the C array that `anima pack` writes.
  [[nodiscard]] static Result<Library> from_pack(std::span<const unsigned char> bytes) {
    return from_pack(std::as_bytes(bytes));
  }
  /// A temporary would be gone before the library.
  template <class Byte>
  static Result<Library> from_pack(std::vector<Byte>&& bytes) = delete;

  [[nodiscard]] Figure figure(std::string_view name) const;
  [[nodiscard]] Clip clip(std::string_view name) const;
  [[nodiscard]] Voice voice(std::string_view name) const;
  [[nodiscard]] std::span<const Pulse> haptic(std::string_view name) const;
  [[nodiscard]] Font font(std::string_view name) const;

  /// Members by number, then the other figures by name.
  [[nodiscard]] std::span<const Figure> figures() const;
  /// By name.
  [[nodiscard]] std::span<const Clip> clips() const;
  [[nodiscard]] std::span<const Voice> voices() const;

 private:
  friend struct detail::LibraryAccess;
  std::unique_ptr<detail::LibraryData> data_;
};

}  // namespace anima
