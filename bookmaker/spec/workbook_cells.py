"""A script that turns a workbook on stdin into JSON on stdout: each visible sheet's rows of text.

It runs in a process of its own, since a few bytes can describe a sheet of billions of cells, and
calamine ends the whole process when it can't allocate them.
"""

import json
import sys
from contextlib import suppress
from io import BytesIO
from itertools import islice


def _text(value: object, longest: int) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value)[:longest]


def main(memory: int, most_sheets: int, most_rows: int, most_columns: int, longest: int) -> None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # not every system has this limit
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    workbook = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
    names = [
        sheet.name
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    sheets = {}
    for name in names[:most_sheets]:
        sheet = workbook.get_sheet_by_name(name)
        first_line = sheet.start[0] + 1 if sheet.start else 1
        rows = (
            (line, [_text(value, longest) for value in values[:most_columns]])
            for line, values in enumerate(sheet.to_python(), first_line)
            if any(value != "" for value in values)
        )
        sheets[name] = list(islice(rows, most_rows))
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
