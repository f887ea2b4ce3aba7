cmake_minimum_required(VERSION 3.25)
project(llmrender VERSION 0.1.0 LANGUAGES CXX)

option(LLMRENDER_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)

find_package(yaml-cpp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

# What every part of the library is compiled with.
add_library(llmrender-internals INTERFACE)
target_include_directories(llmrender-internals INTERFACE include src ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(llmrender-internals INTERFACE yaml-cpp nlohmann_json::nlohmann_json fmt::fmt re2 md Threads::Threads)

# The layers that the build-time tools need.
file(GLOB_RECURSE base_sources CONFIGURE_DEPENDS src/core/*.cpp src/yaml/*.cpp)
add_library(llmrender-base OBJECT ${base_sources})
target_link_libraries(llmrender-base PUBLIC llmrender-internals)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
list(REMOVE_ITEM library_sources ${base_sources})
add_library(llmrender STATIC ${library_sources} $<TARGET_OBJECTS:llmrender-base>)
target_include_directories(llmrender PUBLIC include)
target_link_libraries(llmrender PRIVATE llmrender-internals)

include(cmake/schema.cmake)
include(cmake/presets.cmake)

if(LLMRENDER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
