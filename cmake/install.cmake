include(CMakePackageConfigHelpers)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/llmrender)
set(staging ${PROJECT_BINARY_DIR}/package)

# A pkg-config file that finds the prefix from its own place, so that the tarball works wherever it is unpacked.
function(install_pkg_config name flags)
  file(RELATIVE_PATH prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
  file(RELATIVE_PATH includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/llmrender.pc.in ${staging}/${name}.pc @ONLY)
  install(FILES ${staging}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

install(TARGETS llmrender EXPORT llmrender-targets)
install(DIRECTORY include/llmrender TYPE INCLUDE)
install(EXPORT llmrender-targets NAMESPACE llmrender:: DESTINATION ${config_dir})
write_basic_package_version_file(${staging}/llmrender-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/llmrender-config.cmake ${staging}/llmrender-config-version.cmake DESTINATION ${config_dir})

# Not as `Requires`, which would pass on RE2's `-std=c++11`.
list(JOIN linked_libraries_LDFLAGS " " linked_flags)
install_pkg_config(llmrender "${linked_flags} -pthread")

install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
install(DIRECTORY integrations DESTINATION ${CMAKE_INSTALL_DATADIR}/llmrender USE_SOURCE_PERMISSIONS
  PATTERN __pycache__ EXCLUDE)

if(LLMRENDER_BUILD_C_API)
  install(TARGETS llmrender-c EXPORT llmrender-targets)
  install_pkg_config(llmrender-c "")
endif()

# Installs what the program prints for the given arguments.
function(install_printed name destination)
  add_custom_command(OUTPUT ${staging}/${name} COMMAND llmrender-cli ${ARGN} > ${staging}/${name}
    DEPENDS llmrender-cli VERBATIM)
  target_sources(llmrender-manuals PRIVATE ${staging}/${name})
  install(FILES ${staging}/${name} DESTINATION ${destination})
endfunction()

if(LLMRENDER_BUILD_CLI)
  install(TARGETS llmrender-cli)
  file(CREATE_LINK llmrender ${staging}/kubectl-llmrender SYMBOLIC)
  install(FILES ${staging}/kubectl-llmrender TYPE BIN)
  if(NOT CMAKE_CROSSCOMPILING)
    add_custom_target(llmrender-manuals ALL)
    install_printed(llmrender.1 ${CMAKE_INSTALL_MANDIR}/man1 man)
    install_printed(llmrender ${CMAKE_INSTALL_DATADIR}/bash-completion/completions completion bash)
    install_printed(_llmrender ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions completion zsh)
    install_printed(llmrender.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d completion fish)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The llmrender authors")
  set(CPACK_PACKAGE_VENDOR "The llmrender authors")
  set(CPACK_PACKAGE_DESCRIPTION "The program, the C++ library and the C interface.")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  string(TOLOWER llmrender-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION admin)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libyaml-cpp-dev, libre2-dev, libmd-dev")
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "^${PROJECT_SOURCE_DIR}/build")
  include(CPack)
endif()
