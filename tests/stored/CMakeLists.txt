# What each release wrote and printed, which later releases must read and repeat. Add transcripts and files,
# but change no output: they hold only what may not change, and so no order of a search, seed, time or message.
# A command changes only by an upgrade step of the changelog.
foreach(name canonical-forms checkpoints commands notation small-forms split-sides)
  add_test(NAME stored/${name}
    COMMAND bash -o pipefail -c "./replay.sh ${name}.txt | diff ${name}.txt -"
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(stored/${name} PROPERTIES
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:$<TARGET_FILE_DIR:dlx_command>)
endforeach()
