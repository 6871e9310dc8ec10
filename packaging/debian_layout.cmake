# CPack runs this on the files that it is about to pack. For a .deb, it puts them as Debian's policy asks.
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(COPY_FILE ${share}/doc/tarn/LICENSE ${share}/doc/tarn/copyright)
file(APPEND ${share}/doc/tarn/copyright "\nOn Debian, the GPL is in /usr/share/common-licenses/GPL-2.\n")
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${share}/doc/tarn/changelog "tarn (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
                                       "  * See CHANGELOG.md.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")
execute_process(COMMAND gzip -9n man/man1/tarn.1 doc/tarn/changelog WORKING_DIRECTORY ${share}
                COMMAND_ERROR_IS_FATAL ANY)
