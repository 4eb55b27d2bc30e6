"""Writes segments in every format that the program reads."""

import csv
import io
import json
import zipfile
from collections import namedtuple
from xml.sax.saxutils import escape, quoteattr

Row = namedtuple("Row", "id speaker start end text")


def clock(seconds, mark="."):
    whole, fraction = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{mark}{fraction:03}"


def lines(items):
    return "".join(f"{item}\n" for item in items)


def tabbed(rows):
    return lines("\t".join(map(str, row)) for row in rows)


def quoted(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def srt(rows):
    return lines(f"{n}\n{clock(r.start, ',')} --> {clock(r.end, ',')}\n{r.text}\n"
                 for n, r in enumerate(rows, 1))


def vtt(rows):
    return "WEBVTT\n\n" + lines(
        f"{clock(r.start)} --> {clock(r.end)}\n<v {r.speaker}>{escape(r.text)}\n" for r in rows)


def speakers(rows):
    return sorted({r.speaker for r in rows})


def aligned(name, first, second, text):
    return (f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="{name}" TIME_SLOT_REF1="{first}" '
            f'TIME_SLOT_REF2="{second}"><ANNOTATION_VALUE>{escape(text)}</ANNOTATION_VALUE>'
            '</ALIGNABLE_ANNOTATION></ANNOTATION>\n')


def eaf_document(slots, tiers, header='<HEADER TIME_UNITS="milliseconds"/>'):
    """`slots` maps names to times, or to None when they are unaligned."""
    order = lines(f'<TIME_SLOT TIME_SLOT_ID="{name}"'
                  + ("/>" if time is None else f' TIME_VALUE="{time}"/>')
                  for name, time in slots.items())
    return ('<?xml version="1.0" encoding="UTF-8"?>\n<ANNOTATION_DOCUMENT FORMAT="3.0">\n'
            f'{header}\n<TIME_ORDER>\n{order}</TIME_ORDER>\n{tiers}</ANNOTATION_DOCUMENT>\n')


def eaf(rows):
    slots = {f"{side}{r.id}": round(time * 1000)
             for r in rows for side, time in (("s", r.start), ("e", r.end))}
    return eaf_document(slots, lines(
        f'<TIER TIER_ID="orth@{name}" PARTICIPANT="{name}">\n'
        + "".join(aligned(r.id, f"s{r.id}", f"e{r.id}", r.text) for r in rows if r.speaker == name)
        + "</TIER>" for name in speakers(rows)))


def textgrid(rows):
    out = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "0", "99", "<exists>",
           len(speakers(rows))]
    for name in speakers(rows):
        own = [r for r in rows if r.speaker == name]
        out += ['"IntervalTier"', f'"{name}"', 0, 99, len(own) + 1, 0, own[0].start, '""']
        for r in own:
            out += [r.start, r.end, '"' + r.text.replace('"', '""') + '"']
    return lines(out)


def sheet_xml(rows):
    def cell(value):
        if isinstance(value, str) and value.startswith("<c"):
            return value
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return "<c/>" if value is None else f"<c><v>{value}</v></c>"
    return "<sheetData>" + "".join(f"<row>{''.join(map(cell, row))}</row>"
                                   for row in rows) + "</sheetData>"


def xlsx(sheets, **parts):
    """`sheets` maps names to rows or to XML. A cell that starts with <c is XML."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", '<workbook xmlns:r="r"><sheets>' + "".join(
            f'<sheet name={quoteattr(name)} r:id="r{n}"/>' for n, name in enumerate(sheets))
            + "</sheets></workbook>")
        archive.writestr("xl/_rels/workbook.xml.rels", "<Relationships>" + "".join(
            f'<Relationship Id="r{n}" Target="worksheets/{n}.xml"/>' for n in range(len(sheets)))
            + "</Relationships>")
        for n, rows in enumerate(sheets.values()):
            body = rows if isinstance(rows, str) else sheet_xml(rows)
            archive.writestr(f"xl/worksheets/{n}.xml", f"<worksheet>{body}</worksheet>")
        for name, content in parts.items():
            archive.writestr(f"xl/{name}.xml", content)
    return out.getvalue()


def archive(name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr(name, content)
    return out.getvalue()


def ods_row(*cells):
    """A cell that starts with <table: is XML."""
    return "<table:table-row>" + "".join(
        cell if str(cell).startswith("<table:") else
        f"<table:table-cell><text:p>{escape(str(cell))}</text:p></table:table-cell>"
        for cell in cells) + "</table:table-row>"


def ods(sheets):
    """`sheets` maps names to the XML of their rows."""
    return archive("content.xml", "<office:document-content><office:body><office:spreadsheet>"
                   + "".join(f'<table:table table:name="{name}">{rows}</table:table>'
                             for name, rows in sheets.items())
                   + "</office:spreadsheet></office:body></office:document-content>")


def run(text):
    return f"<w:r><w:t>{escape(str(text))}</w:t></w:r>"


def paragraph(text):
    return f"<w:p>{run(text)}</w:p>"


def word_table(rows):
    """A row that is a string, or a cell that starts with <w:, is XML."""
    return "<w:tbl>" + "".join(row if isinstance(row, str) else "<w:tr>" + "".join(
        f"<w:tc>{cell if str(cell).startswith('<w:') else paragraph(cell)}</w:tc>" for cell in row)
        + "</w:tr>" for row in rows) + "</w:tbl>"


def docx(body):
    return archive("word/document.xml", f"<w:document><w:body>{body}</w:body></w:document>")


def flex_item(kind, text, system="xx"):
    return f'<item type="{kind}" lang="{system}">{escape(text)}</item>'


def flex_text(phrases, head=""):
    return (f"<interlinear-text>{head}<paragraphs><paragraph><phrases>{phrases}</phrases>"
            "</paragraph></paragraphs></interlinear-text>")


def flextext(rows):
    return "<document>" + flex_text(lines(
        f'<phrase speaker="{r.speaker}" begin-time-offset="{round(r.start * 1000)}" '
        f'end-time-offset="{round(r.end * 1000)}"><words>'
        + "".join(f"<word>{flex_item('txt', word)}</word>" for word in r.text.split())
        + "</words></phrase>" for r in rows)) + "</document>"


def ctm(rows):
    def words(r):
        step = (r.end - r.start) / len(r.text.split())
        return lines(f"talk A {r.start + n * step:.3f} {step:.3f} {word}"
                     for n, word in enumerate(r.text.split()))
    return "".join(map(words, rows))


def with_ids(rows):
    """The formats that name their segments, as file names and contents."""
    table = [Row._fields, *rows]
    return {
        "a.tsv": tabbed(table),
        "a.csv": quoted(table),
        "semicolons.csv": quoted(table, delimiter=";"),
        "quoted.tsv": quoted(table, delimiter="\t"),
        "a.jsonl": lines(json.dumps(r._asdict()) for r in rows),
        "array.json": json.dumps([r._asdict() for r in rows], indent=1, ensure_ascii=False),
        "keyed.json": json.dumps({r.id: r.text for r in rows}),
        "nemo.json": lines(json.dumps({"audio_filepath": r.id, "duration": 1, "text": r.text})
                           for r in rows),
        "voice.tsv": tabbed([("client_id", "path", "sentence_id", "sentence", "segment"),
                             *((r.speaker, r.id, "f0", r.text, "") for r in rows)]),
        "kaldi.txt": lines(f"{r.id} {r.text}" for r in rows),
        "a.trn": lines(f"{r.text} ({r.id})" for r in rows),
        "a.xlsx": xlsx({"data": table}),
        "a.ods": ods({"data": "".join(ods_row(*row) for row in table)}),
        "table.docx": docx(word_table(table)),
        "kaldi.docx": docx("".join(paragraph(f"{r.id} {r.text}") for r in rows)),
    }


def with_times(rows):
    """The formats that have times in the place of ids."""
    return {
        "a.srt": srt(rows),
        "a.vtt": vtt(rows),
        "a.eaf": eaf(rows),
        "a.flextext": flextext(rows),
        "a.TextGrid": textgrid(rows),
        "whisper.json": json.dumps({"text": "", "segments": [
            {"id": n, "start": r.start, "end": r.end, "text": " " + r.text}
            for n, r in enumerate(rows)]}),
        "whisper.tsv": tabbed([("start", "end", "text"), *(
            (round(r.start * 1000), round(r.end * 1000), r.text) for r in rows)]),
        "export.txt": tabbed((f"orth@{r.speaker}", r.speaker, clock(r.start), f"{r.start:.2f}",
                              clock(r.end), f"{r.end:.2f}", r.text) for r in rows),
        "a.stm": lines(f"talk A {r.speaker} {r.start:.2f} {r.end:.2f} <o> {r.text}" for r in rows),
    }
