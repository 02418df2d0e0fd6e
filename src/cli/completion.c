#include "api/option_info.h"
#include "cli/commands.h"
#include "cli/reference.h"

#include <stdio.h>

static void print_flag(const char *name) {
    fputs(" --", stdout);
    for (; *name; name++)
        putchar(*name == '_' ? '-' : *name);
}

static void print_flags(const cli_flag *flag) {
    for (; flag && flag->name; flag++)
        print_flag(flag->name);
}

static void print_flags_by_command(void) {
    fputs("        local table='", stdout);
    for (size_t index = 0; index < brume_option_count(); index++)
        print_flag(brume_option_info_at(index).name);
    puts("'\n        case ${COMP_WORDS[1]} in");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        printf("        %s) words=\"", (*command)->name);
        print_flags((*command)->flags);
        print_flags((*command)->shared_flags);
        print_flags(cli_common_flags);
        printf("%s\" ;;\n", (*command)->takes_table ? "$table" : "");
    }
    puts("        esac");
}

static void print_choices_by_option(void) {
    puts("        case $3 in");
    for (size_t index = 0; index < brume_option_count(); index++) {
        const brume_option_info row = brume_option_info_at(index);
        if (!row.choices)
            continue;
        fputs("       ", stdout);
        print_flag(row.name);
        fputs(") words='", stdout);
        for (const char *const *choice = row.choices; *choice; choice++)
            printf(" %s", *choice);
        puts("' ;;");
    }
    puts("        esac");
}

/* Where it offers nothing, the shell offers files. */
void cli_print_bash_completion(void) {
    fputs("# shellcheck shell=bash\n_brume() {\n    local words=\n    if ((COMP_CWORD == 1)); "
          "then\n        words='help",
          stdout);
    for (const cli_command *const *command = cli_commands; *command; command++)
        printf(" %s", (*command)->name);
    puts("'\n    elif [[ $2 == -* ]]; then");
    print_flags_by_command();
    puts("    else");
    print_choices_by_option();
    puts("    fi\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
         "complete -o default -F _brume brume");
}
