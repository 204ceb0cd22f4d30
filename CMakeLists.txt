cmake_minimum_required(VERSION 3.21)
project(freecell LANGUAGES C)

option(FREECELL_SANITIZE "Build the core under AddressSanitizer and UBSan" OFF)
option(FREECELL_QUICK_BUILD "Build one lightly optimised copy of the core, for this processor" OFF)
option(FREECELL_NATIVE "Build one fully optimised copy of the core, for this processor" OFF)
option(FREECELL_LIBRARY "Build libfreecell and the web page, in place of the Python module" OFF)
option(FREECELL_TRAINERS "Add what tools/ needs to train the weights" OFF)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
include(CheckCCompilerFlag)
include(CheckCSourceCompiles)

# The weights become a constant table.
file(GLOB_RECURSE weight_files CONFIGURE_DEPENDS freecell/weights/*.json)
set(weight_table ${CMAKE_CURRENT_BINARY_DIR}/weight_table.h)
add_custom_command(
  OUTPUT ${weight_table}
  COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/freecell/weights/tabulate.py ${weight_table}
  DEPENDS freecell/weights/tabulate.py ${weight_files}
  VERBATIM)

# Directives go on the command line: a header comment would not reach the .pxd files.
function(cythonize pyx module c_file)
  add_custom_command(
    OUTPUT ${c_file}
    COMMAND Python::Interpreter -m cython -3 -M --module-name ${module}
            -I ${CMAKE_CURRENT_SOURCE_DIR}/freecell -I ${CMAKE_CURRENT_SOURCE_DIR}/tools/trainers
            -X cdivision=True,boundscheck=False,wraparound=False,auto_pickle=False
            -X autotestdict=False,freethreading_compatible=True
            ${CMAKE_CURRENT_SOURCE_DIR}/${pyx} -o ${c_file}
    DEPENDS ${pyx}
    DEPFILE ${c_file}.dep
    VERBATIM)
  add_custom_target(cythonize DEPENDS ${c_file} ${weight_table})
endfunction()

include_directories(freecell src/freecell/include ${CMAKE_CURRENT_BINARY_DIR})
set(CMAKE_C_STANDARD 11)
if(NOT MSVC)
  # Arm would otherwise round differently and take `char` as unsigned, and results must not differ.
  add_compile_options(-ffp-contract=off -fsigned-char)
endif()
if(WIN32 AND Python_SOABI MATCHES "^cp[0-9]+t")
  add_compile_definitions(Py_GIL_DISABLED=1)  # CMake does this itself only from 3.30.3 on.
endif()
if(MINGW)
  add_compile_definitions(MS_WIN64)  # Python's headers define it only for MSVC.
  add_link_options(-static)
endif()

if(FREECELL_SANITIZE)
  add_compile_definitions(FREECELL_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
elseif(FREECELL_QUICK_BUILD)
  add_compile_definitions(FREECELL_QUICK_BUILD)
  add_compile_options($<IF:$<BOOL:${MSVC}>,/O1,-Og>)
elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # The search is bit operations on a few words, and gains nothing from -O3's vector code.
  add_compile_options(-O2)
  # Unroll the small loops over columns, but not the large ones, which would slow the proofs.
  # Clear memory without `rep stos`, which is slow to start.
  foreach(flag -fpeel-loops --param=max-completely-peeled-insns=100
               -mmemset-strategy=vector_loop:1024:noalign,libcall:-1:noalign)
    string(MAKE_C_IDENTIFIER HAVE${flag} have_flag)
    check_c_compiler_flag(${flag} ${have_flag})
    if(${have_flag})
      add_compile_options(${flag})
    endif()
  endforeach()
endif()

# freecell/platform/processor.h checks for each of these, and for all that they imply.
if(MSVC)
  set(avx2_flags /arch:AVX2)
else()
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt)
endif()
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  # gcc keeps 32-byte vectors on the stack as if it were aligned for them, which on Windows it is not.
  list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
endif()

# CMAKE_SYSTEM_PROCESSOR would name the build's machine where macOS or Windows builds for another.
check_c_source_compiles("
  #if !defined(__x86_64__) && !defined(_M_X64)
  #error
  #endif
  int main(void) { return 0; }" HAVE_X86_64)
if(HAVE_X86_64 AND NOT FREECELL_SANITIZE AND NOT FREECELL_QUICK_BUILD AND NOT FREECELL_NATIVE)
  set(two_copies ON)
endif()

if(FREECELL_LIBRARY)
  include(cmake/library.cmake)
  include(cmake/web.cmake)
  return()
endif()

set(core_c ${CMAKE_CURRENT_BINARY_DIR}/_core.c)
if(FREECELL_TRAINERS)
  cythonize(tools/trainers/core_with_trainers.pyx freecell._core ${core_c})
else()
  cythonize(freecell/_core.pyx freecell._core ${core_c})
endif()

# One copy of the core, with its entry point renamed.
function(add_core_copy name)
  add_library(${name} OBJECT ${core_c})
  add_dependencies(${name} cythonize)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_definitions(${name} PRIVATE PyInit__core=init_${name}
                             __pyx_module_is_main_freecell___core=is_main_${name} FC_TABLE=fc_table_${name})
  target_compile_options(${name} PRIVATE ${ARGN})
  target_link_libraries(${name} PRIVATE Python::Module)
  target_link_libraries(_core PRIVATE ${name})
endfunction()

if(two_copies)
  python_add_library(_core MODULE freecell/platform/dispatch.c WITH_SOABI)
  add_core_copy(core_baseline)
  add_core_copy(core_avx2 ${avx2_flags})
else()
  python_add_library(_core MODULE ${core_c} ${weight_table} WITH_SOABI)
  if(HAVE_X86_64 AND NOT WIN32)
    target_compile_options(_core PRIVATE -march=native)
  endif()
endif()

install(TARGETS _core DESTINATION freecell)
