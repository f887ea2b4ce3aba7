#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "go/template/datum.hpp"

// The tree of a parsed template. Its views point into the template's text.
namespace llmrender::go {

struct Pipeline;

// A term and the fields that follow it: `.Spec.Model`, `$item.Name`, `(index .List 0).Name`.
struct Operand {
  enum class Kind : std::uint8_t { dot, nil, constant, variable, function, pipeline };

  Kind kind = Kind::dot;
  std::string_view name;  // Of a variable or function; the spelling of a constant.
  Datum constant;
  std::unique_ptr<Pipeline> pipeline;
  std::vector<std::string_view> fields;
};

// One stage of a pipeline: an operand, or a function and its arguments.
using Command = std::vector<Operand>;

struct Pipeline {
  std::vector<std::string_view> variables;
  bool assigns = false;  // `=` rather than `:=`.
  std::vector<Command> commands;
};

struct Node {
  enum class Kind : std::uint8_t { text, print, if_block, with_block, range_block, call, break_loop, continue_loop };

  Kind kind = Kind::text;
  std::string_view source;  // The text itself, or the action from `{{` to `}}`.
  Pipeline pipeline;
  std::vector<Node> body;
  std::vector<Node> otherwise;
  std::string callee;
};

struct Program {
  std::vector<Node> main;
  std::map<std::string, std::vector<Node>, std::less<>> definitions;
  bool sets_root_variable = false;
};

}  // namespace llmrender::go
