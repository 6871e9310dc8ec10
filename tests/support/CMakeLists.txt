tarn_probe_library(tarn_probe tarn_core)
if(TARGET tarn_core-emulated)
  tarn_probe_library(tarn_probe-emulated tarn_core-emulated)
endif()

add_executable(has_backend has_backend.c)
target_link_libraries(has_backend PRIVATE tarn_probe)
