#pragma once

// All that it takes to read, render and print. Each analysis has a header of its own.
#include "llmrender/render.hpp"
#include "llmrender/report.hpp"
#include "llmrender/yaml.hpp"
