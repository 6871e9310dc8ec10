# Builds the CUDA back end, unchanged, against the stand-in for CUDA in this folder: tarn_core-emulated and tarn-emulated.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  message(STATUS "The CUDA emulator needs x86-64: leaving it out")
  return()
endif()
enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

file(GLOB emulator_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/runtime/*.c)
add_library(tarn_emulator STATIC ${emulator_sources} src/base/memory.c)
target_include_directories(tarn_emulator PUBLIC ${CMAKE_CURRENT_LIST_DIR}/include)
target_link_libraries(tarn_emulator PUBLIC tarn_options ${FFTW_LIBRARY} m PRIVATE OpenMP::OpenMP_C Threads::Threads)
target_compile_options(tarn_emulator INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-D__CUDACC__;-includecuda_runtime.h;-g1;-fno-strict-aliasing;-fno-math-errno>"
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wno-unknown-pragmas>")

# tarn_emulate_kernels(TARGET FILE.cu...). A source has one language in a folder, so each is included by a C++ file.
function(tarn_emulate_kernels target)
  foreach(source IN LISTS ARGN)
    get_filename_component(source ${source} ABSOLUTE)
    get_filename_component(stem ${source} NAME_WE)
    set(wrapper ${CMAKE_CURRENT_BINARY_DIR}/emulated/${stem}.cpp)
    file(CONFIGURE OUTPUT ${wrapper} CONTENT "#include \"${source}\"\n")
    target_sources(${target} PRIVATE ${wrapper})
  endforeach()
  target_link_libraries(${target} PUBLIC tarn_emulator)
endfunction()

add_library(tarn_core-emulated STATIC ${cuda_sources})
tarn_emulate_kernels(tarn_core-emulated ${kernel_sources})
target_compile_definitions(tarn_core-emulated PUBLIC TARN_CUDA)
target_link_libraries(tarn_core-emulated PUBLIC tarn_host)

add_executable(tarn-emulated ${run_sources})
target_link_libraries(tarn-emulated PRIVATE tarn_core-emulated)
