"""A twelve-skill character on a phone: what is in sight, and how many taps things take."""

from playwright.sync_api import expect

# Whatever of the selector is not wholly on screen, inside every pane that scrolls around it.
OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
  const box = element.getBoundingClientRect();
  const panes = [document.documentElement, element.closest("#playing, .chip-row, .unfolded")];
  return !box.height || panes.filter(Boolean).some((pane) => {
    const { top, bottom, left, right } = pane.getBoundingClientRect();
    return box.top < top - 1 || box.bottom > bottom + 1
      || box.left < left - 1 || box.right > right + 1;
  });
}).map((element) => element.textContent)"""
CUT_SHORT = """() => [...document.querySelectorAll(".chip-row .in-force > span:first-child")]
  .filter((label) => label.scrollWidth > label.clientWidth + 1
    || label.scrollHeight > label.clientHeight + 1)
  .map((label) => label.textContent)"""
BROKEN_TABS = """(percent) => {
  document.documentElement.style.fontSize = percent + "%";
  return [...document.querySelectorAll("#navigation span")].filter((label) => {
    const text = new Range();
    text.selectNodeContents(label);
    const [line, ...more] = text.getClientRects();
    const tab = label.parentElement.getBoundingClientRect();
    return more.length || line.left < Math.max(tab.left, 0) - 1
      || line.right > Math.min(tab.right, innerWidth) + 1;
  }).map((label) => label.textContent);
}"""
PINNED = "#ladder, #opposition, .chip-row > *, #odds .bar, #roll"


def skill(name):
    return f"[data-skill='{name}']"


def choose(role, name):
    return f"#role-{role} >> text={name}"


def test_a_sneak_a_lock_and_a_fight(phone):
    page = phone.start()
    phone.party()
    reka = {"game": "2d6", "attribute": 5, "light": "dim"}

    phone.touch(skill("Stealth"), "#open-add", "[value=dim]", "[value=alerted_target]")
    phone.touch("#open-against", choose("rival", "Észrevétel"))
    phone.roll({**reka, "skill": 6, "conditions": ["alerted_target"], "defender_skill": 4})

    phone.touch(skill("Locks"), ".ladder >> text=18", "#open-add", "[value=no_tools]")
    phone.touch("#tab-panel-support", choose("support", "Mechanics"), "#quick")
    lock = {**reka, "attribute": 6, "skill": 5, "difficulty": 18, "conditions": ["no_tools"]}
    lock |= {"support_attribute": 6, "support_skill": 4}
    phone.roll({**lock, "luck": 1})
    phone.roll(lock)

    phone.touch(skill("Sword"), "#open-against", choose("rival", "Kitérés"))
    attack = {**reka, "skill": 5, "defender_skill": 3}
    phone.roll(attack)
    phone.touch("#defend", skill("Dodge"))
    page.fill("[name=opponent_total]", "15")
    defence = {**reka, "skill": 4, "role": "defender", "opponent_total": 15}
    assert phone.roll({**defence, "passive": True}).dice == ()
    phone.roll(attack)

    phone.touch("#defend", "[name=defender_rolls]", "#open-add", "[value=impaired]", "#close-panel")
    page.fill("[name=opponent_total]", "15")
    phone.roll({**defence, "defender_rolls": True, "conditions": ["impaired"]})
    contest = {"defender_rolls": True, "defender_attribute": 4, "defender_light": "dim"}
    phone.roll({**attack, **contest, "conditions": ["impaired"]})
    expect(page.locator("#open-pools")).to_have_text("Luck 4")


def test_how_many_taps_things_take(phone):
    page = phone.start()
    phone.party()
    page.evaluate("addEventListener('pointerdown', () => window.taps++)")

    def taps(*controls):
        """Each has to be on screen as it is, with no scrolling."""
        page.evaluate("window.taps = 0")
        before = phone.latest_roll()
        for control in controls:
            assert page.evaluate(OUT_OF_SIGHT, control) == []
            phone.touch(control)
        assert phone.latest_roll() != before
        shown = (
            page.evaluate("window.taps"),
            page.inner_text(".about"),
            page.inner_text(".verdict p"),
        )
        if page.get_attribute("#result", "data-outcome") == "fumble":
            phone.touch("#undo")  # its effect makes it no ordinary result
        return shown[0], shown[1].removeprefix("Réka · "), shown[2].split()[-1]

    assert taps("#roll") == taps("#roll") == (1, "Sword", "14")
    assert taps(skill("Magic Resistance"), "#roll") == (2, "Magic Resistance", "14")
    assert taps("#quick", "#roll") == (2, "Magic Resistance", "14")
    expect(page.locator("#open-pools")).to_have_text("Luck 4")

    phone.touch(skill("Sword"), "#open-against", choose("rival", "Kitérés"), "#roll")
    phone.touch("#defend", skill("Dodge"))
    page.fill("[name=opponent_total]", "15")
    phone.touch("#roll")
    expect(page.locator("#defend")).to_have_text("Defend 12")
    assert page.evaluate(OUT_OF_SIGHT, "#defend") == []
    assert taps("#roll") == (1, "Sword · against Ödön", "11")
    assert taps(skill("Fire magic"), ".ladder [title=Hard]", "#roll") == (3, "Fire magic", "18")

    phone.panel("tools")
    page.fill("#save-name", "Master key")
    page.press("#save-name", "Enter")
    assert taps("#roll") == taps("#roll") == (1, "Master key", "18")
    assert taps(skill("Locks"), "#roll") == (2, "Locks", "18")
    assert taps("#picks button:not([data-skill])[aria-pressed]", "#roll") == (2, "Master key", "18")
    assert taps(".ladder [title='Very hard']", "#roll") == (2, "Master key", "24")
    page.select_option("#player", label="Sigrid")
    assert taps("#defend") == (1, "Sigrid", "12")
    assert taps(skill("Klatring"), "#roll") == (2, "Sigrid · Klatring", "10")


def in_any_language(page, script, argument=None):
    """All that the script finds in each of them."""
    each = f"(tag) => {{ speak(tag); return ({script})(argument).map((text) => [tag, text]); }}"
    return page.evaluate(f"(argument) => ['hu', 'nb', 'en'].flatMap({each})", argument)


def test_after_any_roll_all_that_shapes_the_next_one_is_in_sight(phone):
    phone.speak("en")
    page = phone.start()
    phone.party()

    def look(*faces, is_ordinary=False):
        for width, height in ((360, 640), (390, 664), (390, 780)):
            page.set_viewport_size({"width": width, "height": height})
            phone.touch("#real-dice")
            if page.locator("[data-action$=skip_follow_up]").count():
                phone.touch("[data-action$=skip_follow_up]")
            phone.touch(*(f"#key-{face}" for face in faces))
            assert in_any_language(page, OUT_OF_SIGHT, PINNED) == [], (
                "with the pad",
                height,
                faces,
            )
            phone.touch("#real-dice")
            assert in_any_language(page, OUT_OF_SIGHT, f"{PINNED}, .verdict") == [], (height, faces)
            assert in_any_language(page, CUT_SHORT) == [], (height, faces)
            assert page.locator(".chip-row").count() == 1
        if is_ordinary:
            assert page.locator("[data-skill]").count() == 12
            assert in_any_language(page, OUT_OF_SIGHT, "[data-skill], .verdict") == [], faces

    look(3, 4, is_ordinary=True)
    phone.touch(skill("Fire magic"))
    look(1, 1)
    phone.touch(skill("Locks"), "#open-add", "[value=dark]", "[value=no_tools]", "[value=impaired]")
    look(3, 4, is_ordinary=True)
    phone.touch("#open-add", "#tab-panel-support", choose("support", "Mechanics"))
    look(3, 4, 2, 5, is_ordinary=True)
    phone.touch("#open-against", "[name=defender_rolls]", choose("rival", "Mágiaellenállás"))
    phone.touch("#open-against", "#tab-panel-opponent", "[data-key=opponent_impaired]")
    phone.touch("[data-key=opponent_support_skill] + button")
    look(3, 4, 2, 5, 3, 4, 2, 5, is_ordinary=True)
    look(3, 4, 1, 1, 3, 4, 1, 1)

    chips = page.locator("[data-action$=take_off]")
    assert chips.locator("visible=true").count() < chips.count() == 6
    page.set_viewport_size({"width": 360, "height": 640})
    phone.touch("#open-in-force")
    assert in_any_language(page, OUT_OF_SIGHT, f"{PINNED}, [data-action$=take_off]") == []

    page.select_option("#player", label="Sigrid")
    look(3, is_ordinary=True)
    look(10, is_ordinary=True)
    phone.touch("#open-add", *(f"[name={name}]" for name in ("in_combat", "resisted", "advantage")))
    look(20)

    phone.resize(667, 375)
    phone.touch("[data-skill] >> nth=-1", "#real-dice")
    if page.locator("[data-action$=skip_follow_up]").count():
        phone.touch("[data-action$=skip_follow_up]")
    phone.touch("#key-3")
    assert in_any_language(page, OUT_OF_SIGHT, ".verdict, .key, #roll") == []

    for name in ("Sigrid", "Réka"):
        phone.resize(568, 320)
        page.select_option("#player", label=name)
        phone.touch("#key-3", "#key-4")
        assert in_any_language(page, OUT_OF_SIGHT, ".verdict h2, .key, .ladder > *, #roll") == [], (
            name
        )

    # The current tab is bold, and so wider.
    for tab in ("history", "characters"):
        phone.touch(f"#tab-{tab}")
        for size in ((667, 375), (320, 568)):
            phone.resize(*size)
            for percent in (200, 150, 100):
                assert in_any_language(page, BROKEN_TABS, percent) == [], (size, percent)


def test_a_first_visit_needs_no_scrolling_on_a_small_phone_nor_does_any_outcome(phone):
    phone.speak("en")
    page = phone.start()
    for game in ("2d6", "d20"):
        phone.touch(f"label:has(#game-{game})")
        for size in ((320, 568), (390, 664)):
            phone.resize(*size)
            shown = f"{PINNED}, .invitation, #check :is(.stepper, .segments)"
            shown += ", .option, [role=switch]" * (size == (390, 664))
            assert in_any_language(page, OUT_OF_SIGHT, shown) == [], (game, size)

    phone.touch("label:has(#game-2d6)")
    phone.resize(390, 780)
    for faces in ((1, 2), (3, 4), (6, 6), (1, 1)):
        phone.throw(*faces)
        expect(page.locator("#result [data-face]").last).to_have_attribute(
            "data-face", str(faces[1])
        )
        assert page.evaluate("playing.scrollHeight - playing.clientHeight") == 0, faces


def test_enter_in_a_field_waits_for_the_players_dice(phone):
    page = phone.start()
    phone.touch("#real-dice")
    page.fill("[name=luck]", "1")
    page.press("[name=luck]", "Enter")
    expect(page.locator("#key-1")).to_be_focused()
    expect(page.locator("#result")).to_have_count(0)


def test_a_double_tap_on_a_helping_skill_does_not_pick_the_skill_that_comes_under_it(phone):
    page = phone.start()
    phone.party()
    phone.panel("support")
    phone.double_tap(choose("support", "Notice"))
    expect(page.locator("#chips")).to_contain_text("Notice helps")
    expect(page.locator("#picks [aria-pressed=true]")).to_have_text("Sword 5")


def test_the_skills_and_the_gold_button_stay_where_they_are_whatever_is_rolled(phone):
    page = phone.start()
    phone.party()
    phone.resize(390, 664)
    places = """() => [picks, document.querySelector(".result")]
      .map((box) => JSON.stringify(box.getBoundingClientRect()))
      .concat(roll.getBoundingClientRect().x)"""
    first = page.evaluate(places)
    for name, faces in (
        ("Locks", (3, 4)),
        ("Sword", (6, 6)),
        ("Notice", (1, 1)),
        ("Fire magic", (1, 1)),
    ):
        phone.touch(skill(name))
        phone.throw(*faces)
        assert page.evaluate(places) == first, name
        assert page.evaluate(OUT_OF_SIGHT, "#correct, #undo") == []
    phone.touch("[data-offer='own.damage']")
    assert page.evaluate(places) == first


def test_the_smallest_phone_shows_the_verdict_and_what_is_in_force_beside_the_pad(phone):
    phone.speak("hu")
    page = phone.start()
    phone.party()
    phone.resize(320, 568)
    phone.touch(skill("Locks"), "#open-add", "[value=dark]", "[value=no_tools]", "#close-panel")
    phone.touch("#real-dice", "#key-6", "#key-6", "#quick")
    assert page.evaluate(OUT_OF_SIGHT, f"{PINNED}, .verdict, .key") == []
    page.select_option("#player", label="Sigrid")
    phone.touch("#open-add", "[name=resisted]", "#close-panel", "#key-3", "#key-4")
    assert page.evaluate(OUT_OF_SIGHT, f"{PINNED}, .verdict, .key") == []
