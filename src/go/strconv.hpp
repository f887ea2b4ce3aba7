#pragma once

// Go's readers of scalars. Each takes the whole text or gives nothing; none skips white space.

#include <cstdint>
#include <optional>
#include <string_view>

namespace llmrender::go {

// Removes a leading sign, and says whether it was a minus.
bool take_sign(std::string_view& text);

// `strconv.ParseBool`: 1, t, T, true, True, TRUE and their opposites.
std::optional<bool> parse_bool(std::string_view text);

// `strconv.Atoi`: decimal digits with an optional sign, within 64 bits.
std::optional<std::int64_t> parse_int(std::string_view text);

// `strconv.ParseFloat`, hexadecimal, infinity and NaN included. An overflow gives nothing.
std::optional<double> parse_float(std::string_view text);

// `time.ParseDuration`, in nanoseconds: `1h30m`, `-1.5s`.
std::optional<std::int64_t> parse_duration(std::string_view text);

}  // namespace llmrender::go
