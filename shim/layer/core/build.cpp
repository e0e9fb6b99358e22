// clBuildProgram and clCompileProgram: whether a program gets the header, and at which width.
#include <algorithm>
#include <functional>

#include "layer/core/options.hpp"
#include "layer/core/prelude.hpp"
#include "layer/core/programs.hpp"
#include "layer/core/survey.hpp"

namespace lanepack::detail::layer {
namespace {

using notifier = void(CL_CALLBACK*)(cl_program, void*);

/// The driver's own call, with the application's headers if it has any.
using build_step =
    std::function<cl_int(cl_program, cl_uint, const cl_device_id*, const char*, notifier, void*)>;

bool is_source_error(cl_int status) {
  return status == CL_BUILD_PROGRAM_FAILURE || status == CL_COMPILE_PROGRAM_FAILURE;
}

struct attempt {
  cl_int status;
  build_record record;
};

/// One call of the application's.
class request {
 public:
  request(cl_program program, std::vector<cl_device_id> devices, std::string options,
          build_step step)
      : program_(program),
        devices_(std::move(devices)),
        options_(std::move(options)),
        step_(std::move(step)),
        before_(record_of(program)) {
    for (cl_device_id device : devices_of(program)) {
      const bool asked_for = std::count(devices_.begin(), devices_.end(), device) != 0;
      if (!asked_for) remember_earlier_build(device);
      if (asked_for || earlier_.count(device) != 0) add_offer(offer_for(device));
    }
  }

  bool concerns_the_layer() const { return given_ || before_; }

  cl_int run(const std::vector<std::string>& headers) {
    if (references_to(program_).kernels != 0) return CL_INVALID_OPERATION;
    source_ = source_of(program_);
    std::string all_options = options_;
    for (const auto& [device, options] : earlier_) all_options += " " + options;
    attempt done =
        source_.empty() ? from_binary() : from_text(take_survey(source_, all_options, headers));
    if (done.status != CL_SUCCESS && !is_source_error(done.status)) return done.status;

    const bool untouched = done.record.built.get() == program_ && done.record.note.empty() &&
                           options_ == for_the_driver(options_);
    if (before_ || !untouched) {
      done.record.options = earlier_;
      for (cl_device_id device : devices_) done.record.options[device] = options_;
      if (done.status == CL_SUCCESS) finish_build(done.record, for_the_driver(options_));
      set_record(program_, std::move(done.record));
    }
    return done.status;
  }

 private:
  void remember_earlier_build(cl_device_id device) {
    cl_program built = built_for(program_);
    cl_build_status status = CL_BUILD_NONE;
    next.clGetProgramBuildInfo(built, device, CL_PROGRAM_BUILD_STATUS, sizeof(status), &status,
                               nullptr);
    if (status != CL_BUILD_SUCCESS) return;
    earlier_[device] =
        before_ && before_->options.count(device) != 0
            ? before_->options.at(device)
            : query_text("", next.clGetProgramBuildInfo, built, device, CL_PROGRAM_BUILD_OPTIONS);
  }

  /// One source serves all the devices, so it is written for the oldest.
  void add_offer(const offer& given) {
    some_left_alone_ |= !given || given.transformed;
    if (given && (!given_ || given.compute_capability < given_.compute_capability)) given_ = given;
  }

  /// A program that takes another's place must also be built for the devices that one was.
  attempt build(build_record record) const {
    cl_program built = record.built.get();
    if (built != built_for(program_)) {
      for (const auto& [device, options] : earlier_)
        step_(built, 1, &device, for_the_driver(options).c_str(), nullptr, nullptr);
    }
    const cl_int status = step_(built, devices_.size(), devices_.data(),
                                for_the_driver(options_).c_str(), nullptr, nullptr);
    return {status, std::move(record)};
  }

  attempt as_it_is() const { return build({share(program_)}); }

  attempt from_binary() const { return build({share(program_), before_ ? before_->width : 0}); }

  attempt at_width(unsigned width, requirements of_kernels) const {
    const std::string source = with_header(source_, options_, given_, width, of_kernels);
    return build({from_source(context_of(program_), source), width, source});
  }

  attempt refuse(const std::string& reason) const {
    return build(refusal(context_of(program_), reason));
  }

  /// Whether the compiler met a subgroup function that it does not know. For some that is only a
  /// warning, until the program is linked.
  bool lacks_subgroups(const attempt& plain) const {
    return std::any_of(devices_.begin(), devices_.end(), [&](cl_device_id device) {
      const std::string log =
          query_text("", next.clGetProgramBuildInfo, program_, device, CL_PROGRAM_BUILD_LOG);
      return log.find("sub_group") != std::string::npos &&
             (is_source_error(plain.status) || log.find("implicit decl") != std::string::npos);
    });
  }

  attempt from_text(const survey& found) const {
    if (!given_) return as_it_is();
    if (!found.uses_subgroups && !found.requires_width) {
      // Macros can put a name together from parts that the survey does not know.
      attempt plain = as_it_is();
      return lacks_subgroups(plain) ? with_subgroups({true, true}) : std::move(plain);
    }
    return with_subgroups(found);
  }

  attempt with_subgroups(const survey& found) const {
    if (some_left_alone_) {
      return or_as_it_is(
          refuse("the layer gives subgroups to only some of these devices; make a "
                 "program for each kind"));
    }
    if (found.requires_width) {
      // Only the preprocessor knows what the kernels require, so each width is put to it.
      std::vector<size_t> widths = given_.widths();
      std::stable_partition(widths.begin(), widths.end(),
                            [&](size_t width) { return width == given_.width; });
      for (const size_t width : widths) {
        attempt tried = at_width(width, requirements::enforced);
        if (!is_source_error(tried.status)) return tried;
      }
    }
    attempt tried = at_width(given_.width, requirements::ignored);
    if (is_source_error(tried.status)) return or_as_it_is(std::move(tried));
    if (tried.status != CL_SUCCESS || !found.requires_width) return tried;

    attempt refused = refuse(
        given_.width == 1 ? "a kernel requires a subgroup size other than 1, the only one here"
                          : "a program has one subgroup size, of 8, 16 or 32, but these kernels "
                            "require several different sizes, or another");
    // A program that has seen Intel's extensions counts on them.
    return given_.intel && found.uses_subgroups ? std::move(refused)
                                                : or_as_it_is(std::move(refused));
  }

  /// What builds without the layer builds with it, such as a program with its own sub_group_any.
  attempt or_as_it_is(attempt failed) const {
    attempt plain = as_it_is();
    if (plain.status != CL_SUCCESS || lacks_subgroups(plain)) return failed;
    plain.record.note = "lanepack: built without the layer's subgroups, as it fails with them\n";
    return plain;
  }

  cl_program program_;
  std::vector<cl_device_id> devices_;
  std::string options_;
  build_step step_;
  std::shared_ptr<const build_record> before_;
  std::map<cl_device_id, std::string> earlier_;  // The options of other devices' builds.
  offer given_;
  bool some_left_alone_ = false;
  std::string source_;
};

/// A build may take several attempts, so it ends before the call returns, callback or none.
cl_int serve(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
             const std::vector<cl_program>& headers, notifier notify, void* data,
             const build_step& step) {
  request call(program, devices_of(program, count, devices), options != nullptr ? options : "",
               step);
  if (!call.concerns_the_layer()) return step(program, count, devices, options, notify, data);
  if ((count == 0) != (devices == nullptr) || (notify == nullptr && data != nullptr))
    return CL_INVALID_VALUE;
  std::vector<std::string> texts(headers.size());
  std::transform(headers.begin(), headers.end(), texts.begin(), source_of);
  const cl_int status = call.run(texts);
  if (notify != nullptr && (status == CL_SUCCESS || is_source_error(status))) notify(program, data);
  return status;
}

cl_int build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                     const char* options, notifier notify, void* data) {
  return guard([&] {
    return serve(program, count, devices, options, {}, notify, data, next.clBuildProgram);
  });
}

cl_int compile_program(cl_program program, cl_uint count, const cl_device_id* devices,
                       const char* options, cl_uint header_count, const cl_program* headers,
                       const char** names, notifier notify, void* data) {
  const auto step = [&](cl_program built, cl_uint n, const cl_device_id* list, const char* flags,
                        notifier callback, void* argument) {
    return next.clCompileProgram(built, n, list, flags, header_count, headers, names, callback,
                                 argument);
  };
  return guard([&] {
    return serve(program, count, devices, options,
                 {headers, headers + (headers != nullptr ? header_count : 0)}, notify, data, step);
  });
}

}  // namespace

void hook_builds(cl_icd_dispatch& table) {
  table.clBuildProgram = build_program;
  table.clCompileProgram = compile_program;
}

}  // namespace lanepack::detail::layer
