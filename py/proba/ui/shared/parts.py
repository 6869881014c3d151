"""The Screen that a view returns, and parts that most screens have."""

from typing import NamedTuple

from proba.markup import Call, IconName, Translator, aria_bool, button, cached, icon
from proba.markup import html as h
from proba.ui.context import Page


class Screen(NamedTuple):
    heading: str
    body: h.Node
    tools: h.Node = None
    back: str | None = None  # the screen that this one is a part of
    switcher: h.Node = None  # lies over the heading


def column(*content: h.Node) -> h.Element:
    """The scrolling body of a screen. It takes focus, so that keys scroll it."""
    return h.div(".scroller.page", tabindex=0)[content]


def details(title: str, content: h.Node, element_id: str) -> h.Element:
    """What few players need."""
    return h.details(".more", id=element_id)[h.summary[title, icon("chevron-down")], content]


def link(address: str, symbol: IconName, words: str, classes: str = "chip") -> h.Element:
    return h.a(class_=classes, href=f"#/{address}")[icon(symbol), words]


def icon_link(address: str, symbol: IconName, label: str, **attributes: h.Attribute) -> h.Element:
    anchor = h.a(".icon-button", href=f"#/{address}", aria_label=label, title=label, **attributes)
    return anchor[icon(symbol)]


def worded(symbol: IconName, word: str) -> h.Node:
    """For an icon button whose icon alone cannot be guessed."""
    return [icon(symbol), h.small[word]]


@cached
def worded_button(
    call: Call, symbol: IconName, word: str, label: str, **attributes: h.Attribute
) -> h.Element:
    # Whoever steers by voice says the word that they see.
    is_said = word.casefold() in label.casefold().replace(":", " ").split()
    label = label if is_said else f"{word}: {label}"
    frame = button(call, "icon-button worded", aria_label=label, title=label, **attributes)
    return frame[worded(symbol, word)]


def undo_button(text: Translator, call: Call, label: str, button_id: str) -> h.Node:
    return worded_button(call, "undo-2", text("undo"), label, id=button_id)


def redo_button(text: Translator, call: Call, button_id: str) -> h.Node:
    return worded_button(call, "redo-2", text("redo"), text("redo"), id=button_id)


def settings_link(text: Translator) -> h.Element:
    return icon_link("settings", "settings", text("screen.settings"))


@cached
def tray_link(text: Translator) -> h.Element:
    label = f"{text('tray.open.short')}: {text('tray.open')}"
    anchor = h.a("#open-tray.icon-button.worded", href="#/dice", aria_label=label, title=label)
    return anchor[worded("dice-5", text("tray.open.short"))]


@cached
def real_dice_button(text: Translator, toggle: Call, *, is_on: bool) -> h.Element:
    label, pressed = text("pad.toggle"), aria_bool(is_on)
    return button(
        toggle, "captioned", id="real-dice", aria_label=label, title=label, aria_pressed=pressed
    )[icon("hand"), h.span[text("pad.toggle.short")]]


def empty_state(text: Translator, picture: h.Node, key: str, way_on: h.Node = None) -> h.Element:
    """Its link is to the Roll screen, unless `way_on` is another link, or False for none."""
    way_on = link("roll", "dices", text("empty.go_roll")) if way_on is None else way_on
    return h.div(".empty")[picture, h.h2[text(f"{key}.title")], h.p[text(f"{key}.body")], way_on]


def bin_link(page: Page, classes: str = "chip") -> h.Element:
    return link("bin", "trash-2", page.text("bin.link", number=len(page.campaign.bin)), classes)
