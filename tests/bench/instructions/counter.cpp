// A plug-in for qemu 7.2 on AArch64. The guest's getppid starts a count of its instructions, and
// its getpgid prints that in millions.
#include <atomic>
#include <cstdint>
#include <cstdio>

using std::uint64_t;

// Debian ships no header for plug-ins.
extern "C" {
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t, void (*)(uint64_t, void*));
void qemu_plugin_register_vcpu_tb_exec_cb(void*, void (*)(unsigned, uint64_t), int, uint64_t);
void qemu_plugin_register_vcpu_syscall_ret_cb(uint64_t,
                                              void (*)(uint64_t, unsigned, int64_t, int64_t));
uint64_t qemu_plugin_tb_n_insns(const void*);

int qemu_plugin_version = 1;

int qemu_plugin_install(uint64_t id, const void*, int, char**) {
  static std::atomic<uint64_t> executed;
  qemu_plugin_register_vcpu_tb_trans_cb(id, [](uint64_t, void* block) {
    const auto add = [](unsigned, uint64_t count) { executed += count; };
    qemu_plugin_register_vcpu_tb_exec_cb(block, add, 0, qemu_plugin_tb_n_insns(block));
  });
  qemu_plugin_register_vcpu_syscall_ret_cb(id, [](uint64_t, unsigned, int64_t call, int64_t) {
    constexpr int64_t start = 173;
    constexpr int64_t stop = 155;
    if (call == start) executed = 0;
    if (call == stop) std::fprintf(stderr, "%.2f\n", static_cast<double>(executed) / 1e6);
  });
  return 0;
}
}
