// What the layer gives a device.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "device/description.hpp"
#include "layer/core/hooks.hpp"

namespace lanepack::detail::layer {

struct offer {
  unsigned width = 0;        // For a program that requires none. 0 if the device is left alone.
  const char* backend = "";  // The value of LP_BACKEND.
  bool intel = false;
  bool transformed = false;         // A CPU, whose programs go through lanepack-transform.
  bool declares_built_ins = false;  // For such a program, since the driver is slow to.
  unsigned compute_capability = 0;  // If the subgroups are warps, or parts of them.
  size_t max_work_group = 0;        // A server may leave it 0, for the device's own.
  std::string status;               // For the user.

  explicit operator bool() const { return width != 0; }
  /// Those that a kernel may require, narrowest first.
  std::vector<size_t> widths() const;
  std::vector<std::string> extensions() const;
};

/// Each kind of device that has a folder has a server, which makes no offer to any other kind. The
/// entry lists them, before any hook runs.
inline auto& servers = *new std::vector<std::optional<offer> (*)(const description&)>;

bool has_subgroups(const description& device);

/// A device that cannot be described is left alone, and answers for itself.
offer offer_for(cl_device_id device);

std::vector<cl_device_id> devices_of(cl_platform_id platform);

/// One word for the layer's version and settings, which keeps caches of binaries apart.
std::string signature(bool transformed = false);

/// Lists of extensions, in both forms, with more at their end.
std::string with_names(std::string text, const std::vector<std::string>& names);
std::vector<cl_name_version> with_names(std::vector<cl_name_version> list,
                                        const std::vector<std::string>& names,
                                        cl_version version = CL_MAKE_VERSION(1, 0, 0));

}  // namespace lanepack::detail::layer
