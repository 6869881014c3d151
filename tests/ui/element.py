"""HTML to look through. lxml parses and selects in C, which the long journeys need."""

from functools import cache

from cssselect import HTMLTranslator
from lxml import etree, html


@cache
def _inside(selector):
    return etree.XPath(HTMLTranslator().css_to_xpath(selector, prefix="descendant::"))


_IS_HIDDEN = etree.XPath("boolean(ancestor-or-self::*[@hidden])")


class Element(html.HtmlElement):
    def __getitem__(self, attribute):
        return self.attrib[attribute]

    def __contains__(self, attribute):
        return attribute in self.attrib

    def __bool__(self):
        return True

    @property
    def words(self):
        return " ".join(" ".join(self.itertext()).split())

    @property
    def is_hidden(self):
        return _IS_HIDDEN(self)

    def select(self, selector):
        return _inside(selector)(self)

    def select_one(self, selector):
        return next(iter(self.select(selector)), None)


_PARSER = etree.HTMLParser()
_PARSER.set_element_class_lookup(etree.ElementDefaultClassLookup(element=Element))


def parse(page):
    return etree.fromstring(f"<body>{page}</body>", _PARSER)
