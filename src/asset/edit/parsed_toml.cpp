#include "asset/edit/parsed_toml.hpp"

#include <utility>

#include "asset/read/read_document.hpp"

namespace anima::detail {

ParsedToml::ParsedToml(std::string bytes) : file_({}, std::move(bytes)) {
  Report report;
  valid_ = read_document(file_, document_, report) && report.errors() == 0;
}

}  // namespace anima::detail
