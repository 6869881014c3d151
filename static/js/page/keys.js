// A seat's two key pairs: one signs what it sends, and one receives a table's new secret.

export const SIGNING = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
export const AGREEING = { name: "ECDH", namedCurve: "P-256" };
const ID_BYTES = 16;

export const hex = (bytes) =>
  [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
export const fromHex = (text) => Uint8Array.from(text.match(/../g), (pair) => parseInt(pair, 16));

/** A phone's id is the hash of the key that verifies its signatures. */
export async function idOf(verifying) {
  return hex((await crypto.subtle.digest("SHA-256", verifying)).slice(0, ID_BYTES));
}

/** The Keys of live/seat.py, as JSON. */
export async function newKeys() {
  const { subtle } = crypto;
  const signer = await subtle.generateKey(SIGNING, true, ["sign"]);
  const receiver = await subtle.generateKey(AGREEING, true, ["deriveBits"]);
  const verifying = await subtle.exportKey("raw", signer.publicKey);
  return JSON.stringify({
    phone: await idOf(verifying),
    verifying: hex(verifying),
    signing: hex(await subtle.exportKey("pkcs8", signer.privateKey)),
    sealing: hex(await subtle.exportKey("raw", receiver.publicKey)),
    opening: hex(await subtle.exportKey("pkcs8", receiver.privateKey)),
  });
}
