import pytest

from proba import InvalidCheck
from proba.campaign.state import OWN_TABLE
from proba.paste.roll_table import LONGEST, read_table

DROP, TRIP, BREAK = "Drop it, and duck; now", "1d6 damage", "The blade breaks"
ROWS = [(1, 3, DROP), (4, 4, TRIP), (5, 6, BREAK)]


def rows_of(text):
    return [row[:3] for row in read_table(text).rows]


@pytest.mark.parametrize(
    "shape",
    [
        "1-3 {}\n4 {}\n5-6 {}",
        "1–3: {}\n4: {}\n5—6: {}",
        "1−3. {}\n4. {}\n5..6. {}",
        "1-3) {}\n4) {}\n(5-6) {}",
        "1 - 3;{}\n4;{}\n5 - 6;{};;",
        "1-3 - {}\n4 - {}\n5 to 6 – {}",
        "1-3\t{}\n4\t{}\t\n\t\n5-6\t{}",
        "1\t3\t{}\n4\t\t{}\n5\t6\t{}",
        "from;to;what\n1;3;{}\n4;;{}\n5;6;{}",
        '1,3,"{}"\n4,4,{}\n5,6,{}',
        '"1-3","{}"\n"4","{}"\n"5-6","{}"',
        '"1";"3";"{}"\n"4";"";"{}"\n"5";"6";"{}"',
        "| d6 | Result |\n|:--|---|\n| 1-3 | {} |\n| **4** | {} |\n| 5-6 | {} |",
        "```text\n1-3 = {}\n4 = {}\n5-6 = {}\n```",
        "- 1-3 {}\n* 4 {}\n• 5-6 {}",
        "\ufeffFumbles\r\n\r\nRoll Result\r\n01-03\xa0{}\r\n\r\n 04 {}\r\n05-06 {}\r\n",
        "1-3\n{}\n4\n{}\n5-6\n{}",
        "1-3 {}\n4 {}\n5 eller 6: {}",
        "7. táblázat: Balsiker\n1-3 {}\n4 {}\n5-6 {}",
        "5-6 {2}\n4 {1}\n1-3 {0}",
        "| Fumbles | | |\n|-|-|-|\n| 1-3 | 4 | 5-6 |\n| {} | {} | {} |",
        "d6\t1-3\t4\t5-6\nResult\t{}\t{}\t{}",
        '<div class="wide">\n1-3 [{}](../rules/drop.md)\n4 {}\n5-6 {}{{ #fumbles}}\n</div>',
    ],
)
def test_rows_as_people_paste_them(shape):
    text = shape.format(DROP, TRIP, BREAK)
    assert rows_of(text) == ROWS
    assert read_table(text).formula == "1d6"


@pytest.mark.parametrize(
    ("text", "second"),
    [
        ("1 Trip\n2 Your blade\nbreaks in two", "Your blade breaks in two"),
        ("1 Trip\n2 It breaks.\n   Find another.", "It breaks. Find another."),
        ('1;Trip\n2;"Lose\n2 ""rounds"""', 'Lose 2 "rounds"'),
        ('1 Trip\n2 "Oops", you say', '"Oops", you say'),
        ('1 Trip\n2: "Oops"', "Oops"),
        ("1 - Trip\n2 - 3 rounds lost", "3 rounds lost"),
        ("1\tTrip\n2\t−2 to hit", "−2 to hit"),
        ("1,Trip\n2,3 rounds lost", "3 rounds lost"),
        ("1\tTrip\n2\tFall\tLose a turn", "Fall · Lose a turn"),
        ("| 1 | Trip |\n| 2 | Fall \\| slide |", "Fall | slide"),
        ("| 1 | Trip |\n| 2 | Fall |\n| | and slide |", "Fall · and slide"),
        ("Trip\n<Roll twice>", "<Roll twice>"),
        ("1 Trip\n2 <b>{x}</b> =A1", "<b>{x}</b> =A1"),
    ],
)
def test_the_text_of_a_row(text, second):
    assert rows_of(text) == [(1, 1, "Trip"), (2, 2, second)]


@pytest.mark.parametrize(
    ("text", "title", "formula"),
    [
        ("1-10 a\n11-20 b", "", "1d20"),
        ("2-7 a\n8-12 b", "", "2d6"),
        ("3-10 a\n11-18 b", "", "3d6"),
        ("01-50 a\n51-00 b", "", "1d100"),
        ("01-99 a\n00 b", "", "1d100"),
        ("00-49 a\n50-99 b", "", "1d100-1"),
        ("1-8 a\n9-0 b", "", "1d10"),
        ("# Balsiker (2K6)\n1-7 a\n8-12 b", "Balsiker (2K6)", "2d6"),
        ("2d6 fumbles\nd20\tResult\n1-7\ta\n8-20\tb", "2d6 fumbles", "1d20"),
        ("Tabber;;\nt8 + t12;Hva\n2-7;a\n8-20;b", "Tabber", "1d8+1d12"),
        ("d%,Result\n1-7,a\n8+,b", "", "1d100"),
        ("7.2 Table T1:\n1-2 a\n3-4 b", "7.2 Table T1", "1d4"),
    ],
)
def test_the_title_and_the_dice(text, title, formula):
    assert read_table(text)[:2] == (title, formula)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("|1|2|3|\n|2 eels|5 crabs|9 gulls|", ["2 eels", "5 crabs", "9 gulls"]),
        ("|1|2|\n|Eel|Crab|\n|3|4|\n|Gull|Seal|", ["Eel", "Crab", "Gull", "Seal"]),
        ("1 2 eels\nin a pot\n2 A crab", ["2 eels in a pot", "A crab"]),
        ("1\t2\t3\n2\t4\t6", ["2 · 3", "4 · 6"]),
    ],
)
def test_numbers_run_across_only_where_they_cannot_run_down(text, rows):
    assert [row.text for row in read_table(text).rows] == rows


FACES = range(1, 7)
PAIRS = [(tens, ones) for tens in FACES for ones in FACES]


@pytest.mark.parametrize(
    "text",
    [
        *(
            head + "\n".join(row.format(*pair) for pair in PAIRS)
            for head, row in [
                ("| d6 | d6 | Isle |\n", "| {0} | {1} | Isle{0}{1} |"),
                ("", "{0}-{1} Isle{0}{1}"),
                ("Roll 2d6, tens first\n", "{0}{1} Isle{0}{1}"),
            ]
        ),
        *(
            f"|{corner}|1|2|3|4|5|6|"
            + "".join(f"\n|{a}|" + "".join(f"Isle{a}{b}|" for b in FACES) for a in FACES)
            for corner in ("d6", " ")
        ),
    ],
    ids=["columns", "dash", "named 2d6", "grid", "grid with no corner"],
)
def test_a_d66_with_its_dice_apart(text):
    assert read_table(text).formula == "1d66"
    assert rows_of(text) == [(10 * a + b, 10 * a + b, f"Isle{a}{b}") for a, b in PAIRS]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("|d4|Eels|Crabs|Gulls|\n|1-3|–|2d4||\n|4|1|1|1|", "Crabs: 2d4"),
        ("d2\tMay\tJune\tJuly\n1\tEel\t\tCod\n2\tCod\tEel\tEel", "May: Eel · July: Cod"),
        ("|d4|Eels|Crabs|Gulls|\n|1-3|–|–|–|\n|4|1|1|1|", "– · – · –"),
        ("|d4|Catch|Mood|\n|1-3|Eel|Cross|\n|4|Crab|Shy|", "Eel · Cross"),
        ("|Low|Catch|High|Prize|\n|1|Eel|3|Gull|\n|2|Crab|4|Seal|", "Eel"),
    ],
)
def test_a_cell_keeps_the_heading_that_it_needs(text, first):
    assert read_table(text).row(1) == first


@pytest.mark.parametrize("above", ["", "Beasts\n\n"])
@pytest.mark.parametrize("mark", ["\t", " | ", ";", ","])
@pytest.mark.parametrize(
    ("table", "ends"),
    [
        ("1/Rat/1-3 2/Wolf/4-5 3/Ogre/6", [3, 5, 6]),
        ("Level/Beast/d6 1/Rat/1-3 2/Wolf/4-5 3/Ogre/6", [3, 5, 6]),
        ("Beast/Roll/Level Rat/1-3/1 Wolf/4-5/2 Ogre/6/3", [3, 5, 6]),
        ("HP/Beast/% 4/Rat/01-50 9/Wolf/51-99 30/Ogre/00", [50, 99, 100]),
        ("Level/Beast/d3 3/Rat/1 2/Wolf/2 1/Ogre/3", [1, 2, 3]),
        ("Beasts// Level/Beast/d6 ?/Rat/1-3 2/Wolf/4-5 3/Ogre/6", [3, 5, 6]),
        ("1/Rat/1-3 2/Wolf/4-5 3/Ogre/6 Total//", [3, 5, 6]),
        ("Beast/Min/Max/HP Rat/2/5/1 Wolf/6/8/9 Ogre/9/12/30", [5, 8, 12]),
        ("Rat/1-3 Wolf/4-5 Ogre/6", [3, 5, 6]),
        # In these the first column is the die's.
        ("1/Rat/1-4 2/Wolf/1-8 3/Ogre/2-12", [1, 2, 3]),
        ("d3/Beast/Number 1/Rat/1-3 2/Wolf/4-5 3/Ogre/6", [1, 2, 3]),
        ("1-2/Rat/1 3-5/Wolf/2-3 6/Ogre/4", [2, 5, 6]),
        ("1/Rat/3 2/Wolf/2 3/Ogre/1", [1, 2, 3]),
        ("Number/Beast/Dice 1/Rat/1d4 2/Wolf/1d6 3/Ogre/1d8", [1, 2, 3]),
    ],
)
def test_the_dice_may_have_any_column(table, ends, mark, above):
    rows = read_table(above + table.replace(" ", "\n").replace("/", mark)).rows
    assert [row.high for row in rows] == ends
    assert all(beast in row.text for row, beast in zip(rows, ("Rat", "Wolf", "Ogre"), strict=True))


@pytest.mark.parametrize("mark", ",;")
def test_the_cells_of_a_csv_with_a_header_are_parted(mark):
    text = 'd4/Find/Worth\n1-3/"Rope, old"/1 gp\n4/Lamp/5 gp'.replace("/", mark)
    assert rows_of(text) == [(1, 3, "Rope, old · 1 gp"), (4, 4, "Lamp · 5 gp")]


def test_an_instruction_above_the_rows_is_pointed_out():
    table = read_table("Wounds\nRoll 1d4 and add your scars.\nRoll Wound\n1-3 Cut\n4+ Break")
    assert (table.title, table.formula, table.left_out) == ("Wounds", "1d4", (2,))


def test_a_list_of_bullets_may_have_amounts():
    table = read_table("- Cheese\n- 1 torch\n- A letter\n- 2 coins")
    assert [row.text for row in table.rows] == ["Cheese", "1 torch", "A letter", "2 coins"]
    assert read_table("- 1 Trip\n- and fall\n- 2 Slip\n- and slide").formula == "1d2"


def test_ranges_that_go_on_from_the_first_column_stand_side_by_side():
    rows = rows_of("1 | Rat | 3-4 | Ogre\n2 | Wolf | 5-6 | Troll")
    assert rows == [(1, 1, "Rat"), (2, 2, "Wolf"), (3, 4, "Ogre"), (5, 6, "Troll")]


def test_a_number_beside_ranges_is_a_result():
    assert rows_of("|1-3|2|eels|\n|4|6|crabs|") == [(1, 3, "2 · eels"), (4, 4, "6 · crabs")]


def test_each_total_has_its_row():
    campaign = read_table("1-3 a\n4 b\n5-6 c")
    assert "".join(map(campaign.row, range(8))) == "aaaabccc"


@pytest.mark.parametrize(
    ("text", "problem", "details"),
    [
        ("Title\n\n1-3 a\n6 b", "gap", {"span": "4–5", "first": 3, "line": 4}),
        ("1-3 a\n3-6 b", "overlap", {"span": "3", "first": 1, "line": 2}),
        ("1-3 a\n6-4 b", "backwards", {"span": "6–4", "line": 2}),
        ("1-3 a\n\nb\n4-6 c", "number", {"line": 3, "part": "b"}),
        ("1-3 A.\nRanged\n4-6 C.", "number", {"line": 2, "part": "Ranged"}),
        ("| 1-6 | a |\n| – | b |", "number", {"line": 2, "part": "| – | b |"}),
        ("| 1-3 | 5-6 |\n| a | b |", "number", {"line": 2, "part": "| a | b |"}),
        ("|a|1-3|\n|b|4-6|\n\nRoll twice", "number", {"line": 4, "part": "Roll twice"}),
        (
            "a\t1-3\t1\nb\t—\t2\nc\t4-6\t3-6\nd\t7-8\t—",
            "number",
            {"line": 2, "part": "| — | b | 2"},
        ),
        ("1-3 a\n4-6", "text", {"line": 2, "span": "4–6"}),
        ("1-3 a\n4-6 " + "x" * 501, "row_long", {"line": 2, "limit": 500}),
        ("5-9 a\n10-20 b", "dice", {"span": "5–20"}),
        ("1 a\n3..-00 b", "gap", {"span": "2", "first": 1, "line": 2}),
        ("1 a", "dice", {"span": "1"}),
        ("d20\n1-9 a\n10-18 b", "short", {"dice": "d20", "line": 1, "span": "19–20"}),
        ("Only a title", "empty", {}),
        ("", "empty", {}),
        pytest.param("1-6 a" + "\n" * LONGEST, "long", {"limit": LONGEST}, id="long"),
    ],
)
def test_a_fault_is_named_with_its_line(text, problem, details):
    with pytest.raises(InvalidCheck) as raised:
        read_table(text)
    assert (raised.value.problem, raised.value.details) == (f"table_{problem}", details)


def test_the_longest_table_can_be_stored():
    text = "1-6 a".ljust(LONGEST, "\n")
    assert read_table(OWN_TABLE.field.accept("own_table", text)).row(1) == "a"


def test_a_first_row_that_begins_with_dice_is_no_title():
    table = read_table("1d4 wolves\nA pedlar\nFog\nA lost goat")
    assert (table.title, table.formula, table.rows[0].text) == ("", "1d4", "1d4 wolves")
    assert read_table("1d3 Omens\nA crow\nSmoke\nBells")[:2] == ("1d3 Omens", "1d3")
