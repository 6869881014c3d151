"""The tour's stops on the GM's table, and those for damage."""

from tests.ui.fights import FUMBLES, backup_file, war_party


def stops(phone, visit):
    page = phone.page

    def row(name, control):
        return f"[data-combatant='{name}'] {control}"

    visit("arrivals")
    page.set_input_files(
        "#file", backup_file(war_party()._replace(settings={"d20": {"own_table": FUMBLES}}))
    )
    phone.touch("#take-in", "#tab-characters", "[data-play='Anna']")
    visit("table")
    yield "before a fight"
    phone.touch("[id='torch+10']", "#join-all", row("Guard 2", "button.aim"))
    phone.touch(row("Anna", ".who"), row("Guard 2", "button.aim"))
    phone.throw(5, 5, 1, 2)
    phone.touch("#open-result", row("Guard 2", ".counter"))
    yield "damage that has landed"
    phone.touch("#open-result", row("Anna", ".who"))
    phone.throw(5, 5)
    phone.touch("#next-turn", row("Anna", ".who"))
    page.select_option("#attack", label="Bow")
    phone.throw(5, 5)
    yield "damage that waits, and a hit with no formula"
    for panel in ("order", "more", "end"):
        phone.touch(f"#open-{panel}")
        yield f"fight's {panel}"
    phone.touch(row("Guard 1", ".who"), "#together")
    yield "a group's targets"
    phone.touch("#open-more", "#game-d20", "#join-all", row("Liv", ".who"))
    phone.touch(row("Guard 1", "button.aim"))
    phone.throw(1)
    phone.touch("[data-offer$=own_table]", "#open-torch")
    yield "fumble table"
