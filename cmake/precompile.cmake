# The standard headers take about a second in each file, a third of a whole build.
set(common_headers <algorithm> <array> <deque> <functional> <map> <memory> <mutex> <optional> <set> <span> <string>
  <string_view> <vector>)

# precompile(TARGET [HEADER...]) or precompile(TARGET REUSE_FROM OTHER)
function(precompile target)
  if(NOT LLMRENDER_PRECOMPILE)
    return()
  endif()
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    target_compile_options(${target} PRIVATE "SHELL:-Xclang -fno-pch-timestamp")  # for ccache
  endif()
  if("${ARGN}" MATCHES "^REUSE_FROM")
    target_precompile_headers(${target} ${ARGN})
  else()
    target_precompile_headers(${target} PRIVATE ${common_headers} ${ARGN})
  endif()
endfunction()
