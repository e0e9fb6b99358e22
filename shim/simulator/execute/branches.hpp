// Control flow. A thread has one instruction pointer, and lanes that go another way wait for it.
#pragma once

#include "simulator/decode/family.hpp"
#include "simulator/execute/thread.hpp"

namespace lanepack::simulator {

/// Makes active the lanes that wait for the thread's next instruction.
void collect_lanes(thread& t);

/// Executes the thread's next instruction, which is a branch.
void branch(thread& t, const std::vector<instruction>& code, family isa);

}  // namespace lanepack::simulator
