from datetime import date

from openpyxl import Workbook

from saves.library.import_batch import read_files


def imported(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return read_files([path])


def test_a_sheet_is_a_party_named_after_its_file(tmp_path):
    rows = [["Our party"], [], [None, "Name", "HP", "AC"], [None, "Aria", "24/28", 15.0], [None, "Bron", 31, 18]]
    batch = imported(tmp_path / "Wardens.xlsx", Sheet1=rows, Sheet2=[])
    assert [(each.name, each.sheet.hp, each.sheet.ac) for each in batch.creatures] == [
        ("Aria", 24, 15),
        ("Bron", 31, 18),
    ]
    assert ([band.name for band in batch.bands], batch.notes) == (["Wardens"], [])


def test_each_sheet_is_its_own_party_and_what_is_not_read_is_named(tmp_path):
    wardens = [["Name", "HP"], ["Aria", "=20+8"], ["Cael", date(2024, 12, 20)]]
    batch = imported(
        tmp_path / "all.xlsx", Wardens=wardens, Rivals=[["Name", "HP"], ["Dain", "1,200"]], Loot=[["Gold"]]
    )
    assert [(band.name, band.members[0].sheet.hp) for band in batch.bands] == [("Wardens", None), ("Rivals", 1200)]
    assert [each.where for each in batch.notes] == ["sheet (Wardens)", "sheet (Loot), which is left out"]
    assert "turned it into a date" in batch.skipped[0].why
