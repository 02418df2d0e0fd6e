#include "support/comma_locale.h"

#include "base/file.h"
#include "support/program.h"
#include "support/support.h"

#include <locale.h>

/* It is compiled here, since few machines have one installed. */
void use_comma_locale(void) {
    static const char definition[] =
        "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n";
    test_path source = scratch_path("comma.txt"), compiled = scratch_path("comma");
    brume_error error;
    assert_true(
        brume_file_write(source.text, (brume_bytes){definition, strlen(definition)}, &error));
    RUN_PROGRAM("localedef", "--force", "-i", source.text, compiled.text);
    setenv("LOCPATH", scratch_path("").text, true);
    if (!setlocale(LC_NUMERIC, "comma")) {
        print_message("skipped: localedef needs the package \"locales\"\n");
        skip();
    }
    assert_string_equal(localeconv()->decimal_point, ",");
}
