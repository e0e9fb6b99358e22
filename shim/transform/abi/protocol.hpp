// What lanepack-transform and its callers say to each other, as CBOR on its standard streams.
//
// The transform is a process of its own, since PoCL brings another LLVM into the application's.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace lanepack::detail::transform {

/// What the transform adds to OpenCL C 3.0, whatever the driver has.
inline constexpr std::array features{"__opencl_c_subgroups", "__opencl_c_generic_address_space",
                                     "__opencl_c_program_scope_global_variables",
                                     "__opencl_c_work_group_collective_functions"};

/// How a reply's source starts, if it needs no layer.
constexpr std::string_view plain_mark = "// Written by lanepack's transform, for PoCL on a CPU.\n";

/// The device that the program is to see.
struct machine {
  unsigned width = 0;                   // For a kernel that requires none.
  std::vector<size_t> widths;           // Those that a kernel may require.
  std::vector<std::string> extensions;  // And the features of OpenCL C 3.0.
  unsigned checks = 0;                  // An lp_cpu_checks.
  bool lockstep = false;
  bool has_layer = false;  // Which launches the kernels. Otherwise the application does.
  bool remarks = false;    // The log is to say what runs as scalars, and why.
  std::map<std::string, unsigned> kernel_widths;  // By name, in place of `width`.
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(machine, width, widths, extensions, checks, lockstep, has_layer,
                                   remarks, kernel_widths)

enum class task {
  ping,     // Fails, with the cause in the log, if a part is missing.
  compile,  // A source to an object.
  archive,  // Objects to an object.
  link,     // Objects to kernels.
  build,    // A source to kernels.
};

struct request {
  task wanted = task::ping;
  machine target;
  std::string source;
  std::map<std::string, std::string> headers;  // By the name that an #include gives.
  std::vector<std::string> options;
  std::vector<std::string> objects;
  std::string name = "source";  // For messages.
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(request, wanted, target, source, headers, options, objects, name)

/// SPIR's numbers.
enum address_space : unsigned {
  private_space,
  global_space,
  constant_space,
  local_space,
  any_space
};

struct parameter {
  std::string name;
  std::string type;
  std::string qualifiers;
  std::string access;
  unsigned address_space = 0;
  std::string base_type;  // Without typedefs.
  std::string held_as;    // The type that the printer gives it.
  /// Of a struct that is passed by value.
  std::uint64_t bytes = 0;
  std::uint64_t alignment = 0;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(parameter, name, type, qualifiers, access, address_space,
                                   base_type, held_as, bytes, alignment)

/// A frame starts at a multiple of this, which is also the size of an lp_cpu_frame.
constexpr std::uint64_t frame_alignment = 512;

/// Under the layer, after its own parameters it takes buffers with the launch, the frames and the
/// variables.
struct kernel {
  std::vector<parameter> parameters;
  std::string attributes;
  unsigned width = 0;
  std::array<size_t, 3> required_group{};
  bool uniform_groups = true;     // The range must be a multiple of the work-group.
  std::uint64_t local_bytes = 0;  // Of its own arrays.
  std::uint64_t frame_bytes = 0;  // For a subgroup.
  bool together = false;          // Each subgroup of a work-group needs a frame of its own.
  bool waits = false;             // A loop may be waiting for another work-group.
  // These are only for entry.cpp. Nothing can tell where its work-groups end in x, and perhaps not
  // where the range does.
  bool regroups = false;
  bool reads_size = true;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(kernel, parameters, attributes, width, required_group,
                                   uniform_groups, local_bytes, frame_bytes, together, waits)

enum class outcome { done, failed, bad_options, too_large };

struct reply {
  outcome ended = outcome::failed;
  std::string log;
  std::string object;     // Bitcode, if that was the task. Otherwise:
  std::string source;     // OpenCL C, for the driver.
  std::string variables;  // The first contents of the program's global variables.
  std::map<std::string, kernel> kernels;
  bool flushes_subnormals = false;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(reply, ended, log, object, source, variables, kernels,
                                   flushes_subnormals)

template <class Message>
std::string encode(const Message& message) {
  std::string bytes;
  nlohmann::json::to_cbor(message, bytes);
  return bytes;
}

template <class Message>
Message decode(std::string_view bytes) {
  return nlohmann::json::from_cbor(bytes).get<Message>();
}

}  // namespace lanepack::detail::transform
