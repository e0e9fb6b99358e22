// Expecting an error with certain words in it.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "lanepack/error.hpp"

namespace lanepack::test {

template <class Error = error, class Call>
std::string refusal(Call attempt) {
  try {
    attempt();
  } catch (const Error& failure) {
    return failure.what();
  }
  return "(accepted)";
}

#define EXPECT_REFUSED(statement, words) \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, words, refusal([&] { (void)(statement); }))

}  // namespace lanepack::test
