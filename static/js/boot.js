// Starts PyScript, and says so on the page if that fails. The words come from the build.

const app = document.getElementById("app");

function showFailure(kind) {
  app.replaceChildren(document.getElementById(`failure-${kind}`).content.cloneNode(true));
  app.querySelector("button").addEventListener("click", () => location.reload());
}

function failUnlessReady() {
  if (!("ready" in document.documentElement.dataset)) showFailure("start");
}

async function start() {
  if (typeof WebAssembly === "undefined") return showFailure("wasm");
  // Stack switching breaks Pyodide under its iOS guard, and Próba never uses it.
  delete WebAssembly.Suspending;
  delete WebAssembly.promising;
  delete WebAssembly.Suspender;

  addEventListener("unhandledrejection", failUnlessReady);
  // PyScript reports "done" even when the script has raised.
  addEventListener("py:done", failUnlessReady);

  const { connect } = await import("./bridge.js");
  window.proba = { connect: (handle) => connect(app, handle, () => showFailure("page")) };
  await import("pyscript");
}

// The source page has no #app: it only says how to build.
if (app) start();
