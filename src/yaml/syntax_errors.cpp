#include "yaml/syntax_errors.hpp"

#include <fmt/core.h>
#include <yaml-cpp/exceptions.h>

#include <algorithm>
#include <string>
#include <utility>

#include "yaml/guards.hpp"
#include "yaml/lines.hpp"
#include "yaml/quoted_scalar.hpp"

namespace llmrender::yaml {
namespace {

namespace said = YAML::ErrorMsg;

constexpr std::string_view quote_it = "if this is text, put the value in quotes";

struct Wording {
  std::string_view message;
  std::string_view hint;
};

Wording wording_of(std::string_view complaint) {
  const auto is = [&](auto... known) { return (complaint.starts_with(known) || ...); };
  if (is(said::END_OF_MAP_FLOW)) return {"expected `,` or `}`", quote_it};
  if (is(said::END_OF_SEQ_FLOW)) return {"expected `,` or `]`", quote_it};
  if (is(said::END_OF_MAP)) {
    return {"expected a `key: value` line that lines up with the keys above it",
            "check the indentation, and the `: ` after the key"};
  }
  if (is(said::END_OF_SEQ)) {
    return {"expected a `- ` item that lines up with the items above it", "check the indentation"};
  }
  if (is(said::MAP_VALUE, said::MAP_KEY)) {
    return {"a key cannot start here",
            "check this line's indentation and the `: ` on the line above; a value that holds `: ` "
            "or ends in `:` needs quotes"};
  }
  if (is(said::BLOCK_ENTRY)) {
    return {"a `- ` item cannot start here", "start the list on a line of its own, or quote the value"};
  }
  if (is(said::FLOW_END)) return {"this bracket closes nothing that is open", quote_it};
  if (is(said::INVALID_ESCAPE, said::INVALID_HEX)) return {escape_message, escape_hint};
  if (is(said::INVALID_UNICODE)) {
    return {"this escape names no Unicode character", "YAML has no surrogate pairs: write `\\U0001F600`"};
  }
  if (is(said::UNKNOWN_ANCHOR, said::ALIAS_NOT_FOUND, said::CHAR_IN_ALIAS)) {
    return {"this alias names no anchor defined earlier in the same document",
            "if this is text that starts with `*`, put it in quotes"};
  }
  if (is(said::CHAR_IN_BLOCK, said::ZERO_INDENT_IN_BLOCK)) {
    return {"text follows `|` or `>` on its line", "start the text on the next line, or put the whole value in quotes"};
  }
  if (is(said::UNKNOWN_TOKEN)) return {"an unquoted value cannot start with this character", quote_it};
  if (is(said::TAB_IN_INDENTATION)) return {tab_message, tab_hint};
  // The rest concern tags and anchors. What follows a colon is a part of the input.
  return {complaint.substr(0, complaint.find(':')), quote_it};
}

Fault syntax(std::size_t at, std::string_view message, std::string_view hint) {
  return {"yaml-syntax", at, std::string(message), std::string(hint)};
}

bool starts_token(std::string_view text, std::size_t at) {
  return at == 0 || std::string_view(" \t\n[{,:").find(text[at - 1]) != npos;
}

bool is_quote(char c) { return c == '"' || c == '\''; }

std::size_t unclosed_quote(std::string_view text, std::size_t from) {
  for (std::size_t at = from; at < text.size();) {
    if (text[at] == '#' && starts_token(text, at)) {
      at = next_line(text, at);
    } else if (is_quote(text[at]) && starts_token(text, at)) {
      const std::size_t end = quoted_end(text, at);
      if (end == npos) return at;
      at = end;
    } else {
      ++at;
    }
  }
  return from;
}

// Lines that are no YAML at all, wherever in the document the parser stopped.
std::optional<Fault> foreign_line(const Surroundings& around) {
  for (std::size_t line = around.document; line < around.text.size(); line = next_line(around.text, line)) {
    const std::string_view content = rest_of_line(around.text, line);
    if (content.starts_with("<<<<<<<") || content.starts_with(">>>>>>>") || content == "=======") {
      return syntax(line, "the file holds a merge conflict marker",
                    "finish the merge: keep one side and delete the marker lines");
    }
    if (content.starts_with("```")) {
      return syntax(line, "the file holds a Markdown code fence", "delete this line: it is no part of the manifest");
    }
  }
  return std::nullopt;
}

std::optional<Fault> wrong_blank(std::size_t at, const Surroundings& around) {
  const std::size_t first = skip_spaces(around.text, line_start(around.text, at));
  const std::string_view line = rest_of_line(around.text, first);
  if (line.starts_with('\t') && !around.open_bracket) return syntax(first, tab_message, tab_hint);

  constexpr std::string_view no_break_space = "\xC2\xA0";
  const std::size_t column = line.find(no_break_space);
  if (column == npos || (column > 0 && line[column - 1] != ':' && line[column - 1] != '-')) return std::nullopt;
  return syntax(first + column, "a no-break space (U+00A0) stands where YAML needs a plain space",
                "replace it; text copied from a web page often has these");
}

// `{{` opens two maps where it starts a line, an item or a value.
std::optional<Fault> unquoted_template(std::string_view text, std::size_t at) {
  const std::size_t line = line_start(text, at);
  const std::size_t column = rest_of_line(text, line).find("{{");
  if (column == npos) return std::nullopt;
  const std::string_view before = text.substr(line, column);
  const std::size_t last = before.find_last_not_of(" \t");
  const bool quoted = std::ranges::count(before, '"') % 2 + std::ranges::count(before, '\'') % 2 != 0;
  if (quoted || (last != npos && std::string_view(":-[,").find(before[last]) == npos)) return std::nullopt;
  return syntax(line + column, "an unquoted `{{` starts a YAML map, not a template",
                "put the whole value in quotes; if this is a Helm chart, run `helm template` first");
}

// A forgotten closing quote makes the next opening one close it, and the fault shows only then.
std::optional<Fault> runaway_quote(std::size_t at, const Surroundings& around) {
  const std::size_t open = around.last_node;
  if (!is_quote(byte_at(around.text, open))) return std::nullopt;
  const std::size_t end = quoted_end(around.text, open);
  if (end == npos || at < end || at > line_end(around.text, end)) return std::nullopt;
  if (end > line_end(around.text, open)) {
    return syntax(open, "this quote is not closed on its line, and runs on to the next quote", "add the closing quote");
  }
  if (around.open_bracket) return std::nullopt;
  return syntax(skip_blanks(around.text, end), "text follows the closing quote",
                "delete it, or quote the whole value; inside single quotes, write `''` for a quote");
}

// Unquoted text runs on over lines, so a forgotten colon shows only at the next one.
std::optional<Fault> missing_colon(std::size_t colon, const Surroundings& around) {
  const std::string_view text = around.text;
  const std::size_t line = line_start(text, colon);
  const std::size_t indent = skip_spaces(text, line) - line;
  if (around.open_bracket || colon > text.find(':', line)) return std::nullopt;
  for (std::size_t above = line; above > around.document;) {
    above = line_start(text, above - 1);
    if (only_comment_follows(text, above)) continue;
    const std::size_t first = std::min(text.find_first_not_of(" -", above), line);
    const std::string_view content = rest_of_line(text, first);
    const bool is_item = text.substr(above, first - above).find('-') != npos;
    if (content.find(": ") != npos || content.ends_with(':') || (is_item && first - above != indent)) break;
    return syntax(first, "this line has no `: ` after its key", "write `key: value`, with a space after the colon");
  }
  return std::nullopt;
}

// Causes that the place of a complaint gives away.
std::optional<Fault> cause_at(std::string_view complaint, std::size_t at, const Surroundings& around) {
  const std::string_view text = around.text;
  const std::string_view word = rest_of_line(text, at).substr(0, rest_of_line(text, at).find(' '));
  if (complaint == said::UNKNOWN_ANCHOR && word.ends_with(':')) {
    return Fault{"yaml-unsupported", at, "an alias as a key is not supported", "put a space before the colon"};
  }
  if (around.open_bracket && word.starts_with('?')) {
    return syntax(at, "inside `[]` or `{}`, unquoted text may not hold `?`", "put the value in quotes");
  }
  if (complaint != said::MAP_VALUE) return std::nullopt;
  const std::size_t line = line_start(text, at);
  if (at - line > 1024 && at == text.find(':', line)) {
    return syntax(line, "a key may not be longer than 1024 characters", {});
  }
  return missing_colon(at, around);
}

}  // namespace

Fault reword(std::string_view complaint, std::size_t at, const Surroundings& around) {
  if (complaint == said::DOC_IN_SCALAR || complaint == said::EOF_IN_SCALAR) {
    return syntax(unclosed_quote(around.text, around.last_node), "this quote is never closed",
                  "add the closing quote; a line that starts with `---` or `...` ends the document "
                  "even inside quotes");
  }
  if (around.open_bracket && at >= around.text.size()) {
    return syntax(*around.open_bracket, "this bracket is never closed", "add the closing bracket");
  }
  if (std::optional<Fault> cause = cause_at(complaint, at, around)) return std::move(*cause);
  const Wording wording = wording_of(complaint);
  Fault fault = syntax(at, wording.message, wording.hint);
  if (around.open_bracket && at > line_end(around.text, *around.open_bracket)) {
    const auto line = std::ranges::count(around.text.substr(0, *around.open_bracket), '\n') + 1;
    fault.hint = fmt::format("the `{}` on line {} is still open", around.text[*around.open_bracket], line);
  }
  return fault;
}

Fault find_cause(Fault fault, const Surroundings& around) {
  if (fault.code != "yaml-syntax") return fault;
  const std::string_view text = around.text;
  fault.offset = std::min(fault.offset, text.size() - 1);

  std::optional<Fault> cause = foreign_line(around);
  if (!cause) cause = wrong_blank(fault.offset, around);
  if (!cause) cause = unquoted_template(text, fault.offset);
  if (!cause) cause = runaway_quote(fault.offset, around);
  return std::move(cause).value_or(std::move(fault));
}

}  // namespace llmrender::yaml
