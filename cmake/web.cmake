# The target `web`: libfreecell as WebAssembly. The component `web` installs it with the rest of the site.

set(WASM_COMPILER clang CACHE STRING "A clang that can build for wasm32-wasi")
set(WASI_SYSROOT /usr CACHE PATH "The folder that holds wasi-libc")

# Python.h takes pyconfig.h from its own folder, so the one for WebAssembly goes into a copy of that folder.
set(python_headers ${CMAKE_CURRENT_BINARY_DIR}/wasm-python)
list(GET Python_INCLUDE_DIRS 0 own_headers)
file(COPY ${own_headers}/ DESTINATION ${python_headers} NO_SOURCE_PERMISSIONS PATTERN pyconfig.h EXCLUDE)
configure_file(cmake/wasm_pyconfig.h ${python_headers}/pyconfig.h COPYONLY)

set(wasm ${CMAKE_CURRENT_BINARY_DIR}/freecell.wasm)
file(GLOB headers freecell/*/*.h src/freecell/include/*.h)
add_custom_command(
  OUTPUT ${wasm}
  COMMAND ${WASM_COMPILER} --target=wasm32-wasi --sysroot=${WASI_SYSROOT} -mexec-model=reactor
          -O2 -msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint -ffp-contract=off -fsigned-char
          -fvisibility=hidden -DNDEBUG -DCYTHON_NO_PYINIT_EXPORT
          -Ifreecell -Isrc/freecell/include -I${CMAKE_CURRENT_BINARY_DIR} -I${python_headers}
          -Wl,--export-dynamic,--export=malloc,--export=free,--strip-all,--stack-first,-z,stack-size=1048576
          ${library_c} freecell/capi/exports.c -o ${wasm}
  DEPENDS ${library_c} ${weight_table} freecell/capi/exports.c cmake/wasm_pyconfig.h ${headers}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)
add_custom_target(web DEPENDS ${wasm})
add_dependencies(web cythonize)

set(drawing src/freecell/assist/replay/table.js src/freecell/assist/replay/table.css)
install(FILES ${wasm} ${drawing} DESTINATION . COMPONENT web EXCLUDE_FROM_ALL)
install(DIRECTORY web/ DESTINATION . COMPONENT web EXCLUDE_FROM_ALL)
