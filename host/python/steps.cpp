// The steps of one of Python's calls, with the NumPy arrays that they borrow and make. A short call
// would otherwise spend longer in Python than on the device. See lanepack/_calls/call.py.
#include <cstring>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "binding.hpp"

namespace lanepack::python {
namespace {

/// A result of so many bytes is copied out of its block, so that it holds no padding.
constexpr size_t most_copied = 4 * host_array::alignment;

/// NumPy's, which live as long as the process.
nb::handle numpy_empty, numpy_zeros, numpy_ndarray, numpy_byte;

/// An array's memory, which must live until the device has done with it.
class loan {
 public:
  loan(nb::handle array, int access) { bytes_.emplace(array, access); }

  char* data() const { return bytes_->data(); }
  size_t size() const { return bytes_->size(); }

  template <class Pointer>
  const span& lend(host_array (*how)(const call&, Pointer, const type&, std::uint64_t),
                   const call& on, size_t first, const type& item, std::uint64_t size) {
    const nb::gil_scoped_release released;
    return lent_.emplace(how(on, data() + first, item, size)).items();
  }

  /// These two wait, so they are called without the GIL.
  void collect(std::uint64_t size) const { lent_.value().collect(size); }
  void end() { lent_.reset(); }

  /// After `end`, lets the array move its memory.
  void let_go() { bytes_.reset(); }

 private:
  std::optional<array_bytes> bytes_;
  std::optional<host_array> lent_;
};

class steps {
 public:
  steps(const engine& owner, address queue)
      : on_(owner, queue != 0 ? pointer<cl_command_queue>(queue) : owner.queue()) {}
  steps(const steps&) = delete;
  steps& operator=(const steps&) = delete;

  void after(address event) { on_ = on_.after(pointer<cl_event>(event)); }
  void overwrite_input() { on_ = on_.overwriting_input(); }
  void leave_result_in(const span& target) { result_ = target; }
  address last_event() const { return last_ ? address_of(last_->event()) : 0; }

  nb::object run(nb::handle algorithm, const nb::args& arguments) {
    call on = last_ ? on_.after(last_->event()) : on_;
    if (result_) on = on.result_to(*std::exchange(result_, std::nullopt));
    nb::object started = algorithm(std::move(on), *arguments);
    last_ = nb::cast<const pending&>(started);
    if (last_->detail_has_checks()) {
      const nb::gil_scoped_release released;
      last_->wait();
    }
    return started;
  }

  span lend_input(nb::handle array, const type& item) {
    loan& lent = borrow(array, PyBUF_SIMPLE);
    return lent.lend<const void*>(host_array::input, on_, 0, item, lent.size() / item.size());
  }

  loan& borrow(nb::handle array, int access) {
    return *loans_.emplace_back(std::make_unique<loan>(array, access));
  }

  span lend_output(loan& lent, size_t first, const type& item, std::uint64_t size, bool partial) {
    if (partial) return lent.lend<void*>(host_array::in_place, on_, first, item, size);
    return lent.lend<void*>(host_array::output, on_, first, item, size);
  }

  /// Called without the GIL.
  void collect(const loan& lent, std::uint64_t size) const {
    if (last_) last_->wait();
    lent.collect(size);
  }

  /// Called without the GIL.
  void close() {
    for (const auto& lent : loans_) lent->end();
  }

 private:
  call on_;
  std::optional<pending> last_;
  std::optional<span> result_;
  std::vector<std::unique_ptr<loan>> loans_;
};

/// An output in an array of the user's.
class given_output {
 public:
  given_output(steps& owner, nb::handle array, const type& item, bool partial)
      : owner_(owner),
        lent_(owner.borrow(array, PyBUF_WRITABLE)),
        items_(owner.lend_output(lent_, 0, item, lent_.size() / item.size(), partial)) {}

  span items() const { return items_; }
  void collect(std::uint64_t size) const { owner_.collect(lent_, size); }

 private:
  steps& owner_;
  loan& lent_;
  span items_;
};

/// An output in a new block, which is laid out so that any driver can share it.
class new_output {
 public:
  new_output(steps& owner, std::uint64_t size, const type& item, nb::object dtype, bool partial)
      : owner_(owner),
        dtype_(std::move(dtype)),
        block_((partial ? numpy_zeros : numpy_empty)(padded(size, item) + host_array::alignment,
                                                     numpy_byte)),
        lent_(owner.borrow(block_, PyBUF_WRITABLE)),
        first_((0 - address_of(lent_.data())) % host_array::alignment),
        items_(owner.lend_output(lent_, first_, type_of<cl_uchar>(), padded(size, item), partial)
                   .memory(),
               item, 0, size) {}

  span items() const { return items_; }

  nb::object take(const nb::args& shape) {
    size_t used = items_.item_type().size();
    for (const nb::handle extent : shape) used *= nb::cast<size_t>(extent);
    {
      const nb::gil_scoped_release released;
      owner_.collect(lent_, used);
      lent_.end();
    }
    if (used <= most_copied) {
      const nb::object exact = numpy_empty(used, numpy_byte);
      std::memcpy(array_bytes(exact, PyBUF_WRITABLE).data(), lent_.data() + first_, used);
      return numpy_ndarray(shape, dtype_, exact);
    }
    // Gives back the room that was not needed. Nothing else refers to the block yet.
    lent_.let_go();
    block_.attr("resize")(first_ + used, nb::arg("refcheck") = false);
    return numpy_ndarray(shape, dtype_, block_, first_);
  }

 private:
  static size_t padded(std::uint64_t size, const type& item) {
    const size_t bytes = size * item.size();
    return bytes + (0 - bytes) % host_array::granule;
  }

  steps& owner_;
  nb::object dtype_;
  nb::object block_;
  loan& lent_;
  size_t first_;
  span items_;
};

}  // namespace

void bind_steps(nb::module_& m) {
  const nb::module_ numpy = nb::module_::import_("numpy");
  const auto kept = [](nb::object found) { return found.release(); };
  numpy_empty = kept(numpy.attr("empty"));
  numpy_zeros = kept(numpy.attr("zeros"));
  numpy_ndarray = kept(numpy.attr("ndarray"));
  numpy_byte = kept(numpy.attr("dtype")("uint8"));

  nb::class_<steps>(m, "Steps")
      .def(nb::init<const engine&, address>())
      .def("after", &steps::after)
      .def("overwrite_input", &steps::overwrite_input)
      .def("leave_result_in", &steps::leave_result_in)
      .def("last_event", &steps::last_event)
      .def("run", &steps::run)
      .def("lend", &steps::lend_input)
      .def("close", &steps::close, without_gil());
  nb::class_<given_output>(m, "GivenOutput")
      .def(nb::init<steps&, nb::handle, const type&, bool>(), nb::keep_alive<1, 2>())
      .def_prop_ro("span", &given_output::items)
      .def("collect", &given_output::collect, without_gil());
  nb::class_<new_output>(m, "NewOutput")
      .def(nb::init<steps&, std::uint64_t, const type&, nb::object, bool>(), nb::keep_alive<1, 2>())
      .def_prop_ro("span", &new_output::items)
      .def("take", &new_output::take);
}

}  // namespace lanepack::python
