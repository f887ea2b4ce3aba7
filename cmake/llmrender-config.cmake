# Gives llmrender::llmrender (C++, static) and, if it was built, llmrender::c (shared).
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/llmrender-targets.cmake)
