find_package(Catch2 2 REQUIRED)
find_package(rapidcheck REQUIRED)

# Optimising the tests themselves would take longer than running them.
add_compile_options($<$<CONFIG:Release>:-O0>)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test-support STATIC ${support_sources})
target_include_directories(test-support PUBLIC .)
target_compile_definitions(test-support PUBLIC CATCH_CONFIG_FAST_COMPILE)
set_source_files_properties(support/files.cpp PROPERTIES COMPILE_DEFINITIONS PROJECT_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(test-support PUBLIC llmrender llmrender-internals Catch2::Catch2 rapidcheck)

# One program a folder, so that a layer's tests build without the others.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true unit/* golden)
foreach(folder IN LISTS folders)
  get_filename_component(name ${folder} NAME)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(test-${name} ${sources})
    target_link_libraries(test-${name} PRIVATE test-support)
    add_test(NAME ${name} COMMAND test-${name})
  endif()
endforeach()

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/CMakeLists.txt)
  add_subdirectory(fuzz)
endif()
