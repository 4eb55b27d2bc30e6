"""Word documents and OpenDocument spreadsheets."""

from pathlib import Path

from support import edits, headline
from test_interlinear import Reading
from transcripts import archive, docx, ods, ods_row, paragraph, run, word_table

# LibreOffice wrote these from model-written text.
DOCUMENTS = Path(__file__).resolve().parent.parent / "documents"


class DocumentTest(Reading):
    def fixture(self, name, **keys):
        return self.read_as(name, (DOCUMENTS / name).read_bytes(), **keys)


def field(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


class Word(DocumentTest):
    def test_libreoffices_paragraphs(self):
        self.assertEqual(self.fixture("story.docx"),
                         ["the red fox ran home", "it was late and dark", "a boxed remark"])

    def test_libreoffices_table(self):
        self.assertEqual(self.fixture("table.docx", keys=("id", "speaker", "text")),
                         [("u1", "Ana", "the red fox"), ("u2", "Ana", "گوڵ و دار")])

    def test_tracked_changes_are_accepted(self):
        body = (f"<w:p>{run('the f')}{run('ox ')}<w:del><w:r><w:delText>sat</w:delText><w:tab/>"
                f"</w:r></w:del><w:ins>{run('ran')}</w:ins><w:moveFrom>{run(' far')}</w:moveFrom>"
                f"</w:p><w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('ver')}</w:p>"
                f"<w:p>{run('y ')}<w:moveTo>{run('far')}</w:moveTo></w:p>")
        self.assertEqual(self.read_as("a.docx", docx(body)), ["the fox ran", "very far"])

    def test_only_what_the_page_shows_is_read(self):
        box = f"<w:txbxContent>{paragraph('boxed')}</w:txbxContent>"
        body = ('<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>' + run("a") + field("begin")
                + "<w:r><w:instrText>IF</w:instrText></w:r>" + field("begin") + field("separate")
                + run("code") + field("end") + field("separate") + run(" well") + field("end")
                + f"<w:r><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:r>"
                "<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:r><w:noBreakHyphen/>"
                "<w:t>fed</w:t><w:br/><w:t>o</w:t><w:softHyphen/><w:t>ld</w:t><w:tab/>"
                "<w:t>owl</w:t></w:r></w:p><w:p/>")
        self.assertEqual([text.split() for text in self.read_as("a.docx", docx(body))],
                         [["a", "well-fed", "old", "owl"], ["boxed"]])

    def test_a_table_with_a_deleted_row_goes_on_in_the_next(self):
        deleted = f"<w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph('u9')}</w:tc></w:tr>"
        body = (paragraph("Notes of the second day, which were long")
                + word_table([("id", "text"), deleted, ("u1", "fox")])
                + word_table([("id", "text"), ("u2", "owl")]))
        self.assertEqual(self.read_as("a.docx", docx(body), keys=("id", "text")),
                         [("u1", "fox"), ("u2", "owl")])

    def test_paragraphs_beside_a_table_of_other_things(self):
        content = docx(word_table([("Place", "Sine")]) + paragraph("the red fox ran"))
        result = self.json("score", self.write("a.docx", content),
                           self.write("h.txt", "the red box ran"), "--sheet", "paragraphs")
        self.assertEqual(edits(headline(result)), (3, 1, 0, 0))
        self.assertEqual(self.read_as("a.docx", content), ["the red fox ran"])

    def test_format_says_how_to_read_the_paragraphs(self):
        content = docx(paragraph("u1 fox") + paragraph("u2 owl"))
        self.assertEqual(self.read_as("a.docx", content), ["fox", "owl"])
        self.assertEqual(self.read_as("a.docx", content, "--format", "lines"), ["u1 fox", "u2 owl"])

    def test_a_folder_of_them(self):
        for name in ("fox", "owl"):
            self.write(f"ref/{name}.docx", docx(paragraph(f"the {name} ran")))
            self.write(f"hyp/{name}.txt", f"a {name} ran\n")
        self.write("ref/~$fox.docx", "a lock")
        self.assertEqual(edits(headline(self.json("score", "ref", "hyp"))), (4, 2, 0, 0))


def cell(attributes, content):
    return f"<table:table-cell {attributes}><text:p>{content}</text:p></table:table-cell>"


class OpenDocument(DocumentTest):
    def test_libreoffices_sheet(self):
        self.assertEqual(self.fixture("sheet.ods", keys=("id", "speaker", "start", "end", "text")),
                         [("001", "Ana", 0.5, 62.25, "the  red fox"),
                          ("002", "Ana", 63, 64, "ran\noff")])

    def test_repeats_count_and_empty_ones_cost_nothing(self):
        blank = '<table:table-cell table:number-columns-repeated="16000"/>'
        rows = (ods_row("a", "b", "text", blank)
                + ods_row(cell('table:number-columns-repeated="3"', "fox")).replace(
                    "-row>", '-row table:number-rows-repeated="2">', 1)
                + '<table:table-row table:number-rows-repeated="1048000">'
                + f"{blank}</table:table-row>")
        self.assertEqual(self.read_as("a.ods", ods({"s": rows})), ["fox", "fox"])

    def test_huge_repeats_and_bombs_are_refused(self):
        huge = '"99999999999999999999999"'
        for rows in (ods_row(cell(f"table:number-columns-repeated={huge}", "a")),
                     ods_row("a").replace("-row>", f"-row table:number-rows-repeated={huge}>", 1),
                     ods_row(cell("", f"<text:s text:c={huge}/>" * 2))):
            self.refused("inspect", self.write("a.ods", ods({"s": rows})), naming=["limit"])
        self.refused("inspect", self.write("a.docx", docx(" " * (129 << 20))), naming=["limit"])

    def test_several_sheets_are_a_choice(self):
        content = ods({name: ods_row("text") + ods_row(name) for name in ("fox", "owl")})
        self.refused("inspect", self.write("a.ods", content), naming=["--sheet owl: text / owl"])
        self.assertEqual(self.read_as("a.ods", content, "--sheet", "2"), ["owl"])

    def test_errors_and_other_documents_are_refused(self):
        rows = ods_row("id", "text") + ods_row("u1", cell('table:formula="of:=ing"', "Err:509"))
        self.refused("score", self.write("a.ods", ods({"s": rows})), "a.ods", naming=["formula"])
        self.refused("inspect", self.write("a.odt", archive("content.xml", "<text/>")),
                     naming=["no spreadsheet"])
