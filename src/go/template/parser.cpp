#include "go/template/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "go/literals.hpp"
#include "go/template/functions.hpp"
#include "go/template/lexer.hpp"

namespace llmrender::go {
namespace {

using Cause = TemplateError::Cause;

[[noreturn]] void fail_at(const Token& token) { fail_to_parse(fmt::format("unexpected `{}`", token.text)); }

Datum number_constant(std::string_view text) {
  if (const auto integer = read_integer_literal(text)) {
    if (const auto fitting = integer->as_int64()) return Datum::of_int(*fitting);
  } else if (text.find_first_of(".eEpP") != std::string_view::npos) {
    if (const auto number = read_float_literal(text)) return Datum::of_float(*number);
  }
  fail_to_parse(fmt::format("`{}` is not a 64-bit integer or float", text));
}

Datum constant(const Token& token) {
  if (token.kind == Token::Kind::number) return number_constant(token.text);
  if (token.kind == Token::Kind::word) return Datum::of_bool(token.is("true"));
  if (token.kind == Token::Kind::rune) {
    if (const auto code = read_rune_literal(token.text)) return Datum::of_int(*code);
    fail_to_parse("single quotes hold one character, not a string");
  }
  if (auto text = read_string_literal(token.text)) return Datum::of_text(std::move(*text));
  fail_to_parse("a string has an invalid escape or a line break");
}

// Constants, `nil` and a bare dot take neither fields nor a piped value.
bool is_inert(const Operand& operand) {
  return operand.kind == Operand::Kind::constant || operand.kind == Operand::Kind::nil ||
         (operand.kind == Operand::Kind::dot && operand.fields.empty());
}

bool is_blank(const std::vector<Node>& nodes) {
  return std::all_of(nodes.begin(), nodes.end(), [](const Node& node) {
    return node.kind == Node::Kind::text && node.source.find_first_not_of(" \t\r\n") == std::string_view::npos;
  });
}

class Parser {
 public:
  Parser(std::string_view text, const Dialect& dialect) : lexer_(text), dialect_(dialect) {}

  Program parse() && {
    try {
      program_.main = nodes();
      if (closer_ != Closer::end_of_text) fail_to_parse(fmt::format("there is no block for this `{}`", closer_name()));
    } catch (TemplateError& error) {
      if (error.action.empty()) error.action = lexer_.whole_action();
      throw;
    }
    return std::move(program_);
  }

 private:
  // What ended the last list of nodes.
  enum class Closer : std::uint8_t { end_of_text, end, otherwise };

  std::string_view closer_name() const { return closer_ == Closer::end ? "end" : "else"; }

  Token take() {
    const Token taken = next_;
    if (taken.kind != Token::Kind::end) next_ = lexer_.take_token();
    return taken;
  }

  bool take_if(std::string_view spelling) {
    const bool found = next_.is(spelling);
    if (found) take();
    return found;
  }

  // The source of the action, which must have been read to its end.
  std::string_view finish_action() const {
    if (next_.kind != Token::Kind::end) fail_at(next_);
    const std::string_view action = lexer_.action_so_far();
    return action.substr(0, action.rfind('}') + 1);
  }

  std::vector<Node> nodes() {
    const Nesting nesting(depth_);
    std::vector<Node> list;
    for (;;) {
      const std::string_view text = lexer_.take_text();
      if (!text.empty()) list.push_back({.kind = Node::Kind::text, .source = text});
      if (lexer_.at_end()) return closed_by(Closer::end_of_text, std::move(list));
      if (!lexer_.open_action()) continue;
      next_ = lexer_.take_token();
      if (take_if("else")) return closed_by(Closer::otherwise, std::move(list));
      if (take_if("end")) {
        finish_action();
        return closed_by(Closer::end, std::move(list));
      }
      if (depth_ == 1 && take_if("define")) {
        std::string name = template_name();
        define(name, finish_action());
      } else {
        list.push_back(action());
      }
    }
  }

  std::vector<Node> closed_by(Closer closer, std::vector<Node> list) {
    closer_ = closer;
    return list;
  }

  Node action() {
    size_.spend_steps(cost_of_a_node);
    if (take_if("if")) return block(Node::Kind::if_block);
    if (take_if("with")) return block(Node::Kind::with_block);
    if (take_if("range")) return block(Node::Kind::range_block);
    if (next_.is("template") || next_.is("block")) return call();
    Node node{.kind = Node::Kind::print};
    if (next_.is("break") || next_.is("continue")) {
      if (loop_depth_ == 0) fail_to_parse(fmt::format("`{}` is outside any `range`", next_.text));
      node.kind = take().is("break") ? Node::Kind::break_loop : Node::Kind::continue_loop;
    } else {
      node.pipeline = pipeline();
      if (dialect_.escapes_html) check_escapers(node.pipeline);
    }
    node.source = finish_action();
    return node;
  }

  static void check_escapers(const Pipeline& printed) {
    for (std::size_t i = 0; printed.variables.empty() && i + 1 < printed.commands.size(); ++i) {
      const Operand& head = printed.commands[i].front();
      if (head.kind == Operand::Kind::function && (head.name == "html" || head.name == "urlquery")) {
        throw TemplateError(Cause::evaluation, fmt::format("`{}` may only come last in a pipeline", head.name));
      }
    }
  }

  Node block(Node::Kind kind) {
    const std::size_t outer_variables = variables_.size();
    const std::size_t loops = kind == Node::Kind::range_block ? 1 : 0;
    Node node{.kind = kind, .pipeline = pipeline(1 + loops)};
    node.source = finish_action();
    loop_depth_ += loops;
    node.body = nodes();
    loop_depth_ -= loops;
    if (closer_ == Closer::otherwise) node.otherwise = alternative(kind);
    expect_end(node.source);
    variables_.resize(outer_variables);
    return node;
  }

  // `else if` and `else with` open a block that shares the outer one's `end`.
  std::vector<Node> alternative(Node::Kind kind) {
    if ((kind == Node::Kind::if_block && next_.is("if")) || (kind == Node::Kind::with_block && next_.is("with"))) {
      const Nesting nesting(depth_);
      std::vector<Node> chained;
      chained.push_back(action());
      return chained;
    }
    finish_action();
    return nodes();
  }

  void expect_end(std::string_view opening) const {
    if (closer_ == Closer::otherwise) fail_to_parse("unexpected `else`");
    if (closer_ == Closer::end_of_text) {
      TemplateError error(Cause::syntax, "no `{{ end }}` closes it");
      error.action = opening;
      throw std::move(error);
    }
  }

  std::string template_name() {
    if (next_.kind != Token::Kind::string) fail_to_parse("a template's name must be a string");
    return std::string(constant(take()).text);
  }

  Node call() {
    const bool defines = take().is("block");
    Node node{.kind = Node::Kind::call, .callee = template_name()};
    if (defines || next_.kind != Token::Kind::end) node.pipeline = pipeline();
    node.source = finish_action();
    if (defines) define(node.callee, node.source);
    return node;
  }

  // A definition sees none of the variables or loops around it. A blank one gives way to any other.
  void define(const std::string& name, std::string_view opening) {
    auto outer_variables = std::exchange(variables_, {"$"});
    const std::size_t outer_loops = std::exchange(loop_depth_, 0);
    std::vector<Node> body = nodes();
    expect_end(opening);
    variables_ = std::move(outer_variables);
    loop_depth_ = outer_loops;
    std::vector<Node>& slot = program_.definitions[name];
    if (is_blank(slot)) {
      slot = std::move(body);
    } else if (!is_blank(body)) {
      throw TemplateError(Cause::evaluation, fmt::format("the template `{}` is defined twice", name));
    }
  }

  Pipeline pipeline(std::size_t most_variables = 1) {
    Pipeline result;
    if (declaration_follows()) declare(result, most_variables);
    while (next_.kind != Token::Kind::end && !next_.is(")")) {
      result.commands.push_back(command());
      if (result.commands.size() > 1 && is_inert(result.commands.back().front())) {
        fail_to_parse("only a function can follow `|`");
      }
      take_if("|");
    }
    if (result.commands.empty()) fail_to_parse("a value is missing");
    return result;
  }

  bool declaration_follows() const {
    if (next_.kind != Token::Kind::variable) return false;
    const Token after = Lexer(lexer_).take_token();
    return after.is(":=") || after.is("=") || after.is(",");
  }

  void declare(Pipeline& result, std::size_t most_variables) {
    result.variables.push_back(take().text);
    if (most_variables > 1 && take_if(",")) {
      if (next_.kind != Token::Kind::variable) fail_at(next_);
      result.variables.push_back(take().text);
    }
    result.assigns = take_if("=");
    if (!result.assigns && !take_if(":=")) fail_at(next_);
    for (const std::string_view name : result.variables) {
      program_.sets_root_variable |= name == "$";
      if (!is_declared(name)) variables_.push_back(name);
    }
    if (variables_.size() > Budget::max_variables) {
      throw TemplateError(Cause::limit, fmt::format("it passes the limit of {} variables", Budget::max_variables));
    }
  }

  bool is_declared(std::string_view name) const {
    return std::find(variables_.begin(), variables_.end(), name) != variables_.end();
  }

  Command command() {
    Command operands;
    do {
      if (!operands.empty() && !next_.follows_space) fail_at(next_);
      operands.push_back(operand());
    } while (next_.kind != Token::Kind::end && !next_.is(")") && !next_.is("|"));
    return operands;
  }

  Operand operand() {
    size_.spend_steps(cost_of_a_node);
    Operand result = term();
    while (next_.kind == Token::Kind::field && !next_.follows_space) {
      if (is_inert(result)) fail_at(next_);
      result.fields.push_back(take().text.substr(1));
    }
    return result;
  }

  Operand term() {
    const Token token = take();
    switch (token.kind) {
      case Token::Kind::field:
        return {.kind = Operand::Kind::dot, .fields = {token.text.substr(1)}};
      case Token::Kind::variable:
        if (!is_declared(token.text)) fail_to_parse(fmt::format("the variable `{}` is not declared", token.text));
        return {.kind = Operand::Kind::variable, .name = token.text};
      case Token::Kind::symbol:
      case Token::Kind::end:
        if (token.is("(")) return parenthesized();
        if (!token.is(".")) fail_at(token);
        return {.kind = Operand::Kind::dot};
      default:
        return token.kind == Token::Kind::word && !token.is("true") && !token.is("false")
                   ? named(token)
                   : Operand{.kind = Operand::Kind::constant, .name = token.text, .constant = constant(token)};
    }
  }

  Operand named(const Token& token) const {
    if (token.is("nil")) return {.kind = Operand::Kind::nil};
    if (!is_function(token.text, dialect_)) fail_to_parse(fmt::format("there is no function `{}`", token.text));
    return {.kind = Operand::Kind::function, .name = token.text};
  }

  Operand parenthesized() {
    const Nesting nesting(depth_);
    auto inner = std::make_unique<Pipeline>(pipeline());
    if (!take_if(")")) fail_to_parse("a `(` is not closed");
    return {.kind = Operand::Kind::pipeline, .pipeline = std::move(inner)};
  }

  // In steps. It bounds the memory that the tree can take.
  static constexpr std::size_t cost_of_a_node = 5;

  Lexer lexer_;
  Dialect dialect_;
  Token next_;
  Closer closer_ = Closer::end_of_text;
  Program program_;
  std::vector<std::string_view> variables_{"$"};
  std::size_t depth_ = 0;
  std::size_t loop_depth_ = 0;
  Budget size_;
};

}  // namespace

Program parse_template(std::string_view text, const Dialect& dialect) { return Parser(text, dialect).parse(); }

}  // namespace llmrender::go
