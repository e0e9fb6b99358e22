// The tuning file and the disk cache.
#include <random>
#include <thread>

#include "base/disk_cache.hpp"
#include "device/cache.hpp"
#include "host/tuning/fixture.hpp"
#include "variant/tuning_file.hpp"

namespace lanepack::detail {
namespace {

namespace fs = std::filesystem;
using stored = own_home;

std::string version1() { return std::string(tuning_data().at("version1.json")); }

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

tuning_entry entry_for(const std::string& device) {
  tuning_entry entry = parse_tuning(version1()).at(0);
  entry.device = device;
  return entry;
}

TEST_F(stored, version_1_opens_whole_however_an_editor_saved_it) {
  for (const std::string& text : {version1(), "\xef\xbb\xbf" + replaced(version1(), "\n", "\r\n")})
    EXPECT_EQ(merge_tuning(empty_tuning(), parse_tuning(text)), version1());
}

TEST_F(stored, saving_replaces_only_the_same_calls_and_keeps_what_it_does_not_know) {
  const tuning_file file;
  EXPECT_EQ(file.path(), home / "lanepack/tuning.json");
  EXPECT_TRUE(file.read().empty());
  write(file.path(), replaced(replaced(version1(), R"("rows")", R"("note":"mine","rows")"),
                              R"("entries")", R"("owner":"me","entries")"));
  tuning_entry other = entry_for("\"Quoted\" \\ device");
  file.save({other});
  other.best.rows = 3;
  file.save({other});
  ASSERT_EQ(file.read().size(), 2);
  EXPECT_EQ(file.read()[1].device, other.device);
  EXPECT_EQ(file.read()[1].best.rows, 3);
  for (const char* kept : {"mine", "owner"})
    EXPECT_PRED_FORMAT2(testing::IsSubstring, kept, read(file.path()));
}

TEST_F(stored, writers_at_once_lose_nothing_and_readers_see_whole_files) {
  std::vector<std::thread> writers(4);
  for (size_t k = 0; k < writers.size(); ++k) {
    writers[k] = std::thread([k] {
      for (size_t n = 0; n < 10; ++n) {
        tuning_file().save({entry_for(std::to_string(10 * k + n))});
        EXPECT_GT(tuning_file().read().size(), n);
      }
    });
  }
  for (std::thread& writer : writers) writer.join();
  EXPECT_EQ(tuning_file().read().size(), 40);
  fs::remove(home / "lanepack/.lock");  // On Windows.
  EXPECT_EQ(files_in(home / "lanepack").size(), 1);
}

TEST_F(stored, a_link_and_permissions_survive_saving) {
  const tuning_file file;
  write(home / "dotfiles/real.json", version1());
  fs::permissions(home / "dotfiles/real.json", fs::perms(0640));
  fs::create_directories(file.path().parent_path());
  std::error_code refusal;
  fs::create_symlink("../dotfiles/real.json", file.path(), refusal);
  if (refusal) GTEST_SKIP() << "no link can be made here: " << refusal.message();
  file.save({entry_for("another")});
  EXPECT_TRUE(fs::is_symlink(file.path()));
  EXPECT_EQ(fs::status(file.path()).permissions(), fs::perms(0640));
  EXPECT_EQ(file.read().size(), 2);
}

TEST_F(stored, a_damaged_or_newer_file_is_named_ignored_and_left_alone) {
  const tuning_file file;
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "is damaged"},
           {version1().substr(0, 200), "is damaged"},
           {"[]", "lacks the right"},
           {std::string(100000, '['), "nested too deeply"},
           {"\xff\xfe{", "UTF-16"},
           {replaced(version1(), ":12", ":-12"), R"(entry 1 has a wrong "rows")"},
           {replaced(version1(), ":12", ":4294967297"), R"(entry 1 has a wrong "rows")"},
           {replaced(version1(), "long", "huge"), R"("length")"},
           {R"({"version": 2, "entries": 5})", "version 2, from a newer lanepack"}}) {
    write(file.path(), text);
    EXPECT_TRUE(file.read_or_report().empty());
    try {
      file.save({entry_for("another")});
      ADD_FAILURE() << "saved over " << text;
    } catch (const error& failure) {
      EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, failure.what());
      EXPECT_PRED_FORMAT2(testing::IsSubstring, file.path().u8string(), failure.what());
    }
    EXPECT_EQ(read(file.path()), text);
  }
}

TEST_F(stored, a_mangled_file_is_read_whole_or_refused) {
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text = version1();
    text[random() % text.size()] = static_cast<char>(random());
    try {
      EXPECT_EQ(parse_tuning(merge_tuning(text, {})).size(), 1) << text;
    } catch (const error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 500);
}

TEST_F(stored, the_cache_gives_back_only_what_is_whole_and_for_this_driver) {
  description device;
  const disk_cache cache(identity_of(device), home, 1 << 20);
  const std::string value("bin\0\nary", 8);
  cache.store("key", value);
  EXPECT_EQ(cache.load("key"), value);
  EXPECT_FALSE(cache.load("other"));
  device.driver = "newer";
  EXPECT_FALSE(disk_cache(identity_of(device), home, 1 << 20).load("key"));

  const fs::path path = files_in(home).at(0);
  const std::string whole = read(path);
  for (size_t at = 0; at < whole.size(); ++at) {
    std::string flipped = whole;
    flipped[at] ^= 1;
    for (const std::string& damaged : {whole.substr(0, at), flipped}) {
      write(path, damaged);
      EXPECT_FALSE(cache.load("key")) << at;
    }
  }
  cache.store("key", value);
  EXPECT_EQ(cache.load("key"), value);
}

TEST_F(stored, a_cache_that_cannot_be_written_keeps_nothing) {
  write(home / "file", "");
  const disk_cache cache({}, home / "file/below", 1 << 20);
  cache.store("key", "value");
  EXPECT_FALSE(cache.load("key"));
}

TEST_F(stored, the_cache_drops_what_was_least_lately_used) {
  const disk_cache cache({}, home, 2500);
  for (const char* key : {"used", "unused"}) cache.store(key, std::string(1000, 'x'));
  for (const fs::path& path : files_in(home))
    fs::last_write_time(path, fs::last_write_time(path) - std::chrono::hours(1));
  ASSERT_TRUE(cache.load("used"));
  cache.store("new", std::string(1000, 'x'));
  EXPECT_TRUE(cache.load("used") && cache.load("new"));
  EXPECT_FALSE(cache.load("unused"));
}

}  // namespace
}  // namespace lanepack::detail
