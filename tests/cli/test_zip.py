"""`verify` on a folder that is in a ZIP file."""

import os
import zipfile

from support import CommandTest


class Zipped(CommandTest):
    def setUp(self):
        super().setUp()
        self.run_program("score", self.texts("ref.tsv", "a b"), self.texts("hyp.tsv", "a c"),
                         "--out", "results")
        top = self.folder / "results"
        self.files = {str(path.relative_to(top)): path.read_bytes()
                      for path in top.rglob("*") if path.is_file()}
        (self.folder / "sent").mkdir()

    def tearDown(self):
        self.assertEqual(os.listdir(self.folder / "sent"), ["a.ZIP"])

    def pack(self, files, top="", method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(self.folder / "sent/a.ZIP", "w", method) as archive:
            for name, content in files.items():
                archive.writestr(top + name, content)
        return "sent/a.ZIP"

    def test_it_verifies_as_the_folder_does(self):
        expected = self.run_program("verify", "results").stdout
        for top in "", "results/", "نتائج 1/deeper/":
            archive = self.pack({**self.files, "reference/": b""}, top)
            self.assertEqual(self.run_program("verify", archive).stdout, expected)

    def test_a_frozen_reference(self):
        frozen = {name: content for name, content in self.files.items()
                  if name.startswith("reference/")}
        self.assertEqual(self.json("verify", self.pack(frozen))["reference"]["words"], 2)

    def test_a_changed_or_missing_file_is_named(self):
        self.refused("verify", self.pack({**self.files, "summary.md": b"better"}),
                     naming=["sent/a.ZIP", "summary.md"])
        del self.files["segments.csv"]
        self.refused("verify", self.pack(self.files), naming=["sent/a.ZIP", "segments.csv"])

    def test_a_name_that_is_there_twice_is_refused(self):
        with zipfile.ZipFile(self.folder / self.pack(self.files), "a") as archive:
            with self.assertWarns(UserWarning):
                archive.writestr("summary.md", b"better")
        self.refused("verify", "sent/a.ZIP", naming=["summary.md", "twice"])

    def test_no_name_leads_out(self):
        for name in "../out", "a/../../out", "..\\out", "C:/out", f"{self.folder}/sent/out":
            self.refused("verify", self.pack({**self.files, name: b"x"}), naming=["leads out"])

    def test_files_that_cannot_be_used(self):
        self.refused("verify", self.pack({"notes.txt": b"x"}), naming=["no results folder"])
        self.refused("verify", self.pack({**self.files, "zeros": bytes(1 << 28)}),
                     naming=["sent/a.ZIP", "expands"])
        whole = (self.folder / self.pack(self.files, method=zipfile.ZIP_STORED)).read_bytes()
        for damaged in whole[:len(whole) // 2], whole.replace(b"a c", b"a b"), b"", b"PK":
            self.refused("verify", self.write("sent/a.ZIP", damaged), naming=["damaged"])
