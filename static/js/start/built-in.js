// The data that the build wrote into index.html, and helpers that make elements.

export const { build, languages, words, screens, files } = JSON.parse(
  document.getElementById("start").textContent,
);

/** A message in the language that the page is in now. */
export function say(key) {
  return (words[document.documentElement.lang] ?? Object.values(words)[0])[key];
}

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(key, onClick) {
  const made = element("button", { type: "button", class: "chip" }, say(key));
  made.addEventListener("click", onClick);
  return made;
}
