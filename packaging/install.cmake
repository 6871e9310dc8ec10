# What `cmake --install` puts where. No installed file names the prefix, so the tree can be moved.
include(GNUInstallDirs)

set(data ${CMAKE_INSTALL_DATADIR})
install(TARGETS tarn)
install(FILES ${manual}/tarn.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manual}/tarn.bash DESTINATION ${data}/bash-completion/completions RENAME tarn)
install(FILES ${manual}/_tarn DESTINATION ${data}/zsh/site-functions)
install(FILES ${manual}/tarn.fish DESTINATION ${data}/fish/vendor_completions.d)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# Slim systems leave out share/doc, so the examples lie outside it. The link keeps the manual's references whole.
install(DIRECTORY inputs DESTINATION ${data}/tarn USE_SOURCE_PERMISSIONS)
file(RELATIVE_PATH inputs_from_docs ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_DATADIR}/tarn/inputs)
file(CREATE_LINK ${inputs_from_docs} ${manual}/inputs SYMBOLIC)
install(FILES ${manual}/inputs TYPE DOC)
