"""tools/check_layers.py catches each kind of fault, in small trees of C made for it."""

import os
import shlex
import shutil
import subprocess
import sys

from support import ROOT, CommandTest

SOUND = {
    "orthofold.h": "int of_run(void);\ntypedef struct of_thing of_thing;",
    "base/span.h": "typedef struct Span { int size; } Span; /* typedef int Row; */\nint low(void);",
    "base/span.c": '#include "base/span.h"\nint low(void) { return 0; }',
    "os/files.c": '#include <unistd.h>\nint os_close(int file) { return close(file); }',
    "text/words.h": "#include <string.h>\n#include <unicode/uchar.h>",
    "read/source.h": "typedef struct { struct { int a; } b; } Row;\ntypedef int Reader(Row *row);",
    "read/read.c": "int read_csv(void);\nint read_any(void) { return read_csv(); }",
    "read/tabular/grid.h": '#include "read/source.h"',
    "read/formats/csv/csv.c": '#include "read/tabular/grid.h"\nint read_csv(void) { return 0; }',
    "api/commands/run.c": '#include "orthofold.h"\nstruct of_thing { int a; };\n'
                          "int of_run(void) { return 0; }",
    "cli/main.c": '#include "orthofold.h"\nint main(void) { return of_run(); }',
}


def calls(caller, callee):
    return f"int {callee}(void);\nint {caller}(void) {{ return {callee}(); }}"


class Layers(CommandTest):
    def check(self, added):
        source = self.folder / "src"
        shutil.rmtree(source, ignore_errors=True)
        files = {**SOUND, **added}
        for name, text in files.items():
            self.write(f"src/{name}", text + "\n")
        for name in files:
            if name.endswith(".c"):
                subprocess.run([*shlex.split(os.environ.get("CC", "cc")), "-I.", "-c", name,
                                "-o", name[:-1] + "o"], cwd=source, check=True)
        return subprocess.run([sys.executable, ROOT / "tools" / "check_layers.py", source, source],
                              stdout=subprocess.PIPE, encoding="utf-8", check=False)

    def assert_one_fault(self, added, *naming):
        with self.subTest(added):
            done = self.check(added)
            self.assertEqual((done.returncode, done.stdout.count("\n")), (1, 1), done.stdout)
            for text in naming:
                self.assertIn(text, done.stdout)

    def test_a_sound_tree_passes(self):
        done = self.check({})
        self.assertEqual(done.returncode, 0, done.stdout)

    def test_includes_against_the_order(self):
        for user, used in (("base/a.h", "text/words.h"), ("align/a.h", "text/words.h"),
                           ("cli/a.h", "base/span.h"), ("score/a.h", "orthofold.h"),
                           ("read/tabular/a.h", "read/formats/csv/b.h"),
                           ("report/text/a.h", "report/html/b.h"),
                           ("api/a.h", "api/commands/b.h")):
            self.assert_one_fault({user: f'#include "{used}"', used: SOUND.get(used, "")},
                                  f"{user} includes {used}, against the order")

    def test_calls_against_the_order(self):
        self.assert_one_fault({"text/a.c": calls("a", "read_any")}, "text/a.c uses read_any")
        self.assert_one_fault({"cli/a.c": calls("a", "low")}, "cli/a.c uses low")

    def test_system_calls_outside_os(self):
        self.assert_one_fault({"read/a.h": "#include <sys/stat.h>"}, "read/a.h includes <sys/stat")
        self.assert_one_fault({"api/a.c": '#include <stdio.h>\nvoid a(void) { remove("a"); }'},
                              "api/a.c calls remove")

    def test_files_outside_the_order(self):
        self.assert_one_fault({"extra/a.h": ""}, "extra/a.h is in no folder")
        self.assert_one_fault({"base/a.h": '#include "../text/words.h"'}, "no path")

    def test_circles(self):
        self.assert_one_fault({"text/a.h": "", "text/a.c": '#include "text/b.h"',
                               "text/b.h": '#include "text/a.h"'}, "circle", "text/b.h includes")
        self.assert_one_fault({"text/a.c": calls("a", "b"), "text/b.c": calls("b", "c"),
                               "text/c.c": calls("c", "a")}, "circle", "text/c.c uses a")

    def test_types_that_share_a_name(self):
        for text, name in (("typedef enum { A } Row;", "Row"), ("struct Span { int a; };", "Span"),
                           ("typedef void (*Reader)(int a);", "Reader"),
                           ("typedef ARRAY(int) Row;", "Row"),
                           ("void f(void) {\n    typedef char Row[2];\n}", "Row")):
            self.assert_one_fault({"score/a.h": text}, f"the type {name} ", "score/a.h")
