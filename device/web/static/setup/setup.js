// The set-up page: uploads, this phone's unsaved battles, and its way back into a campaign.

import * as drafts from "./drafts.js";
import { takeUploads } from "./upload.js";

const unsaved = document.getElementById("unsaved");

takeUploads((draft) => {
  const address = drafts.newAddress();
  if (!drafts.keep(address, draft)) return unsaved.dataset.notKept;
  location.assign(address);
});

const tiles = drafts.all().map(([href, draft]) => {
  const textContent = drafts.titleOf(draft);
  return Object.assign(document.createElement("a"), { className: "button tile", href, textContent });
});
unsaved.querySelector(".tiles").append(...tiles);
unsaved.hidden = tiles.length === 0;

// The box hands out no link to a campaign (C5). But this tab may have left that one as its GM,
// and then has the link in its history anyway.
drafts.attempt(() => {
  sessionStorage.setItem(`gm ${unsaved.dataset.game}`, location.pathname.split("/")[2]);
  for (const button of document.querySelectorAll('[data-post="setup/resume"]')) {
    const values = JSON.parse(button.dataset.values);
    const token = sessionStorage.getItem(`gm ${values.game}`);
    button.dataset.values = JSON.stringify({ ...values, token });
  }
});
