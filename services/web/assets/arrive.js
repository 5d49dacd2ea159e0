// A link that names a seat needs no further tap.

const wanted = document.querySelector("[data-wanted]");
if (wanted instanceof HTMLButtonElement) {
  // Going back must not seat the visitor again.
  history.replaceState(null, "", location.pathname);
  wanted.click();
}

export {};
