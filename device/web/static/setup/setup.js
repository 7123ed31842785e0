// The set-up page: army lists, and this phone's way back into a campaign.

import * as drafts from "./drafts.js";
import { takeUploads } from "./upload.js";

takeUploads((draft) => {
  const address = drafts.newAddress(draft.kind);
  if (!drafts.keep(address, draft)) return document.getElementById("upload").dataset.notKept;
  location.assign(address);
});

// The box hands out no link to a campaign (C5). But this tab may have left that one as its GM,
// and then has the link in its history anyway.
drafts.attempt(() => {
  sessionStorage.setItem(`gm ${document.getElementById("unsaved").dataset.game}`, location.pathname.split("/")[2]);
  for (const button of document.querySelectorAll('[data-post="setup/resume"]')) {
    const values = JSON.parse(button.dataset.values);
    const token = sessionStorage.getItem(`gm ${values.game}`);
    button.dataset.values = JSON.stringify({ ...values, token });
  }
});
