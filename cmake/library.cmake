# libfreecell, shared and static, with its header and its files for CMake and pkg-config.

file(STRINGS src/freecell/__init__.py version REGEX "^__version__")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
set(abi_version 0)  # Raise it when a change to freecell.h breaks programs that are already compiled.

set(library_c ${CMAKE_CURRENT_BINARY_DIR}/library.c)
cythonize(freecell/capi/library.pyx library ${library_c})
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)

# One copy of the core. It takes Python's headers, and nothing from its library.
function(add_library_copy name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${library_c})
  add_dependencies(${name} cythonize)
  target_include_directories(${name} PRIVATE ${Python_INCLUDE_DIRS})
  target_compile_definitions(${name} PRIVATE NDEBUG CYTHON_NO_PYINIT_EXPORT
                             __pyx_module_is_main_library=fc_is_main_${name})
  target_compile_options(${name} PRIVATE ${ARGN})
endfunction()

add_library_copy(baseline)
set(copies $<TARGET_OBJECTS:baseline>)
if(two_copies)
  add_library_copy(avx2 ${avx2_flags} -DFC_TABLE=fc_table_avx2)
  list(APPEND copies $<TARGET_OBJECTS:avx2>)
endif()

add_library(freecell SHARED freecell/capi/exports.c ${copies})
add_library(freecell_static STATIC freecell/capi/exports.c ${copies})
target_compile_definitions(freecell PRIVATE FREECELL_SHARED)
set_target_properties(freecell PROPERTIES VERSION ${version} SOVERSION ${abi_version})
if(NOT MSVC)  # There the shared library's import file has this name.
  set_target_properties(freecell_static PROPERTIES OUTPUT_NAME freecell)
endif()
foreach(library freecell freecell_static)
  target_include_directories(${library} INTERFACE $<INSTALL_INTERFACE:include>)
  target_compile_definitions(${library} PRIVATE $<$<BOOL:${two_copies}>:FREECELL_TWO_COPIES>)
endforeach()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(freecellConfigVersion.cmake VERSION ${version} COMPATIBILITY SameMajorVersion)
configure_file(cmake/freecell.pc.in freecell.pc @ONLY)
install(TARGETS freecell freecell_static EXPORT freecell LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
install(EXPORT freecell NAMESPACE freecell:: FILE freecellConfig.cmake DESTINATION lib/cmake/freecell)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/freecellConfigVersion.cmake DESTINATION lib/cmake/freecell)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/freecell.pc DESTINATION lib/pkgconfig)
install(FILES src/freecell/include/freecell.h DESTINATION include)

# For tests/capi: the library under AddressSanitizer and UBSan, with the core's checks of its invariants.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_library_copy(sanitized_copy -Og -g1 ${sanitizers} -DFREECELL_SANITIZE)
add_library(freecell_sanitized STATIC EXCLUDE_FROM_ALL freecell/capi/exports.c $<TARGET_OBJECTS:sanitized_copy>)
