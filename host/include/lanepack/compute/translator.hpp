// Turning what Boost.Compute's functions and iterators return into a lanepack expression.
//
// Boost.Compute prints constants with six digits, and hides the buffers it meets. So the nodes that
// hold either are printed here, with both as run-time values. Boost.Compute prints the others, and
// hands their operands back through `operand`.
#pragma once

#include <boost/compute/container/array.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/functional.hpp>
#include <boost/compute/functional/bind.hpp>
#include <boost/compute/functional/detail/unpack.hpp>
#include <boost/compute/iterator/counting_iterator.hpp>
#include <boost/compute/iterator/function_input_iterator.hpp>
#include <boost/compute/iterator/permutation_iterator.hpp>
#include <boost/compute/iterator/strided_iterator.hpp>
#include <boost/compute/iterator/transform_iterator.hpp>
#include <boost/compute/iterator/zip_iterator.hpp>
#include <cctype>
#include <functional>
#include <optional>

#include "lanepack/compute/lambda.hpp"
#include "lanepack/expression.hpp"

namespace lanepack::compute::bridge {

namespace nodes = bc::detail;

/// `source` with each call and definition of the function `name` renamed.
inline std::string rename_function(std::string source, const std::string& name,
                                   const std::string& renamed) {
  for (size_t at = source.find(name); at != std::string::npos; at = source.find(name, at + 1)) {
    const auto before = static_cast<unsigned char>(at == 0 ? ' ' : source[at - 1]);
    const size_t after = source.find_first_not_of(" \t\r\n", at + name.size());
    if (std::isalnum(before) == 0 && before != '_' && after != std::string::npos &&
        source[after] == '(') {
      source.replace(at, name.size(), renamed);
    }
  }
  return source;
}

class translator {
 public:
  /// Empty if `node` reads memory that only Boost.Compute can reach, such as SVM.
  template <class Node>
  static std::optional<expression> translate(const Node& node) {
    translator self;
    self.print(node);
    const kernel_parts parts(self.kernel_);
    if (!parts.parameters.empty()) return std::nullopt;
    auto result =
        expression::verbatim(parts.body).with_source(parts.declarations + self.functions_);
    for (const expression::binding& each : self.bindings_) {
      std::visit([&](const auto& bound) { result = result.with(each.name, bound); }, each.bound);
    }
    return result;
  }

  template <class T>
  void print_constant(const T& constant) {
    print_binding(value(device_type<T>(), &constant));
  }
  template <class T, class Allocator>
  void print_constant(const bc::vector<T, Allocator>& captured) {
    print_table<T>(captured.get_buffer());
  }
  template <class T, size_t Size>
  void print_constant(const bc::array<T, Size>& captured) {
    print_table<T>(captured.get_buffer());
  }

 private:
  template <class Node>
  struct operand {
    using result_type = typename Node::result_type;
    translator* owner;
    Node node;

    void print() const { owner->print(node); }
    friend meta_kernel& operator<<(meta_kernel& kernel, const operand& self) {
      kernel << '(';
      self.print();
      return kernel << ')';
    }
  };

  template <class Node>
  operand<Node> defer(const Node& node) {
    return {this, node};
  }

  void print_binding(std::variant<value, span> bound) {
    bindings_.push_back({"bound_" + std::to_string(bindings_.size()) + '_', std::move(bound)});
    kernel_ << bindings_.back().name;
  }

  /// The cast is for closures, whose parameters are not const.
  template <class T>
  void print_table(const bc::buffer& memory) {
    kernel_ << "((global " << kernel_.type<T>() << "*)";
    print_binding(span(memory.get(), device_type<T>()));
    kernel_ << ')';
  }

  /// One program can hold two functions of one name, so the name gains a hash of the source.
  template <class Call>
  void print_function_name(const Call& call) {
    kernel_.inject_type<typename Call::result_type>();
    std::string source = call.source();
    if (source.empty()) return void(kernel_ << call.name());
    // A plain inline function has no body to link against wherever it is not inlined.
    if (source.rfind("inline ", 0) == 0) source.insert(0, "static ");
    for (const auto& [macro, text] : call.definitions()) {
      source.insert(0, ("#define " + macro).append(" ").append(text) + '\n');
      source += "\n#undef " + macro;
    }
    const std::string name = call.name() + '_' + std::to_string(std::hash<std::string>()(source));
    functions_ += once(name, rename_function(source, call.name(), name));
    kernel_ << name;
  }

  template <class Node>
  void print(const Node& node) {
    kernel_ << node;
  }

  template <class T>
  void print(const nodes::meta_kernel_literal<T>& literal) {
    print_constant(literal.value());
  }

  // Function objects.

  template <class Lambda, class... Args>
  void print_lambda(const Lambda& lambda, const Args&... args) {
    lambda_context<translator, boost::tuple<Args...>> context{*this, kernel_,
                                                              boost::make_tuple(args...)};
    proto::eval(lambda, context);
  }
  template <class... Ts>
  void print(const bc::lambda::detail::invoked_unary_expression<Ts...>& call) {
    print_lambda(call.m_expr, call.m_arg);
  }
  template <class... Ts>
  void print(const bc::lambda::detail::invoked_binary_expression<Ts...>& call) {
    print_lambda(call.m_expr, call.m_arg1, call.m_arg2);
  }

  template <class... Ts>
  void print(const nodes::invoked_function<Ts...>& call) {
    print_function_name(call);
    kernel_.insert_function_call("", call.args());
  }

  template <class Result, class Args, class Captures>
  void print(const nodes::invoked_closure<Result, Args, Captures>& call) {
    print_function_name(call);
    kernel_ << '(';
    kernel_.insert_function_call_args(call.args());
    boost::fusion::for_each(call.capture(), [&](const auto& captured) {
      kernel_ << ", ";
      this->print_constant(captured);
    });
    kernel_ << ')';
  }

  template <class... Ts>
  void print(const nodes::invoked_unary_negate_function<Ts...>& call) {
    print_negation(call.pred()(call.expr()));
  }
  template <class... Ts>
  void print(const nodes::invoked_binary_negate_function<Ts...>& call) {
    print_negation(call.pred()(call.expr1(), call.expr2()));
  }
  template <class Node>
  void print_negation(const Node& node) {
    kernel_ << "!(";
    print(node);
    kernel_ << ')';
  }

  template <class Function, class Bound, class Args>
  void print(const nodes::invoked_bound_function<Function, Bound, Args>& call) {
    print_bound(call, std::make_index_sequence<boost::tuples::length<Bound>::value>());
  }
  template <class Call, size_t... I>
  void print_bound(const Call& call, std::index_sequence<I...>) {
    print(call.m_function(bound_argument<I>(call)...));
  }
  template <int I, class Call>
  auto bound_argument(const Call& call) {
    if constexpr (Call::template is_placeholder_arg<I>::value) {
      return call.template get_nth_arg<I>();
    } else {
      return defer(meta_kernel::make_lit(call.template get_nth_arg<I>()));
    }
  }

  /// Passes a zip's two items straight to the function, so that no tuple narrows them.
  template <class Function, class... Ts>
  void print(const nodes::invoked_unpacked<Function, operand<nodes::zip_iterator_index_expr<Ts...>>,
                                           2>& call) {
    const auto& zipped = call.m_arg.node;
    print(call.m_function(defer(boost::get<0>(zipped.m_iterators)[zipped.m_index_expr]),
                          defer(boost::get<1>(zipped.m_iterators)[zipped.m_index_expr])));
  }

  // Iterators.

  template <class T, class Index>
  void print(const nodes::buffer_iterator_index_expr<T, Index>& item) {
    print_table<T>(item.m_buffer);
    kernel_ << '[' << defer(meta_kernel::make_lit<cl_ulong>(item.m_index)) << '+' << item.m_expr
            << ']';
  }

  template <class T, class Index>
  void print(const nodes::counting_iterator_index_expr<T, Index>& item) {
    const std::string cast = '(' + kernel_.type<T>() + ')';
    kernel_ << cast << '(' << defer(meta_kernel::make_lit(item.m_init)) << '+' << cast
            << item.m_expr << ')';
  }

  template <class Function>
  void print(const nodes::function_input_iterator_expr<Function>& item) {
    print(item.m_function());
  }

  template <class... Ts>
  void print(const nodes::transform_iterator_index_expr<Ts...>& item) {
    print(item.m_transform_expr(defer(item.m_input_iter[item.m_index_expr])));
  }

  template <class... Ts>
  void print(const nodes::permutation_iterator_access_expr<Ts...>& item) {
    print(item.m_element_iter[defer(item.m_index_iter[item.m_expr])]);
  }

  template <class... Ts>
  void print(const nodes::strided_iterator_index_expr<Ts...>& item) {
    const auto stride = defer(meta_kernel::make_lit<cl_long>(item.m_stride));
    print(item.m_input_iter[bc::multiplies<cl_long>()(stride, item.m_index_expr)]);
  }

  template <class Iterators, class Index>
  void print(const nodes::zip_iterator_index_expr<Iterators, Index>& item) {
    using tuple = typename nodes::zip_iterator_index_expr<Iterators, Index>::result_type;
    kernel_ << '(' << kernel_.type<tuple>() << "){";
    boost::fusion::for_each(item.m_iterators, [&](const auto& iterator) {
      this->print(iterator[item.m_index_expr]);
      kernel_ << ',';
    });
    kernel_ << '}';
  }

  meta_kernel kernel_{""};
  std::string functions_;
  std::vector<expression::binding> bindings_;
};

/// `function` applied to arguments of type `T` with these names.
template <class T, class Function, class... Names>
expression applied(Function function, const Names&... names) {
  auto translated = translator::translate(function(meta_kernel::make_var<T>(names)...));
  if (!translated) throw error("a function may read only the vectors and arrays that it captures");
  return *std::move(translated);
}

}  // namespace lanepack::compute::bridge
