#include "layer/core/binaries.hpp"

#include <algorithm>
#include <optional>

#include "layer/core/offer.hpp"

namespace lanepack::detail::layer {
namespace {

constexpr std::string_view magic = "lanepack-";

std::string label(unsigned width) {
  if (width == 0) return "";
  std::string text = signature() + " " + std::to_string(width);
  text.resize(text.size() / 16 * 16 + 15, ' ');  // The driver's part stays aligned.
  return text + '\n';
}

/// 0 if the binary has no label; nothing if it was built under other settings.
std::optional<unsigned> labelled_width(std::string_view binary, const offer& given) {
  if (binary.rfind(magic, 0) != 0) return 0;
  for (const size_t width : given.widths()) {
    if (given && binary.rfind(label(width), 0) == 0) return width;
  }
  return std::nullopt;
}

cl_program create_with_binary(cl_context context, cl_uint count, const cl_device_id* devices,
                              const size_t* sizes, const unsigned char** binaries, cl_int* statuses,
                              cl_int* status_out) {
  if (count == 0 || devices == nullptr || sizes == nullptr || binaries == nullptr ||
      std::count(binaries, binaries + count, nullptr) != 0) {
    return next.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses,
                                          status_out);
  }
  return guard_creation<cl_program>(status_out, [&](cl_program& program) {
    std::vector<size_t> inner_sizes(sizes, sizes + count);
    std::vector<const unsigned char*> inner(binaries, binaries + count);
    unsigned all = 0;
    for (cl_uint k = 0; k < count; ++k) {
      const auto width = labelled_width({reinterpret_cast<const char*>(binaries[k]), sizes[k]},
                                        offer_for(devices[k]));
      if (!width || (k != 0 && *width != all)) {
        if (statuses != nullptr) std::fill_n(statuses, count, CL_INVALID_BINARY);
        return CL_INVALID_BINARY;
      }
      all = *width;
      inner[k] += label(all).size();
      inner_sizes[k] -= label(all).size();
    }
    cl_int status = CL_SUCCESS;
    program = next.clCreateProgramWithBinary(context, count, devices, inner_sizes.data(),
                                             inner.data(), statuses, &status);
    if (program != nullptr && all != 0) set_record(program, {share(program), all});
    return status;
  });
}

}  // namespace

std::vector<std::string> binaries_of(cl_program built) {
  const auto sizes = query_list<size_t>("", next.clGetProgramInfo, built, CL_PROGRAM_BINARY_SIZES);
  std::vector<std::string> binaries(sizes.size());
  std::vector<char*> places(sizes.size());
  for (size_t k = 0; k < sizes.size(); ++k) places[k] = binaries[k].assign(sizes[k], '\0').data();
  check(next.clGetProgramInfo(built, CL_PROGRAM_BINARIES, places.size() * sizeof(char*),
                              places.data(), nullptr),
        "");
  return binaries;
}

cl_int reply_with_binaries(const build_record& record, cl_program_info key, const reply& with) {
  std::vector<std::string> binaries = binaries_of(record.built.get());
  for (std::string& binary : binaries) {
    if (!binary.empty()) binary.insert(0, label(record.width));
  }
  return reply_with_binaries(binaries, key, with);
}

cl_int reply_with_binaries(const std::vector<std::string>& binaries, cl_program_info key,
                           const reply& with) {
  std::vector<size_t> sizes(binaries.size());
  std::transform(binaries.begin(), binaries.end(), sizes.begin(),
                 [](const std::string& binary) { return binary.size(); });
  if (key == CL_PROGRAM_BINARY_SIZES) return with.list(sizes);

  // The answer is the application's own list of places, each filled if it is not null.
  std::vector<char*> places(sizes.size());
  if (with.out != nullptr && with.capacity >= places.size() * sizeof(char*))
    std::copy_n(static_cast<char**>(with.out), places.size(), places.begin());
  for (size_t k = 0; k < places.size(); ++k) {
    if (places[k] != nullptr) binaries[k].copy(places[k], sizes[k]);
  }
  return with.list(places);
}

void hook_binaries(cl_icd_dispatch& table) { table.clCreateProgramWithBinary = create_with_binary; }

}  // namespace lanepack::detail::layer
