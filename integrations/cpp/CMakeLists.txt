# Three ways to use the library. Keep the one that suits you.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(LLMRENDER_FOLDER)
  # From a copy of the sources, such as a Git submodule.
  add_subdirectory(${LLMRENDER_FOLDER} _deps/llmrender-build)
elseif(LLMRENDER_GIT_URL)
  # From Git, at a tag or commit.
  include(FetchContent)
  FetchContent_Declare(llmrender GIT_REPOSITORY ${LLMRENDER_GIT_URL} GIT_TAG ${LLMRENDER_GIT_TAG})
  FetchContent_MakeAvailable(llmrender)
else()
  # Installed.
  find_package(llmrender 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE llmrender::llmrender)
