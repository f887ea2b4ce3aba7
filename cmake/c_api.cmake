add_library(llmrender-c SHARED ${c_api_sources})
add_library(llmrender::c ALIAS llmrender-c)
# SOVERSION changes only when a function of c_api.h does.
set_target_properties(llmrender-c PROPERTIES EXPORT_NAME c VERSION 1.0.0 SOVERSION 1)
target_compile_definitions(llmrender-c PRIVATE LLMRENDER_VERSION="${PROJECT_VERSION}")
target_include_directories(llmrender-c PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(llmrender-c PRIVATE llmrender $<BUILD_INTERFACE:llmrender-internals>)
if(NOT APPLE)
  # Hidden visibility alone would still export the standard library's templates.
  target_link_options(llmrender-c PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/src/c_api/exports.map)
endif()
