// Reading a zip archive, through libzip.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "files/file.hpp"

struct zip;

namespace lanepack::cli {

class zip_archive {
 public:
  /// `source` must outlive this.
  explicit zip_archive(const file& source);
  ~zip_archive();

  /// In the directory's order.
  std::vector<std::string> names() const;
  /// A member whose size and CRC have been checked: in place if it is stored, and in a scratch file
  /// if it is compressed.
  file open(size_t index, const scratch_maker& make_scratch);

 private:
  struct cursor;
  std::unique_ptr<cursor> cursor_;
  std::unique_ptr<zip, void (*)(zip*)> archive_;
};

}  // namespace lanepack::cli
