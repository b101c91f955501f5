"""Workbooks of a few kilobytes whose contents need gigabytes, in each format that is read."""

import io
import struct
import zipfile

RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NUMBER_CELL = '<table:table-cell office:value-type="float" office:value="1"{}/>'


def make_zip(parts):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return output.getvalue()


def make_relationship(kind, target):
    return (
        f'<Relationships><Relationship Id="rId1" Type="{RELATIONSHIPS}/{kind}" Target="{target}"/>'
        "</Relationships>"
    )


def make_xlsx(rows, *, shared_string="a", after_rows=""):
    sheets = '<sheets><sheet name="one" sheetId="1" r:id="rId1"/></sheets>'
    return make_zip(
        {
            "_rels/.rels": make_relationship("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{RELATIONSHIPS}">{sheets}</workbook>',
            "xl/_rels/workbook.xml.rels": make_relationship("worksheet", "worksheets/sheet1.xml"),
            "xl/worksheets/sheet1.xml": (
                f"<worksheet><sheetData>{rows}</sheetData>{after_rows}</worksheet>"
            ),
            "xl/sharedStrings.xml": f"<sst><si><t>{shared_string}</t></si></sst>",
        }
    )


def make_ods(rows):
    table = f'<table:table table:name="one">{rows}</table:table>'
    return make_zip(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
            "content.xml": f"<office:document-content>{table}</office:document-content>",
        }
    )


def make_shared_string_xlsx():
    """200,000 cells that refer to one string of 30,000 letters."""
    row = "<row>" + '<c t="s"><v>0</v></c>' * 10 + "</row>"
    return make_xlsx(row * 20_000, shared_string="a" * 30_000)


def make_far_cell_xlsx():
    """Single quotes hide the far cell's address from a search of the XML."""
    return make_xlsx("<row><c><v>1</v></c></row><row r='900000'><c r='CV900000'><v>1</v></c></row>")


def make_merged_text_xlsx():
    """One long string, merged down 100,000 rows."""
    rows = '<row><c t="s"><v>0</v></c><c><v>1</v></c></row>'
    rows += '<row r="100000"><c r="B100000"><v>1</v></c></row>'
    merged = '<mergeCells><mergeCell ref="A1:A100000"/></mergeCells>'
    return make_xlsx(rows, shared_string="a" * 30_000, after_rows=merged)


def make_zip_bomb():
    return make_zip({"xl/worksheets/sheet1.xml": bytes(201 * 2**20)})


def make_understated_zip_bomb():
    """The directory declares 100 bytes for a part of 300 MB."""
    content = bytearray(make_zip({"xl/worksheets/sheet1.xml": bytes(300 * 2**20)}))
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, 100)
    return bytes(content)


def make_far_cell_ods():
    first = f"<table:table-row>{NUMBER_CELL.format('')}</table:table-row>"
    gap = '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/>'
    last = f'<table:table-cell table:number-columns-repeated="90"/>{NUMBER_CELL.format("")}'
    return make_ods(f"{first}{gap}</table:table-row><table:table-row>{last}</table:table-row>")


def make_repeated_rows_ods():
    cells = NUMBER_CELL.format(' table:number-columns-repeated="90"')
    return make_ods(
        f'<table:table-row table:number-rows-repeated="1000000">{cells}</table:table-row>'
    )


def make_far_cell_xls():
    """BIFF8 records, with numbers in A1 and IV65536, as the one stream of a compound file."""

    def pack_record(kind, data=b""):
        return struct.pack("<HH", kind, len(data)) + data

    def pack_start(kind):
        return pack_record(0x0809, struct.pack("<HH12x", 0x0600, kind))

    sheet_entry = pack_record(0x0085, struct.pack("<IBBBB3s", 39, 0, 0, 3, 0, b"one"))
    cells = (struct.pack("<HHHd", *address, 0, 1) for address in [(0, 0), (65_535, 255)])
    stream = pack_start(0x05) + sheet_entry + pack_record(0x000A) + pack_start(0x10)
    stream += b"".join(pack_record(0x0203, cell) for cell in cells) + pack_record(0x000A)

    def pack_entry(name, kind, child, sector, size):
        encoded = (name + "\0").encode("utf-16-le")
        fields = encoded, len(encoded), kind, 1, -1, -1, child, sector, size
        return struct.pack("<64sHBBiii36xiQ", *fields)

    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16xHHHHH6xIIIIIiIiII", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, -2, 0, -2, 0, 0
    )
    allocation_table = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    directory = pack_entry("Root Entry", 5, 1, -2, 0) + pack_entry("Workbook", 2, -1, 2, 4096)
    sectors = header.ljust(512, b"\xff"), allocation_table.ljust(512, b"\xff")
    return b"".join([*sectors, directory.ljust(512, b"\0"), stream.ljust(4096, b"\0")])


def make_far_cell_xlsb():
    """Numbers in A1 and at row 1,000,000 of column 100."""

    def pack_record(kind, data=b""):
        code = bytes([kind]) if kind < 128 else bytes([kind & 127 | 128, kind >> 7])
        return code + bytes([len(data)]) + data

    def pack_text(text):
        return struct.pack("<I", len(text)) + text.encode("utf-16-le")

    book = pack_record(0x9C, struct.pack("<II", 0, 1) + pack_text("rId1") + pack_text("one"))
    sheet = pack_record(0x81) + pack_record(0x94, bytes(16)) + pack_record(0x91)
    for row, column in [(0, 0), (999_999, 99)]:
        sheet += pack_record(0x00, struct.pack("<I13x", row))
        sheet += pack_record(0x05, struct.pack("<IId", column, 0, 1))
    return make_zip(
        {
            "xl/workbook.bin": book + pack_record(0x90) + pack_record(0x84),
            "xl/_rels/workbook.bin.rels": make_relationship("worksheet", "worksheets/sheet1.bin"),
            "xl/worksheets/sheet1.bin": sheet + pack_record(0x92),
        }
    )


HOSTILE_WORKBOOKS = {
    make.__name__.removeprefix("make_"): make
    for make in (
        make_shared_string_xlsx,
        make_far_cell_xlsx,
        make_merged_text_xlsx,
        make_zip_bomb,
        make_understated_zip_bomb,
        make_far_cell_ods,
        make_repeated_rows_ods,
        make_far_cell_xls,
        make_far_cell_xlsb,
    )
}
