// The records, and the calls that decide how long they last.
#include "layer/core/programs.hpp"

#include <mutex>

namespace lanepack::detail::layer {
namespace {

constexpr const char* no_source = "#error lanepack: this program has no source\n";

struct entry {
  shared_program original;  // Kernels of a stand-in would not keep it alive.
  std::shared_ptr<const build_record> record;
  reference_counts references;
};

struct registry {
  std::mutex mutex;
  std::map<cl_program, entry> entries;
  std::map<cl_program, cl_program> originals;  // By their executables.
};

/// Never destroyed, since applications release programs while they exit.
registry& programs() {
  static auto& all = *new registry;
  return all;
}

/// Changes one of the program's counts, if it has a record.
void count(cl_program program, cl_uint reference_counts::*kind, int change) {
  entry last;  // Outlives the lock: releasing a program may run the application's callbacks.
  registry& all = programs();
  const std::lock_guard lock(all.mutex);
  const auto found = all.entries.find(program);
  if (found == all.entries.end()) return;
  reference_counts& references = found->second.references;
  references.*kind += change;
  if (references.direct + references.kernels != 0) return;
  last = std::move(found->second);
  all.originals.erase(last.record->executable());
  all.entries.erase(found);
}

cl_int counted(cl_int status, cl_program program, cl_uint reference_counts::*kind, int change) {
  if (status == CL_SUCCESS) count(program, kind, change);
  return status;
}

cl_int retain_program(cl_program program) {
  return counted(next.clRetainProgram(program), program, &reference_counts::direct, 1);
}

cl_int release_program(cl_program program) {
  // Without a record the handle may be another program's as soon as it is released.
  if (!record_of(program)) return next.clReleaseProgram(program);
  return counted(next.clReleaseProgram(program), program, &reference_counts::direct, -1);
}

cl_int retain_kernel(cl_kernel kernel) {
  return counted(next.clRetainKernel(kernel), program_of(kernel), &reference_counts::kernels, 1);
}

cl_int release_kernel(cl_kernel kernel) {
  cl_program program = program_of(kernel);
  if (!record_of(program)) return next.clReleaseKernel(kernel);
  return counted(next.clReleaseKernel(kernel), program, &reference_counts::kernels, -1);
}

cl_program executable_of(cl_program program) {
  const auto record = record_of(program);
  return record ? record->executable() : program;
}

cl_kernel create_kernel(cl_program program, const char* name, cl_int* status) {
  cl_kernel kernel = next.clCreateKernel(executable_of(program), name, status);
  if (kernel != nullptr) count(program, &reference_counts::kernels, 1);
  return kernel;
}

cl_kernel clone_kernel(cl_kernel source, cl_int* status) {
  cl_kernel kernel = next.clCloneKernel(source, status);
  if (kernel != nullptr) count(program_of(source), &reference_counts::kernels, 1);
  return kernel;
}

cl_int create_kernels(cl_program program, cl_uint capacity, cl_kernel* kernels, cl_uint* made_out) {
  cl_uint own = 0;
  cl_uint* made = made_out != nullptr ? made_out : &own;
  const cl_int status =
      next.clCreateKernelsInProgram(executable_of(program), capacity, kernels, made);
  if (kernels == nullptr) return status;
  return counted(status, program, &reference_counts::kernels, static_cast<int>(*made));
}

}  // namespace

shared_program share(cl_program program) {
  check(next.clRetainProgram(program), "clRetainProgram");
  return {program, next.clReleaseProgram};
}

shared_program from_source(cl_context context, const std::string& source) {
  const char* text = source.c_str();
  return {create("", next.clCreateProgramWithSource, context, 1, &text, nullptr),
          next.clReleaseProgram};
}

std::string source_of(cl_program program) {
  std::string source = query_text("", next.clGetProgramInfo, program, CL_PROGRAM_SOURCE);
  return source == no_source ? "" : source;
}

cl_program sourceless(cl_context context) {
  const char* text = no_source;
  return create("", next.clCreateProgramWithSource, context, 1, &text, nullptr);
}

build_record refusal(cl_context context, const std::string& reason) {
  return {from_source(context, "#error \"refused by lanepack\"\n"), 0, "",
          "\nlanepack: " + reason + "\n"};
}

std::shared_ptr<const build_record> record_of(cl_program program) {
  registry& all = programs();
  const std::lock_guard lock(all.mutex);
  const auto found = all.entries.find(program);
  return found == all.entries.end() ? nullptr : found->second.record;
}

void set_record(cl_program program, build_record record) {
  const cl_uint held =
      query<cl_uint>("", next.clGetProgramInfo, program, CL_PROGRAM_REFERENCE_COUNT) -
      (record.built.get() == program ? 1 : 0);
  entry fresh{share(program), nullptr, {held, 0}};
  auto other = std::make_shared<const build_record>(std::move(record));
  registry& all = programs();
  const std::lock_guard lock(all.mutex);
  entry& kept = all.entries.try_emplace(program, fresh).first->second;
  kept.record.swap(other);
  if (other) all.originals.erase(other->executable());
  all.originals[kept.record->executable()] = program;
}

cl_program built_for(cl_program program) {
  const auto record = record_of(program);
  return record ? record->built.get() : program;
}

cl_program program_of(cl_kernel kernel) {
  cl_program built = nullptr;
  next.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &built, nullptr);
  registry& all = programs();
  const std::lock_guard lock(all.mutex);
  const auto found = all.originals.find(built);
  return found == all.originals.end() ? built : found->second;
}

reference_counts references_to(cl_program program) {
  registry& all = programs();
  const std::lock_guard lock(all.mutex);
  const auto found = all.entries.find(program);
  return found == all.entries.end() ? reference_counts{} : found->second.references;
}

cl_context context_of(cl_program program) {
  return query<cl_context>("", next.clGetProgramInfo, program, CL_PROGRAM_CONTEXT);
}

std::vector<cl_device_id> devices_of(cl_program program, cl_uint count, const cl_device_id* list) {
  if (count != 0 && list != nullptr) return {list, list + count};
  return query_list<cl_device_id>("", next.clGetProgramInfo, program, CL_PROGRAM_DEVICES);
}

void hook_lifetimes(cl_icd_dispatch& table) {
  table.clRetainProgram = retain_program;
  table.clReleaseProgram = release_program;
  table.clRetainKernel = retain_kernel;
  table.clReleaseKernel = release_kernel;
  table.clCreateKernel = create_kernel;
  table.clCloneKernel = clone_kernel;
  table.clCreateKernelsInProgram = create_kernels;
}

}  // namespace lanepack::detail::layer
