#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "base/files.hpp"
#include "base/system/draft.hpp"
#include "device/sources.hpp"
#include "support/system.hpp"

namespace lanepack::detail {

const source_files& tuning_data();

/// Keeps lanepack's files in an empty folder for the length of a test.
class own_home : public testing::Test {
 protected:
  void SetUp() override {
    home = std::filesystem::temp_directory_path() /
           std::filesystem::u8path(hidden_name() + " Zoë 数据");
    ASSERT_TRUE(std::filesystem::create_directory(home));
    test::move_settings(home);
    test::set_variable("LANEPACK_TUNING_FILE", "");
  }
  void TearDown() override { std::filesystem::remove_all(home); }

  static void write(const std::filesystem::path& path, std::string_view contents) {
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << contents;
  }
  static std::string read(const std::filesystem::path& path) {
    return read_file(path, 1 << 30).value();
  }
  static std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder) {
    return {std::filesystem::directory_iterator(folder), {}};
  }

  std::filesystem::path home;
};

}  // namespace lanepack::detail
