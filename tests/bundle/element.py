"""Takes the place of tests/ui/element.py on the bundle, where lxml's native code cannot run."""

from bs4 import BeautifulSoup, Tag


class Element(Tag):
    def __contains__(self, attribute):
        return attribute in self.attrs

    def __eq__(self, other):
        return self is other

    def __hash__(self):
        return id(self)

    @property
    def tag(self):
        return self.name

    @property
    def words(self):
        return " ".join(self.get_text(" ").split())

    @property
    def is_hidden(self):
        return any("hidden" in box for box in (self, *self.iterancestors()))

    def iterancestors(self):
        return (parent for parent in self.parents if isinstance(parent, Element))


def parse(page):
    return BeautifulSoup(
        page, "html.parser", element_classes={Tag: Element}, multi_valued_attributes=None
    )
