/** All that the origin keeps in localStorage, other sites' too. Throws if storage is blocked. */
export function charactersStored() {
  return Object.entries(localStorage).reduce(
    (sum, [key, text]) => sum + key.length + text.length,
    0,
  );
}
