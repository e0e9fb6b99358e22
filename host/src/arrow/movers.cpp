#include "arrow/movers.hpp"

#include "call/engine_state.hpp"
#include "lanepack/arrow.hpp"
#include "lanepack/select.hpp"

namespace lanepack::detail::arrow {
namespace {

template <size_t Width>
void move_each(const char* items, const kept_rows& rows, char* target) {
  rows.each_row([&, items](std::uint64_t row) {
    std::memcpy(target, items + row * Width, Width);
    target += Width;
  });
}

void move_runs(const char* items, std::uint64_t width, const kept_rows& rows, char* target) {
  const char* const end = items + rows.end() * width;
  rows.each_run([&](std::uint64_t first, std::uint64_t length) {
    target = copy_run(target, items + first * width, length * width, end);
  });
}

}  // namespace

std::uint64_t move_bits(const std::uint8_t* bytes, std::uint64_t first, const kept_rows& rows,
                        word* target) {
  if (rows.mask()) return pack_bits({bytes, first, rows.end()}, *rows.mask(), target);
  std::memset(target, 0, words_for(rows.count()) * sizeof(word));
  std::uint64_t at = 0;
  rows.each_run([&](std::uint64_t row, std::uint64_t length) {
    const std::uint64_t bit = first + row;
    if (length == 1)
      target[at / 64] |= (word{bytes[bit / 8]} >> bit % 8 & 1) << at % 64;
    else
      append_bits(bytes, bit, length, target, at);
    at += length;
  });
  return count_bits(target, words_for(at));
}

void item_mover::move(const char* items, std::uint64_t width, const kept_rows& rows, char* target) {
  if (rows.count() * width == 0) return;
  if (!rows.mask()) return move_runs(items, width, rows, target);
  // Lending may widen an array.
  const std::uint64_t lent = rows.end() * width + 2 * host_array::alignment;
  if (rows.count() * divide_up(width, 16) >= least_ &&
      lent <= owner_.detail_state().described.max_allocation)
    return on_device(items, width, rows, target);
  switch (width) {
    case 1:
      return move_each<1>(items, rows, target);
    case 2:
      return move_each<2>(items, rows, target);
    case 4:
      return move_each<4>(items, rows, target);
    case 8:
      return move_each<8>(items, rows, target);
    case 16:
      return move_each<16>(items, rows, target);
    default:
      return move_runs(items, width, rows, target);
  }
}

void item_mover::on_device(const char* items, std::uint64_t width, const kept_rows& rows,
                           char* target) {
  const type& byte = type_of<cl_uchar>();
  const std::uint64_t room = round_up(rows.count() * width, host_array::granule);

  const std::lock_guard lock(device_);
  const stretch& bits = *rows.mask();
  const auto mask =
      host_array::input(owner_, bits.bytes, byte, divide_up(bits.skipped + bits.size, 8));
  const auto input = host_array::input(owner_, items, byte, rows.end() * width);
  const auto output = host_array::output(owner_, target, byte, room);
  const filter keep = filter::bitmask(mask, bits.size, bits.skipped);
  output.collect(copy_rows_if(owner_, input, output, width, keep).count() * width);
}

}  // namespace lanepack::detail::arrow
