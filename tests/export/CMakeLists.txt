brume_test(export SOURCES fixture.c motion.c levels.c LINK brume_api_fixture)
brume_test(export_command LINK brume_cli_fixture)
