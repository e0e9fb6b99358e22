// Printing a Boost.Compute lambda, with its constants left to the caller.
#pragma once

#include <boost/compute/lambda.hpp>
#include <utility>

#include "lanepack/compute/types.hpp"

namespace lanepack::compute::bridge {

namespace proto = boost::proto;

constexpr const char* symbol(proto::tag::plus) { return "+"; }
constexpr const char* symbol(proto::tag::minus) { return "-"; }
constexpr const char* symbol(proto::tag::multiplies) { return "*"; }
constexpr const char* symbol(proto::tag::divides) { return "/"; }
constexpr const char* symbol(proto::tag::modulus) { return "%"; }
constexpr const char* symbol(proto::tag::less) { return "<"; }
constexpr const char* symbol(proto::tag::greater) { return ">"; }
constexpr const char* symbol(proto::tag::less_equal) { return "<="; }
constexpr const char* symbol(proto::tag::greater_equal) { return ">="; }
constexpr const char* symbol(proto::tag::equal_to) { return "=="; }
constexpr const char* symbol(proto::tag::not_equal_to) { return "!="; }
constexpr const char* symbol(proto::tag::logical_and) { return "&&"; }
constexpr const char* symbol(proto::tag::logical_or) { return "||"; }
constexpr const char* symbol(proto::tag::bitwise_and) { return "&"; }
constexpr const char* symbol(proto::tag::bitwise_or) { return "|"; }
constexpr const char* symbol(proto::tag::bitwise_xor) { return "^"; }

/// A Boost.Proto context. Boost.Compute's function wrappers use `stream`, `args` and `args_tuple`.
template <class Printer, class Args>
struct lambda_context {
  using args_tuple = Args;
  Printer& printer;
  meta_kernel& stream;
  Args args;

  template <class Node>
  struct eval {
    using result_type = void;
    void operator()(Node& node, lambda_context& context) const {
      context.print(node, typename proto::tag_of<Node>::type());
    }
  };

  template <class Node>
  void print(const Node& node, proto::tag::terminal) {
    print_terminal(proto::value(node));
  }

  template <class Node>
  void print(const Node& node, proto::tag::function) {
    print_call(node, std::make_index_sequence<proto::arity_of<Node>::value - 1>());
  }

  template <class Node>
  void print(const Node& node, proto::tag::subscript) {
    print_child<0>("(", node, ")");
    print_child<1>("[", node, "]");
  }

  template <class Node>
  void print(const Node& node, proto::tag::if_else_) {
    print_child<0>("(", node, " ? ");
    print_child<1>("", node, " : ");
    print_child<2>("", node, ")");
  }

  template <class Node, class BinaryOperator>
  void print(const Node& node, BinaryOperator tag) {
    print_child<0>("(", node, symbol(tag));
    print_child<1>("", node, ")");
  }

 private:
  template <int I>
  void print_terminal(bc::lambda::placeholder<I>) {
    stream << boost::get<I>(args);
  }

  template <class T>
  void print_terminal(const T& constant) {
    printer.print_constant(constant);
  }

  template <class Node, size_t... I>
  void print_call(const Node& node, std::index_sequence<I...>) {
    proto::value(proto::child_c<0>(node)).apply(*this, proto::child_c<I + 1>(node)...);
  }

  template <int I, class Node>
  void print_child(const char* before, const Node& node, const char* after) {
    stream << before;
    proto::eval(proto::child_c<I>(node), *this);
    stream << after;
  }
};

}  // namespace lanepack::compute::bridge
