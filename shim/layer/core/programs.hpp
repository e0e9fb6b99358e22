// What the layer knows of the programs that it has had a hand in. It knows nothing of the others.
//
// A program's source is fixed before its options are known. So the application's program stays as
// it was made, and one with the header is built in its place: its stand-in.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "layer/core/hooks.hpp"

namespace lanepack::detail::layer {

using shared_program = std::shared_ptr<std::remove_pointer_t<cl_program>>;

/// Takes a reference of its own.
shared_program share(cl_program program);

shared_program from_source(cl_context context, const std::string& source);

/// Its own source, which is empty if it was made from a binary or by a link.
std::string source_of(cl_program program);

/// A new program, to hold a record, for which `source_of` is empty.
cl_program sourceless(cl_context context);

struct transformed;

struct build_record {
  shared_program built;                         // The stand-in, or the application's own program.
  unsigned width = 0;                           // 0 if it was built without the header.
  std::string source;                           // The stand-in's.
  std::string note;                             // For the end of the build log.
  std::map<cl_device_id, std::string> options;  // As the application gave them.
  shared_program rebuilt;                       // From the stand-in, by `finish_build`.
  std::shared_ptr<const transformed> transformation;  // A CPU's, which the core only keeps.

  /// The program that kernels are made from.
  cl_program executable() const { return (rebuilt ? rebuilt : built).get(); }
};

/// The last step of a build or a link that has succeeded. The entry sets it, before any hook runs.
inline void (*finish_build)(build_record& record, const std::string& options) = nullptr;

/// A stand-in whose build will fail, with `reason` in the log of every device.
build_record refusal(cl_context context, const std::string& reason);

/// Null for a program that the layer has left alone.
std::shared_ptr<const build_record> record_of(cl_program program);

/// The record lasts until the application has released the program and its kernels.
void set_record(cl_program program, build_record record);

/// The stand-in of the application's `program`, or else that program.
cl_program built_for(cl_program program);

/// The program that the application made `kernel` from.
cl_program program_of(cl_kernel kernel);

struct reference_counts {
  cl_uint direct = 0;
  cl_uint kernels = 0;
};

/// The application's references to a program that has a record.
reference_counts references_to(cl_program program);

cl_context context_of(cl_program program);

/// The devices in a call's list or, if that is empty, all of the program's.
std::vector<cl_device_id> devices_of(cl_program program, cl_uint count = 0,
                                     const cl_device_id* list = nullptr);

}  // namespace lanepack::detail::layer
