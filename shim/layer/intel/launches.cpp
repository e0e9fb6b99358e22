// Running a kernel in the simulator.
#include <algorithm>
#include <cfenv>
#include <cstdio>

#include "base/system/environment.hpp"
#include "layer/intel/copies.hpp"
#include "layer/intel/events.hpp"
#include "layer/intel/lines.hpp"
#include "layer/intel/programs.hpp"
#include "simulator/binary/dispatch.hpp"
#include "simulator/report/recorder.hpp"

namespace lanepack::detail::layer::intel {
namespace {

namespace binary = simulator::binary;

/// The program may round otherwise, flush subnormals, or trap.
class default_arithmetic {
 public:
  default_arithmetic() {
    std::fegetenv(&programs_);
    std::fesetenv(FE_DFL_ENV);
  }
  default_arithmetic(const default_arithmetic&) = delete;
  default_arithmetic& operator=(const default_arithmetic&) = delete;
  ~default_arithmetic() { std::fesetenv(&programs_); }

 private:
  std::fenv_t programs_{};
};

/// A kernel with the arguments that it had when it was enqueued.
class pending_launch {
 public:
  pending_launch(cl_kernel kernel, const binary::nd_range& range)
      : kernel_(hold(kernel, driver.clRetainKernel, driver.clReleaseKernel)) {
    const auto record = kernels().find(kernel);
    program_ = record->program;
    built_ = record->built;
    call_.kernel =
        query_text("clGetKernelInfo", driver.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME);
    call_.range = range;
    call_.largest_work_group = ask<size_t>(CL_KERNEL_WORK_GROUP_SIZE);
    for (const set_argument& each : record->arguments) add_argument(each);
  }

  double operator()() try {
    const default_arithmetic while_it_runs;
    const simulator::family isa = simulated.gpu->isa;
    call_.shared = shared_memory_of(query<cl_context>("clGetKernelInfo", driver.clGetKernelInfo,
                                                      kernel_.get(), CL_KERNEL_CONTEXT));
    auto& linked = built_->linked;
    if (linked == nullptr)
      linked = std::make_unique<binary::linked_program>(binary::read_program(binary_of(program_)));
    const binary::dispatch prepared(*linked, call_, simulator::kernel_code::thread_slots(isa));
    auto code = built_->decoded.find(call_.kernel);
    if (code == built_->decoded.end()) {
      const std::string bytes = linked->code_of(linked->kernel(call_.kernel));
      code = built_->decoded.try_emplace(call_.kernel, isa, bytes).first;
    }
    const simulator::profile counted = run_and_print(code->second, prepared);
    if (const std::string folder = environment(records_variable); !folder.empty())
      simulator::record_launch(folder, prepared.given(), counted, facts());
    return counted.modelled.total;
  } catch (const simulator::launch_error& failure) {
    fail(failure.what());
  } catch (const std::exception& failure) {
    fail("kernel " + call_.kernel + ": " + failure.what());
  }

 private:
  template <class T>
  T ask(cl_kernel_work_group_info key) const {
    return query<T>("clGetKernelWorkGroupInfo", driver.clGetKernelWorkGroupInfo, kernel_.get(),
                    nullptr, key);
  }

  void add_argument(const set_argument& set) {
    binary::kernel_argument made{set.bytes, set.size};
    if (const auto contents = set.buffer.lock()) {
      held_.push_back(hold_contents(contents->handle));
      made.memory = {{}, contents->data, contents->size};
    } else if (set.shared_pointer != nullptr) {
      made.memory = shared_memory_at(set.shared_pointer);
      if (made.memory.size != 0)
        made.offset = static_cast<const std::byte*>(set.shared_pointer) - made.memory.data;
    }
    call_.arguments.push_back(std::move(made));
  }

  /// What a kernel printed before it failed may say why.
  static simulator::profile run_and_print(const simulator::kernel_code& code,
                                          const binary::dispatch& prepared) {
    const auto print = [&] {
      const auto [text, is_whole] = prepared.printed();
      if (!is_whole) {
        std::fprintf(stderr,
                     "lanepack: kernel %s: some of printf's output is lost, past %zu bytes of "
                     "records or a failure\n",
                     prepared.given().kernel.c_str(), binary::printf_bytes);
      }
      if (text.empty()) return;
      std::fwrite(text.data(), 1, text.size(), stdout);
      std::fflush(stdout);
    };
    try {
      simulator::profile counted = code.run(prepared.given(), simulated.how);
      print();
      return counted;
    } catch (const error&) {
      print();
      throw;
    }
  }

  simulator::kernel_facts facts() const {
    return {std::string(simulated.gpu->target), ask<cl_ulong>(CL_KERNEL_SPILL_MEM_SIZE_INTEL),
            ask<cl_ulong>(CL_KERNEL_PRIVATE_MEM_SIZE),
            [this] { return debug_data_of(program_, *built_, call_.kernel); }};
  }

  [[noreturn]] static void fail(const std::string& cause) {
    report_failure(cause);
    throw opencl_error("the simulator", CL_OUT_OF_RESOURCES);
  }

  std::shared_ptr<_cl_kernel> kernel_;
  cl_program program_;  // The kernel keeps it.
  std::shared_ptr<built_program> built_;
  std::vector<std::shared_ptr<buffer_contents>> held_;
  binary::kernel_call call_;
};

cl_int enqueue_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t* offset, const size_t* global, const size_t* local, cl_uint waits,
                     const cl_event* list, cl_event* event) {
  accepted(driver.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits,
                                         list, event));
  if (dimensions == 0 || global == nullptr || std::count(global, global + dimensions, 0) != 0)
    return submit({queue, waits, list, event}, {});

  std::array<size_t, 3> suggested{};
  if (local == nullptr) {
    static const auto suggest = reinterpret_cast<clGetKernelSuggestedLocalWorkSizeKHR_fn>(
        driver.clGetExtensionFunctionAddress("clGetKernelSuggestedLocalWorkSizeINTEL"));
    accepted(suggest(queue, kernel, dimensions, offset, global, suggested.data()));
    local = suggested.data();
  }
  binary::nd_range range{dimensions};
  for (cl_uint axis = 0; axis < dimensions; ++axis) {
    range.offset[axis] = offset == nullptr ? 0 : offset[axis];
    range.size[axis] = global[axis];
    range.local_size[axis] = local[axis];
  }
  return submit({queue, waits, list, event}, pending_launch(kernel, range));
}

cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint waits, const cl_event* list,
                    cl_event* event) {
  accepted(driver.clEnqueueTask(queue, kernel, waits, list, event));
  return submit({queue, waits, list, event}, pending_launch(kernel, {}));
}

}  // namespace

void hook_launches(cl_icd_dispatch& table) {
  table.clEnqueueNDRangeKernel = guarded<enqueue_range>;
  table.clEnqueueTask = guarded<enqueue_task>;
}

}  // namespace lanepack::detail::layer::intel
