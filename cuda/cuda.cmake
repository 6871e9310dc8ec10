# Adds the CUDA back end to tarn_core, if there is a toolkit. The runtime is linked statically and opens the driver only
# when it is first called, so the program also starts on a machine that has none.
include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  find_package(CUDAToolkit 11.8)
endif()
if(NOT CUDAToolkit_FOUND)
  message(STATUS "No CUDA Toolkit 11.8 or later: building for the CPU alone")
  unset(CMAKE_CUDA_COMPILER CACHE) # so that the next configuration looks again
  return()
endif()

# Code for sm_80 also runs on 86 and 89. For GPUs after sm_90, the driver compiles the PTX.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90 CACHE STRING "The GPUs to compile for")
endif()
enable_language(CUDA)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_FLAGS_RELEASE "-O3")

add_library(tarn_kernels OBJECT ${kernel_sources})
target_link_libraries(tarn_kernels PRIVATE tarn_options)
target_compile_options(tarn_kernels PRIVATE -lineinfo -ftz=true -prec-div=false -prec-sqrt=false
                                            $<$<BOOL:${TARN_WERROR}>:-Werror=all-warnings>)

target_sources(tarn_core PRIVATE ${cuda_sources} $<TARGET_OBJECTS:tarn_kernels>)
set_target_properties(tarn_core PROPERTIES CUDA_ARCHITECTURES "${CMAKE_CUDA_ARCHITECTURES}")
target_compile_definitions(tarn_core PUBLIC TARN_CUDA)
target_link_libraries(tarn_core PUBLIC CUDA::cudart_static CUDA::cufft)

string(REPLACE "-real" "" gpus "${CMAKE_CUDA_ARCHITECTURES}")
list(JOIN gpus " " gpus)
set(cuda_build "${CUDAToolkit_VERSION} for compute capability ${gpus}")
