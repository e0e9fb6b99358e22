// Fitting the user's part of a program to a device.
#pragma once

#include <list>
#include <string>

#include "device/description.hpp"
#include "device/sources.hpp"

namespace lanepack::detail {

/// `files` has "settings", "definitions", "sources", and each translated expression under its role.
/// Puts the files of cl_kernels/numbers that they call before the sources, and rewrites what the
/// device lacks or its compiler gets wrong. `texts` keeps the new contents.
void fit_to_device(const description& device, source_files& files, std::list<std::string>& texts);

}  // namespace lanepack::detail
