"""Writers of plans and tables of any size."""
import json
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

Writer = Callable[[Path], None]
PIECE_BYTES = 1_000_000


def text(pieces: Iterable[str]) -> Writer:
    def write(path: Path) -> None:
        with path.open("w", encoding="utf-8") as file:
            file.writelines(pieces)
    return write


def table(header: str, rows: int, row: Callable[[int], str]) -> Writer:
    return text(chain([header + "\n"], (row(index) + "\n" for index in range(rows))))


def plan(**parts: object) -> Writer:
    return text([json.dumps({"format": 1, **parts})])


def padded(start: str, size_bytes: int, end: str = "", filler: str = " " * PIECE_BYTES) -> Iterator[str]:
    """Whole fillers and then spaces bring it to exactly that size."""
    fillers, spaces = divmod(size_bytes - len(start) - len(end), len(filler))
    return chain([start], (filler for _ in range(fillers)), [" " * spaces, end])


WORKBOOK_PARTS = {"xl/workbook.xml": '<workbook><sheet name="One" id="a"/></workbook>',
                  "xl/_rels/workbook.xml.rels": '<r><Relationship Id="a" Target="sheet.xml"/></r>'}


def workbook(sheet: Iterable[str]) -> Writer:
    def write(path: Path) -> None:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in WORKBOOK_PARTS.items():
                archive.writestr(name, content)
            with archive.open("xl/sheet.xml", "w") as part:
                for piece in sheet:
                    part.write(piece.encode())
    return write


def sheet_row(*cells: object) -> str:
    return "<row>" + "".join(f'<c t="str"><v>{cell}</v></c>' for cell in cells) + "</row>"


def fault(index: int) -> tuple[str, str, int]:
    return f"node{index * 7919 % 20_000}", f"{index % 3650}.{index % 97:04}", index % 48


def faults_csv(rows: int) -> Writer:
    return table("node,day,repair hours", rows, lambda index: ",".join(map(str, fault(index))))


def faults_json(rows: int) -> Writer:
    return table("", rows, lambda index: json.dumps(dict(zip(("node", "day", "repair hours"), fault(index)))))


def faults_xlsx(rows: int) -> Writer:
    return workbook(chain(["<w>", sheet_row("node", "day", "repair hours")],
                          (sheet_row(*fault(index)) for index in range(rows)), ["</w>"]))


def power_trace(rows: int) -> Writer:
    return table("time (ms),kW", rows, lambda index: f"{index * 100},{500 + index % 7 * 50}")


def job_trace(rows: int) -> Writer:
    return table("submit_s,duration_s,nodes", rows, lambda index: f"{index * 40},{600 + index % 977},{1 << index % 6}")


def matrix(ports: int) -> Writer:
    """Each port sends to eight others."""
    return table("", ports, lambda row: ",".join(str(1 + row % 9 if (column - row) % ports < 8 else 0)
                                                 for column in range(ports)))


def quote(lines: int) -> Writer:
    return table("item,quantity,unit price", lines, lambda index: f"Service {index},1,{index}")
