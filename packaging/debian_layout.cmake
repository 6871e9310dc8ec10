# CPack runs this on the files that it is about to pack. For a .deb, it puts them as Debian's policy asks.
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(COPY_FILE ${share}/doc/tarn/LICENSE ${share}/doc/tarn/copyright)
file(APPEND ${share}/doc/tarn/copyright "\nOn Debian, the GPL is in /usr/share/common-licenses/GPL-2.\n")
file(COPY_FILE ${share}/doc/tarn/CHANGELOG.md ${share}/doc/tarn/changelog)
execute_process(COMMAND gzip -9n man/man1/tarn.1 doc/tarn/changelog WORKING_DIRECTORY ${share}
                COMMAND_ERROR_IS_FATAL ANY)
